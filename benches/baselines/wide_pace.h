// A pace-setter: a scanner for AVX-512 with VBMI2, for numbers of up to seven digits. It checks every byte,
// but only by exiting. No step waits for an earlier number, and it needs no large table.
//
// A window is 64 bytes, and owns the numbers whose last digit is in its bytes 7 to 62.
//   1. Two lookups give each byte the value of the two digits that end there, and a flag if both are digits.
//   2. A compress lists the last digits' offsets.
//   3. One permute gathers four such pairs for each of sixteen numbers, the lowest first.
//   4. A carry runs through the flags, and so finds the pairs that belong to the number.
#include <array>

using Wide = __m512i;
constexpr size_t OWNED = 56, LEAD = 7;
constexpr u8 FLAG = 0x80, BAD = 127;

template <class Entry>
INLINE Wide table(Entry entry) {
    std::array<u8, 64> bytes;
    for (int i = 0; i < 64; i++) bytes[i] = entry(i);
    return _mm512_loadu_si512(bytes.data());
}

constexpr bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }

INLINE Wide sixteen(Wide pairs, Wide offsets, Wide owners) {
    const Wide values = _mm512_set1_epi8(127), back = _mm512_set1_epi32(0x06040200);
    const Wide slots = _mm512_permutexvar_epi8(_mm512_sub_epi8(_mm512_permutexvar_epi8(owners, offsets), back), pairs);
    const Wide foreign = _mm512_add_epi32(slots | values, _mm512_set1_epi32(1));
    const Wide quads = _mm512_maddubs_epi16(slots & values & ~foreign, _mm512_set1_epi16(100 << 8 | 1));
    return _mm512_madd_epi16(quads, _mm512_set1_epi32(10000 << 16 | 1));
}

// Among short numbers a branch on the count would mispredict, so DENSE always converts thirty-two.
template <bool DENSE>
static u32* scan_windows(const u8* text, size_t size, u32* out) {
    static const Wide ONES = table([](int b) { return is_digit(b) ? FLAG + b - '0' : b == '\n' ? 1 : b == ' ' || b == '\r' || b == '\t' ? 0 : BAD; });
    static const Wide TENS = table([](int b) { return is_digit(b) ? 10 * (b - '0') : FLAG; });
    static const Wide OFFSETS = table([](int i) { return i; }), OWNERS = table([](int i) { return i / 4; });
    const Wide ones_of = ONES, tens_of = TENS, offset_of = OFFSETS, first = OWNERS, second = _mm512_add_epi8(first, _mm512_set1_epi8(16));
    Wide seen = _mm512_setzero_si512(), worst = seen, feeds = seen;
    u64 too_long = 0;
    for (size_t at = 0; at < size; at += OWNED) {
        ahead(text + at);
        const u64 owned = _bzhi_u64(~0ull, std::min(size - at, OWNED)) << LEAD;
        const Wide bytes = _mm512_loadu_si512(text + at - LEAD), ones = _mm512_permutexvar_epi8(bytes, ones_of);
        const Wide tens = _mm512_permutexvar_epi8(_mm512_loadu_si512(text + at - LEAD - 1), tens_of);
        const u64 digits = _mm512_movepi8_mask(ones), lasts = digits & ~(digits >> 1) & owned;
        // A lookup sees six bits of a byte, so `seen` must show no higher one.
        seen |= bytes, worst = _mm512_mask_max_epi8(worst, owned, worst, ones);
        feeds = _mm512_mask_add_epi8(feeds, owned & ~digits, feeds, ones);
        const u64 twos = digits & digits >> 1, fours = twos & twos >> 2;
        too_long |= fours & fours >> 4;
        const Wide pairs = _mm512_maskz_add_epi8(digits, ones, tens), offsets = _mm512_maskz_compress_epi8(lasts, offset_of);
        const int count = __builtin_popcountll(lasts);
        _mm512_storeu_si512(out, sixteen(pairs, offsets, first));
        if (DENSE || count > 16) _mm512_storeu_si512(out + 16, sixteen(pairs, offsets, second));
        out += count;
    }
    need(!too_long && !_mm512_test_epi8_mask(seen, _mm512_set1_epi8(-64)) && !_mm512_cmpeq_epi8_mask(worst, _mm512_set1_epi8(BAD)));
    line_ends += _mm512_reduce_add_epi64(_mm512_sad_epu8(feeds, _mm512_setzero_si512()));  // Its cost only.
    return out;
}

static u32* scan_wide(const u8* text, size_t size, u32* out) {
    static bool dense;
    u32* end = (dense ? scan_windows<true> : scan_windows<false>)(text, size, out);
    dense = size_t(end - out) * OWNED > 14 * size;
    return end;
}
