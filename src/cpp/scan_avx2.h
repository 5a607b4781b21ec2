// Text to numbers, eight a step: by constant shuffles while they keep one width, by `take_tiny`
// while they have at most three digits, and else by slots.

#pragma once
#include "convert.h"
#include "scan.h"
#include "tiny.h"

namespace gridhop {
namespace detail {

// Two numbers of one width, with the space after each. Each byte is from `lowest` to `lowest + range`.
struct Form {
    unsigned char shuffle[16], lowest[16], range[16];
};

inline const Form& form_of(size_t width) {
    static Form forms[8];
    Form& form = forms[width];
    if (form.range[0] != 0) return form;
    std::memset(form.shuffle, 0x80, 16);
    for (size_t at = 0; at < 16; ++at) {
        const size_t number = at / (width + 1), digit = at % (width + 1);
        if (number < 2 && digit < width)
            form.shuffle[8 * number + width - 1 - digit] = static_cast<unsigned char>(at);
        form.lowest[at] = digit == width ? ' ' : '0';
        form.range[at] = number >= 2 ? 255 : digit == width ? 0 : 9;
    }
    return form;
}

// What starting a run of one width costs, in bytes that would have been read meanwhile.
const std::ptrdiff_t RUN_COST = 200;

// Takes run after run of one width, until they are too short to pay.
GRIDHOP_STEP void take_runs(const char*& at, const char* end, unsigned*& out) {
    for (std::ptrdiff_t credit = RUN_COST; credit >= 0 && at < end;) {
        const char* const first = at;
        const size_t width = _tzcnt_u64(~digit_bits(at)), pair = 2 * width + 2;
        if (width > 0 && width < 8) {
            const Form& form = form_of(width);
            const Vector shuffle = halves(form.shuffle, form.shuffle),
                         lowest = halves(form.lowest, form.lowest), range = halves(form.range, form.range);
            // The blanks after the text end this too.
            for (;; at += 4 * pair, out += 8) {
                const Vector even = _mm256_sub_epi8(halves(at, at + 2 * pair), lowest);
                const Vector odd = _mm256_sub_epi8(halves(at + pair, at + 3 * pair), lowest);
                store(out, join(_mm256_shuffle_epi8(even, shuffle), _mm256_shuffle_epi8(odd, shuffle)));
                if (!is_zero(_mm256_subs_epu8(_mm256_max_epu8(even, odd), range))) break;
            }
            // The numbers before the first byte that breaks the form are right all the same.
            const uint64_t whole = ((uint64_t(1) << width) - 1);
            for (uint64_t bits = digit_bits(at); (bits & (2 * whole + 1)) == whole && at[width] == ' ';
                 bits >>= width + 1) {
                at += width + 1;
                ++out;
            }
        }
        take_one(at, out);
        while (at < end && !is_digit(*at)) ++at;
        credit = smaller(credit + (at - first) - RUN_COST, 5 * RUN_COST);
    }
}

// The sink for numbers of 32 bits.
struct Narrow {
    typedef unsigned Number;
    static const Size LONGEST = MEDIUM_SLOT;

    template <Syntax SYNTAX>
    static GRIDHOP_STEP Vector store_short(unsigned* numbers, const uint64_t* words) {
        Backward<SYNTAX> even, odd;
        even.start(), odd.start();
        store(numbers, join(even.digits(halves(words, words + 4)), odd.digits(halves(words + 2, words + 6))));
        return even.unfinished | odd.unfinished;
    }

    static GRIDHOP_STEP void store_four(unsigned* numbers, Vector four) {
        store(numbers, _mm256_permutevar8x32_epi32(four, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0)));
    }
};

// Takes the numbers that end in so many windows, and gives their end.
GRIDHOP_STEP unsigned* take_batch(const char* text, size_t windows, unsigned* numbers) {
    // After a longer number, so many dense batches go to the slots before `take_tiny` is tried again.
    static unsigned rest;
    // Making its table takes longer than a short input does.
    if (rest == 0 && windows >= BATCH / 4) {
        if (unsigned* const end = take_tiny(text, windows, numbers)) return end;
        rest = 16;
    }
    for (size_t window = 0; window < windows; ++window)
        slots.inside[window] = digit_bits(text + WINDOW * window);
    const size_t count = convert<Narrow, LENIENT>(text, windows, numbers);
    rest -= rest > 0 && 4 * count >= WINDOW * windows;
    return numbers + count;
}

// As `scan`.
GRIDHOP_AVX2 unsigned* scan_avx2(const char* at, const char* end, unsigned* numbers) {
    while (at < end) {
        take_runs(at, end, numbers);
        for (int batch = 0; batch < 8 && at < end; ++batch) {
            const size_t windows = smaller(static_cast<size_t>(end - at) / WINDOW + 1, BATCH);
            numbers = take_batch(at, windows, numbers);
            // Back to the start of a number that the batch has cut, unless that is all of it.
            const char* const first = at;
            for (at += WINDOW * windows; at > first && is_digit(at[-1]);) --at;
            if (at == first) take_one(at, numbers);
        }
    }
    return numbers;
}

typedef unsigned Eight __attribute__((vector_size(32)));

// Loads four numbers of each of eight cases, which are `stride` apart: a vector for each number.
GRIDHOP_STEP void load_cases(const unsigned* first, size_t stride, Eight* numbers) {
    const Vector a = halves(first, first + 4 * stride), b = halves(first + stride, first + 5 * stride);
    const Vector c = halves(first + 2 * stride, first + 6 * stride),
                 d = halves(first + 3 * stride, first + 7 * stride);
    const Vector low_ab = _mm256_unpacklo_epi32(a, b), low_cd = _mm256_unpacklo_epi32(c, d);
    const Vector high_ab = _mm256_unpackhi_epi32(a, b), high_cd = _mm256_unpackhi_epi32(c, d);
    numbers[0] = Eight(_mm256_unpacklo_epi64(low_ab, low_cd)),
    numbers[1] = Eight(_mm256_unpackhi_epi64(low_ab, low_cd));
    numbers[2] = Eight(_mm256_unpacklo_epi64(high_ab, high_cd)),
    numbers[3] = Eight(_mm256_unpackhi_epi64(high_ab, high_cd));
}

GRIDHOP_STEP Eight least(Eight a, Eight b) { return Eight(_mm256_min_epu32(Vector(a), Vector(b))); }
GRIDHOP_STEP Eight most(Eight a, Eight b) { return Eight(_mm256_max_epu32(Vector(a), Vector(b))); }

}  // namespace detail
}  // namespace gridhop
