// A classified batch becomes numbers of any width, with no branch that depends on a number's length:
//
//     for each place where a token ends:   copy the 8, 16 or 32 bytes before it into a slot
//     for each vector of slots:            keep the digits that end each slot, join them, and store them
//
// A Sink says how they are stored. It has a type `Number`, the `LONGEST` slot that is worth trying,
// `store_four`, and `store_short`, which takes eight short slots and gives their unfinished lanes.

#pragma once
#include "slots.h"

namespace gridhop {
namespace detail {

// What may stand before a number's digits: any byte; one below '0', which is cheaper to find, but
// needs ASCII text; or the same where a minus sign counts.
enum Syntax { LENIENT, UNSIGNED, SIGNED };

// Four numbers, as they are read backward from their ends, a word at a time.
template <Syntax SYNTAX>
struct Backward {
    // All ones where only digits have come so far.
    Vector unfinished;
    // Not zero where the digits stopped at a minus sign.
    Vector minus;

    GRIDHOP_STEP void start() {
        unfinished = splat(-1);
        minus = splat(0);
    }

    // The values of the digits in `words` that belong to the numbers, the last digit lowest.
    GRIDHOP_STEP Vector digits(Vector words) {
        const Vector swap = _mm256_setr_epi32(0x04050607, 0x00010203, 0x0c0d0e0f, 0x08090a0b, 0x04050607,
                                              0x00010203, 0x0c0d0e0f, 0x08090a0b);
        const Vector bytes = _mm256_shuffle_epi8(words, swap);
        if (SYNTAX == LENIENT) {
            // Adding one carries through the lowest run of digits, and into the byte that stops it.
            const Vector is_digit = are_digits(bytes), carried = _mm256_sub_epi64(is_digit, unfinished);
            unfinished &= _mm256_cmpeq_epi64(is_digit, splat(-1));
            return _mm256_andnot_si256(carried, is_digit) & bytes & splat(15);
        }
        // Subtracting one borrows through the lowest run of digits, and from the byte that stops it.
        const Vector stops = _mm256_cmpgt_epi8(splat('0'), bytes),
                     borrowed = _mm256_add_epi64(stops, unfinished);
        minus |= _mm256_andnot_si256(borrowed, _mm256_cmpeq_epi8(bytes, splat('-')));
        unfinished &= _mm256_cmpeq_epi64(stops, splat(0));
        return borrowed & _mm256_subs_epu8(bytes, splat('0'));
    }

    GRIDHOP_STEP Vector with_signs(Vector magnitudes) const {
        const Vector is_positive = _mm256_cmpeq_epi64(minus, splat(0));
        return SYNTAX == SIGNED ? _mm256_sub_epi64(is_positive, magnitudes ^ is_positive) : magnitudes;
    }
};

// Converts four medium or long slots, and adds to the union of the magnitudes' `bits`. In a long
// slot, a number past 63 bits becomes the lowest of 64.
template <Size SIZE, Syntax SYNTAX>
GRIDHOP_STEP Vector four_numbers(const uint64_t* words, Vector& unfinished, Vector& bits) {
    Backward<SYNTAX> read;
    read.start();
    const uint64_t* const middle = words + (SIZE == LONG_SLOT ? 2 : 0);
    const Vector even = halves(middle, middle + 2 * SIZE), odd = halves(middle + SIZE, middle + 3 * SIZE);
    const Vector last = read.digits(_mm256_unpackhi_epi64(even, odd));
    const Vector both = join_in_lanes(read.digits(_mm256_unpacklo_epi64(even, odd)), last);
    Vector magnitudes =
        _mm256_add_epi64(_mm256_mul_epu32(both, _mm256_set1_epi64x(100000000)), _mm256_srli_epi64(both, 32));
    if (SIZE != LONG_SLOT) {
        unfinished |= read.unfinished;
        bits |= magnitudes;
        return read.with_signs(magnitudes);
    }
    // 10^16 is 5^8 times 5^8 times 2^16. Only four digits of this word are multiplied.
    const Vector first =
        _mm256_unpackhi_epi64(halves(words, words + 2 * SIZE), halves(words + SIZE, words + 3 * SIZE));
    const Vector upper = fours(read.digits(first)), fifths = _mm256_set1_epi64x(390625);
    magnitudes = _mm256_add_epi64(
        magnitudes, _mm256_slli_epi64(_mm256_mul_epu32(_mm256_mul_epu32(upper, fifths), fifths), 16));
    bits |= magnitudes;
    // The top bit says that it is past 63 bits, that the product overflowed, or that digits go on.
    const Vector most_upper = _mm256_set1_epi64x(1843);  // 2^64 is a little over 1844 times 10^16.
    const Vector excess = magnitudes | _mm256_sub_epi64(most_upper, upper) | read.unfinished;
    const __m256d lowest = _mm256_castsi256_pd(_mm256_slli_epi64(splat(1), 63));
    return _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(read.with_signs(magnitudes)), lowest,
                                                _mm256_castsi256_pd(excess)));
}

// The shortest slot for any number whose bits are among those of `bits`.
GRIDHOP_STEP Size size_for(Vector bits) {
    uint64_t lanes[4];
    store(lanes, bits);
    const uint64_t all = lanes[0] | lanes[1] | lanes[2] | lanes[3];
    return all < 10000000 ? SHORT_SLOT : all / 100000000 < 10000000 ? MEDIUM_SLOT : LONG_SLOT;
}

// Converts a batch in slots of one size, and tells whether they held its numbers.
template <class Sink, Size SIZE, Syntax SYNTAX>
GRIDHOP_AVX2 bool convert_in(const char* text, size_t windows, typename Sink::Number* numbers,
                             size_t& found) {
    const size_t count = found = fill_slots<SIZE>(text, windows);
    Vector unfinished = splat(0), bits = splat(0);
    for (size_t done = 0; done < count; done += SIZE == SHORT_SLOT ? 8 : 4) {
        const uint64_t* const words = slots.words + SIZE * done;
        if (SIZE == SHORT_SLOT)
            unfinished |= Sink::template store_short<SYNTAX>(numbers + done, words);
        else
            Sink::store_four(numbers + done, four_numbers<SIZE, SYNTAX>(words, unfinished, bits));
    }
    if (count >= FEWEST_TOKENS_TO_ADAPT) slots.size = size_for(bits);
    return is_zero(unfinished);
}

// Converts the tokens that end in so many windows of `slots.inside`, and gives their count. Slots
// are as short as the last batch allowed. If a number fills one, the batch is done again.
template <class Sink, Syntax SYNTAX>
GRIDHOP_AVX2 size_t convert(const char* text, size_t windows, typename Sink::Number* numbers) {
    const Size first = slots.size;
    size_t count = 0;
    if (first <= SHORT_SLOT && convert_in<Sink, SHORT_SLOT, SYNTAX>(text, windows, numbers, count))
        return count;
    if (first < Sink::LONGEST && MEDIUM_SLOT < Sink::LONGEST &&
        convert_in<Sink, MEDIUM_SLOT, SYNTAX>(text, windows, numbers, count))
        return count;
    convert_in<Sink, Sink::LONGEST, SYNTAX>(text, windows, numbers, count);
    return count;
}

}  // namespace detail
}  // namespace gridhop
