// A batch of tokens becomes 64-bit values, before they are asked for:
//
//     classify the windows: which bytes are in tokens, and whether all of those belong in numbers
//     convert every token through slots, as if it were a number
//     if any byte was foreign, mark the tokens that hold one as OTHER

namespace gridhop {
namespace detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"
typedef long long Long;
typedef unsigned long long Unsigned;
#pragma GCC diagnostic pop

// The value of a token that is to be read from its text, and of the place after the last token.
const Long OTHER = -Long(~Unsigned(0) >> 1) - 1;

GRIDHOP_INLINE bool is_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

#ifdef GRIDHOP_AVX2
struct Tokens {
    Long values[CAPACITY] __attribute__((aligned(32)));
    // Where each token ends. They are listed only when one is wanted.
    unsigned short ends[CAPACITY];
    size_t count, listed, windows;
    // Looking for signs costs more, so it waits until one may have come.
    bool has_signs;
};

// The blanks that follow a token, in one window of the batch.
GRIDHOP_INLINE uint64_t ends_in(size_t window) {
    const uint64_t* const inside = Single<Slots>::instance.inside + window;
    return (*inside << 1 | (window > 0 ? inside[-1] >> 63 : 0)) & ~*inside;
}

// The minus signs that start a number. `-0` is left to the slow path, as unsigned types refuse it.
GRIDHOP_STEP Vector leading_signs(const char* text) {
    const Vector signs = _mm256_cmpeq_epi8(load(text), splat('-')) & _mm256_cmpgt_epi8(load(text + 1), splat('0'));
    return _mm256_andnot_si256(_mm256_cmpgt_epi8(load(text - 1), splat(' ')), signs);
}

// Gives the blanks, and raises `largest` past 9 at a foreign byte.
template <bool SIGNS>
GRIDHOP_STEP Vector classify_32(const char* text, Vector& largest) {
    // Each blank stands at the place of its low four bits.
    const char* const table = " \0\0\0\0\0\0\0\0\t\n\0\0\r\0";
    const Vector bytes = load(text), blanks = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(halves(table, table), bytes), bytes);
    largest = _mm256_max_epu8(largest, _mm256_andnot_si256(SIGNS ? blanks | leading_signs(text) : blanks, _mm256_sub_epi8(bytes, splat('0'))));
    return blanks;
}

// Tells whether every token is a number.
template <bool SIGNS>
GRIDHOP_AVX2 bool classify(const char* text, size_t windows) {
    Vector largest = splat(0);
    for (uint64_t *inside = Single<Slots>::instance.inside, *const end = inside + windows; inside < end; ++inside, text += 64) {
        const Vector low = classify_32<SIGNS>(text, largest);
        *inside = ~top_bits(low, classify_32<SIGNS>(text + 32, largest));
    }
    return is_zero(_mm256_subs_epu8(largest, splat(9)));
}

template <bool SIGNS>
GRIDHOP_STEP Vector with_signs(Vector magnitudes, const Backward& read) {
    const Vector is_positive = _mm256_cmpeq_epi64(read.minus, splat(0));
    return SIGNS ? _mm256_sub_epi64(is_positive, magnitudes ^ is_positive) : magnitudes;
}

// Converts the batch in slots of so many words, unless a number is too long for them.
template <int WORDS, bool SIGNS>
GRIDHOP_AVX2 bool convert_in(const char* text, Tokens& tokens) {
    Slots& slots = Single<Slots>::instance;
    const size_t count = tokens.count = fill_slots<WORDS>(slots, text, tokens.windows);
    Vector unfinished = splat(0), bits = splat(0);
    for (size_t done = 0; done < count; done += WORDS == 1 ? 8 : 4) {
        const uint64_t* const words = slots.words + WORDS * done;
        Backward read, next;
        start(read), start(next);
        if (WORDS == 1) {
            const Vector both = join_in_lanes(digits<LOW_BYTES>(read, load(words)), digits<LOW_BYTES>(next, load(words + 4)));
            store(tokens.values + done, with_signs<SIGNS>(_mm256_blend_epi32(both, splat(0), 0xaa), read));
            store(tokens.values + done + 4, with_signs<SIGNS>(_mm256_srli_epi64(both, 32), next));
            unfinished |= read.unfinished | next.unfinished;
            continue;
        }
        Vector magnitudes = sixteen_digits<LOW_BYTES, WORDS>(read, words + (WORDS == 4 ? 2 : 0)), values;
        if (WORDS == 2) {
            values = with_signs<SIGNS>(magnitudes, read);
            unfinished |= read.unfinished;
        } else {
            // 10^16 is 5^8 times 5^8 times 2^16. Only four digits of this word are multiplied.
            const Vector earlier = _mm256_unpackhi_epi64(halves(words, words + 8), halves(words + 4, words + 12));
            const Vector upper = fours(digits<LOW_BYTES>(read, earlier)), fifths = _mm256_set1_epi64x(390625);
            magnitudes = _mm256_add_epi64(magnitudes, _mm256_slli_epi64(_mm256_mul_epu32(_mm256_mul_epu32(upper, fifths), fifths), 16));
            // The top bit says that it is past 63 bits, that the product overflowed, or that digits go on.
            const Vector excess = magnitudes | _mm256_sub_epi64(_mm256_set1_epi64x(999), upper) | read.unfinished;
            const __m256d other = _mm256_castsi256_pd(_mm256_set1_epi64x(OTHER));
            values = _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(with_signs<SIGNS>(magnitudes, read)), other, _mm256_castsi256_pd(excess)));
        }
        store(tokens.values + done, values);
        bits |= magnitudes;
    }
    if (!is_zero(unfinished)) slots.extra_words = WORDS;
    else if (count >= TELLING) slots.extra_words = extra_words_for(bits);
    return is_zero(unfinished);
}

template <bool SIGNS>
GRIDHOP_AVX2 void convert(const char* text, Tokens& tokens) {
    const int& extra_words = Single<Slots>::instance.extra_words;
    if (extra_words == 0 && convert_in<1, SIGNS>(text, tokens)) return;
    if (extra_words == 1 && convert_in<2, SIGNS>(text, tokens)) return;
    convert_in<4, SIGNS>(text, tokens);
}

// Makes OTHER the value of each token with a foreign byte.
GRIDHOP_AVX2 void mark_others(const char* text, Tokens& tokens) {
    Long* values = tokens.values;
    bool is_spoilt = false;
    Vector all_bytes = load(text - 32);
    for (size_t window = 0; window < tokens.windows; ++window, text += 64) {
        const uint64_t inside = Single<Slots>::instance.inside[window], ends = ends_in(window);
        const uint64_t foreign = inside & ~top_bits(leading_signs(text), leading_signs(text + 32)) & ~digit_bits(text);
        // A carry runs from a foreign byte to the blank after its token, or on into the next window.
        const uint64_t sum = inside + foreign, carried = sum + is_spoilt;
        is_spoilt = sum < inside || carried < sum;
        for (uint64_t others = carried & ends; others != 0; others &= others - 1) values[count_bits(ends & (others ^ (others - 1)) >> 1)] = OTHER;
        values += count_bits(ends);
        all_bytes |= load(text) | load(text + 32);
    }
    // A byte that is not ASCII spoils the conversion of the numbers after it too.
    if (_mm256_movemask_epi8(all_bytes) == 0) return;
    for (size_t index = 0; index < tokens.count; ++index) tokens.values[index] = OTHER;
}

// Takes a batch from the start of `text`, which a blank precedes.
GRIDHOP_AVX2 void scan_tokens(const char* text, size_t bytes, Tokens& tokens) {
    tokens.windows = smaller((bytes + 63) / 64, BATCH);
    bool is_plain = !tokens.has_signs && classify<false>(text, tokens.windows);
    if (!is_plain) tokens.has_signs = true, is_plain = classify<true>(text, tokens.windows);
    if (tokens.has_signs) convert<true>(text, tokens);
    else convert<false>(text, tokens);
    if (!is_plain || _mm256_movemask_epi8(load(text - 32)) != 0) mark_others(text, tokens);
    tokens.values[tokens.count] = OTHER;
    tokens.listed = 0;
}

// The offset at which a token of the batch ends.
GRIDHOP_AVX2 size_t end_of(Tokens& tokens, size_t index) {
    for (size_t window = tokens.windows; index + 1 == tokens.count && window-- > 0;) {
        if (ends_in(window) != 0) return 64 * window + 63 - static_cast<size_t>(__builtin_clzll(ends_in(window)));
    }
    for (size_t window = 0; tokens.listed < tokens.count; ++window) {
        for (uint64_t ends = ends_in(window); ends != 0; ends &= ends - 1) {
            tokens.ends[tokens.listed++] = static_cast<unsigned short>(64 * window + _tzcnt_u64(ends));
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
            const Vector first = _mm256_add_epi8(_mm256_cmpeq_epi8(load(at + offset), splat(byte)), _mm256_cmpeq_epi8(load(at + offset + 32), splat(byte)));
            const Vector second = _mm256_add_epi8(_mm256_cmpeq_epi8(load(at + offset + 64), splat(byte)), _mm256_cmpeq_epi8(load(at + offset + 96), splat(byte)));
            counts = _mm256_sub_epi8(counts, _mm256_add_epi8(first, second));
        }
        uint64_t sums[4];
        store(sums, _mm256_sad_epu8(counts, splat(0)));
        found += sums[0] + sums[1] + sums[2] + sums[3];
    }
    for (; end - at >= 32; at += 32) found += count_bits(top_bits(_mm256_cmpeq_epi8(load(at), splat(byte)), splat(0)));
    for (; at < end; ++at) found += *at == byte;
    return found;
}
#endif

}  // namespace detail
}  // namespace gridhop
