// Numbers of up to three digits, in slots of four bytes:
//
//     for each eight bytes:   their eight bits of the mask of ends look up a shuffle, which fills their slots
//     for each eight slots:   keep the digits that start each slot, the last digit first, and join them
//
// At most four numbers end in eight bytes, so no step waits for the length of an earlier number.

#pragma once
#include "slots.h"

namespace gridhop {
namespace detail {

// For each mask of ends in eight bytes, the places of the four bytes before each end. The shuffle
// picks from those eight bytes, and from as many before them.
inline const __m128i* tiny_shuffles() {
    static __m128i shuffles[256];
    static bool is_made;
    for (unsigned ends = 0; !is_made && ends < 256; ++ends) {
        unsigned slots[8] = {0}, count = 0;
        for (unsigned bit = 0; bit < 8; ++bit) {
            if (ends >> bit & 1) slots[count++] = 0x04050607 + 0x01010101 * bit;
        }
        std::memcpy(shuffles + ends, slots, sizeof *shuffles);
    }
    return is_made = true, shuffles;
}

// Converts the numbers that end in so many windows of `text`, and gives their end; or null if one has
// four digits or more. It needs eight bytes before the text, and eight places after the numbers.
GRIDHOP_AVX2 unsigned* take_tiny(const char* text, size_t windows, unsigned* numbers) {
    const __m128i* const shuffles = tiny_shuffles();
    unsigned* end = numbers;
    for (uint64_t before = 0; windows-- > 0; text += WINDOW) {
        const uint64_t digits = digit_bits(text), ends = TokenEnds::of(digits, before).bits;
        before = digits;
#define GRIDHOP_FILL(step)                                                                                \
    _mm_storeu_si128(reinterpret_cast<__m128i*>(end),                                                     \
                     _mm_shuffle_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(text + step - 8)), \
                                      shuffles[ends >> step & 255])),                                     \
        end += count_bits(ends >> step & 255)
        // Spelled out, since -O2 unrolls no loop.
        GRIDHOP_FILL(0), GRIDHOP_FILL(8), GRIDHOP_FILL(16), GRIDHOP_FILL(24);
        GRIDHOP_FILL(32), GRIDHOP_FILL(40), GRIDHOP_FILL(48), GRIDHOP_FILL(56);
    }
    store(end, splat(0));
    Vector all_kept = splat(0);
    for (; numbers < end; numbers += 8) {
        // Adding one carries through the lowest run of digits, and into the byte that stops it.
        const Vector bytes = load(numbers), is_digit = are_digits(bytes);
        const Vector kept = _mm256_andnot_si256(_mm256_sub_epi32(is_digit, splat(-1)), is_digit);
        all_kept |= kept;
        store(numbers, fours(bytes & kept & splat(15)));
    }
    return is_zero(_mm256_srli_epi32(all_kept, 24)) ? end : 0;
}

}  // namespace detail
}  // namespace gridhop
