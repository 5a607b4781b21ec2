// A batch of tokens becomes 64-bit values, before they are asked for:
//
//     classify the windows: which bytes are in tokens, and whether all of those belong in numbers
//     convert every token through slots, as if it were a number
//     if any byte was foreign, mark the tokens that hold one as OTHER

#pragma once
#include "convert.h"
#include "decimal.h"

// GCC on Windows may spill a vector by an aligned move, to a stack that it has not aligned. These
// macros have the assembler use the unaligned moves, which are as fast.
#if (defined(_WIN32) || defined(__CYGWIN__)) && !defined(__clang__)
#define GRIDHOP_USE(unaligned, aligned) __asm__(".macro " aligned " all:vararg\n" unaligned " \\all\n.endm")
GRIDHOP_USE("vmovdqu", "vmovdqa");
GRIDHOP_USE("vmovdqu32", "vmovdqa32");
GRIDHOP_USE("vmovdqu64", "vmovdqa64");
GRIDHOP_USE("vmovups", "vmovaps");
GRIDHOP_USE("vmovupd", "vmovapd");
#endif

namespace gridhop {
namespace detail {

struct Tokens {
    Long values[CAPACITY] __attribute__((aligned(32)));
    // Where each token ends. They are listed only when one is wanted.
    unsigned short ends[CAPACITY];
    size_t count, listed, windows;
    // Looking for signs costs more, so it waits until one may have come.
    bool has_signs;
};

GRIDHOP_INLINE TokenEnds ends_in(size_t window) {
    return TokenEnds::of(slots.inside[window], window > 0 ? slots.inside[window - 1] : 0);
}

// The minus signs that start a number. `-0` is left to the slow path, as unsigned types refuse it.
GRIDHOP_STEP Vector leading_signs(const char* text) {
    const Vector signs =
        _mm256_cmpeq_epi8(load(text), splat('-')) & _mm256_cmpgt_epi8(load(text + 1), splat('0'));
    return _mm256_andnot_si256(_mm256_cmpgt_epi8(load(text - 1), splat(' ')), signs);
}

// Gives the blanks, and raises `largest` past 9 at a foreign byte.
template <bool SIGNS>
GRIDHOP_STEP Vector classify_32(const char* text, Vector& largest) {
    // Each blank stands at the place of its low four bits.
    const char* const table = " \0\0\0\0\0\0\0\0\t\n\0\0\r\0";
    const Vector bytes = load(text),
                 blanks = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(halves(table, table), bytes), bytes);
    largest = _mm256_max_epu8(largest, _mm256_andnot_si256(SIGNS ? blanks | leading_signs(text) : blanks,
                                                           _mm256_sub_epi8(bytes, splat('0'))));
    return blanks;
}

// Tells whether every token is a number.
template <bool SIGNS>
GRIDHOP_AVX2 bool classify(const char* text, size_t windows) {
    Vector largest = splat(0);
    for (uint64_t *inside = slots.inside, *const end = inside + windows; inside < end;
         ++inside, text += WINDOW) {
        const Vector low = classify_32<SIGNS>(text, largest);
        *inside = ~top_bits(low, classify_32<SIGNS>(text + 32, largest));
    }
    return is_zero(_mm256_subs_epu8(largest, splat(9)));
}

// The sink for numbers of 64 bits.
struct Broad {
    typedef Long Number;
    static const Size LONGEST = LONG_SLOT;

    template <Syntax SYNTAX>
    static GRIDHOP_STEP Vector store_short(Long* numbers, const uint64_t* words) {
        Backward<SYNTAX> low, high;
        low.start(), high.start();
        const Vector both = join_in_lanes(low.digits(load(words)), high.digits(load(words + 4)));
        store(numbers, low.with_signs(_mm256_blend_epi32(both, splat(0), 0xaa)));
        store(numbers + 4, high.with_signs(_mm256_srli_epi64(both, 32)));
        return low.unfinished | high.unfinished;
    }

    static GRIDHOP_STEP void store_four(Long* numbers, Vector four) { store(numbers, four); }
};

// Makes OTHER the value of each token with a foreign byte.
GRIDHOP_AVX2 void mark_others(const char* text, Tokens& tokens) {
    Long* values = tokens.values;
    bool is_spoilt = false;
    Vector all_bytes = load(text - 32);
    for (size_t window = 0; window < tokens.windows; ++window, text += WINDOW) {
        const uint64_t inside = slots.inside[window], ends = ends_in(window).bits;
        const uint64_t foreign =
            inside & ~top_bits(leading_signs(text), leading_signs(text + 32)) & ~digit_bits(text);
        // A carry runs from a foreign byte to the blank after its token, or on into the next window.
        const uint64_t sum = inside + foreign, carried = sum + is_spoilt;
        is_spoilt = sum < inside || carried < sum;
        for (uint64_t others = carried & ends; others != 0; others &= others - 1)
            values[count_bits(ends & (others ^ (others - 1)) >> 1)] = OTHER;
        values += count_bits(ends);
        all_bytes |= load(text) | load(text + 32);
    }
    // A byte that is not ASCII spoils the conversion of the numbers after it too.
    if (_mm256_movemask_epi8(all_bytes) == 0) return;
    for (size_t index = 0; index < tokens.count; ++index) tokens.values[index] = OTHER;
}

// Takes a batch from the start of `text`, which a blank precedes.
GRIDHOP_AVX2 void scan_tokens(const char* text, size_t bytes, Tokens& tokens) {
    tokens.windows = smaller((bytes + WINDOW - 1) / WINDOW, BATCH);
    bool is_plain = !tokens.has_signs && classify<false>(text, tokens.windows);
    if (!is_plain) tokens.has_signs = true, is_plain = classify<true>(text, tokens.windows);
    tokens.count = tokens.has_signs ? convert<Broad, SIGNED>(text, tokens.windows, tokens.values)
                                    : convert<Broad, UNSIGNED>(text, tokens.windows, tokens.values);
    if (!is_plain || _mm256_movemask_epi8(load(text - 32)) != 0) mark_others(text, tokens);
    tokens.values[tokens.count] = OTHER;
    tokens.listed = 0;
}

// The offset at which a token of the batch ends.
GRIDHOP_AVX2 size_t end_of(Tokens& tokens, size_t index) {
    for (size_t window = tokens.windows; index + 1 == tokens.count && window-- > 0;) {
        const uint64_t ends = ends_in(window).bits;
        if (ends != 0) return WINDOW * (window + 1) - 1 - static_cast<size_t>(__builtin_clzll(ends));
    }
    for (size_t window = 0; tokens.listed < tokens.count; ++window) {
        for (TokenEnds ends = ends_in(window); ends.bits != 0;) {
            tokens.ends[tokens.listed++] = static_cast<unsigned short>(WINDOW * window + ends.pop());
        }
    }
    return tokens.ends[index];
}

GRIDHOP_AVX2 size_t count_avx2(const char* at, const char* end, char byte) {
    size_t found = 0;
    for (; end - at >= 1024; at += 1024) {
        // A comparison gives minus one.
        Vector counts = splat(0);
        for (size_t offset = 0; offset < 1024; offset += 128) {
            const Vector first = _mm256_add_epi8(_mm256_cmpeq_epi8(load(at + offset), splat(byte)),
                                                 _mm256_cmpeq_epi8(load(at + offset + 32), splat(byte)));
            const Vector second = _mm256_add_epi8(_mm256_cmpeq_epi8(load(at + offset + 64), splat(byte)),
                                                  _mm256_cmpeq_epi8(load(at + offset + 96), splat(byte)));
            counts = _mm256_sub_epi8(counts, _mm256_add_epi8(first, second));
        }
        uint64_t sums[4];
        store(sums, _mm256_sad_epu8(counts, splat(0)));
        found += sums[0] + sums[1] + sums[2] + sums[3];
    }
    for (; end - at >= 32; at += 32)
        found += count_bits(top_bits(_mm256_cmpeq_epi8(load(at), splat(byte)), splat(0)));
    for (; at < end; ++at) found += *at == byte;
    return found;
}

}  // namespace detail
}  // namespace gridhop
