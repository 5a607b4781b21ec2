// Text to numbers, eight a step. While numbers keep one width, constant shuffles convert them.
// Otherwise 16 bits of a mask of blanks look up a shuffle for the next two.

#ifdef AVX2_FUNCTION
static struct { unsigned char length; unsigned short shuffle; } pairs[1 << 16];
alignas(16) static unsigned char shuffles[768 * 16];
// Each byte of a pair of one width is from `lowest` to `lowest + range`.
static struct { unsigned char shuffle[16], lowest[16], range[16]; } widths[8];

// Right-aligns the digits at `a..a_end` in eight bytes, and those at `b..b_end` in the next eight.
static void make_shuffle(unsigned char* shuffle, int a, int a_end, int b, int b_end) {
    std::memset(shuffle, 0x80, 16);
    for (; a < a_end; ++a) shuffle[8 - a_end + a] = static_cast<unsigned char>(a);
    for (; b < b_end; ++b) shuffle[16 - b_end + b] = static_cast<unsigned char>(b);
}

static void make_tables() {
    // Every way to place 0 to 3 blanks, 1 to 8 digits, 1 to 3 blanks, 1 to 8 digits and a blank.
    for (int form = 0; form < 768; ++form) {
        const int a = form / 192, a_end = a + form / 24 % 8 + 1, b = a_end + form / 8 % 3 + 1, b_end = b + form % 8 + 1;
        if (b_end > 15) continue;
        make_shuffle(shuffles + 16 * form, a, a_end, b, b_end);
        const int digits = (1 << a_end) - (1 << a) + (1 << b_end) - (1 << b);
        for (int blanks = (2 << b_end) - 1 - digits; blanks < 1 << 16; blanks += 2 << b_end) {
            pairs[blanks] = {static_cast<unsigned char>(b_end + 1), static_cast<unsigned short>(16 * form)};
        }
    }
    for (int width = 1; width < 8; ++width) {
        make_shuffle(widths[width].shuffle, 0, width, width + 1, 2 * width + 1);
        for (int at = 0; at < 16; ++at) {
            const bool is_space = at % (width + 1) == width;
            widths[width].lowest[at] = is_space ? ' ' : '0';
            widths[width].range[at] = at > 2 * width + 1 ? 255 : is_space ? 0 : 9;
        }
    }
}

AVX2_STEP __m256i halves(const void* low, const void* high) {
    const __m256i first = _mm256_castsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(low)));
    return _mm256_inserti128_si256(first, _mm_loadu_si128(static_cast<const __m128i*>(high)), 1);
}

AVX2_STEP __m256i fours(__m256i digits) {
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)), _mm256_set1_epi32(1 << 16 | 100));
}

// `even` holds the digits of pairs 0 and 2, and `odd` those of 1 and 3.
AVX2_STEP void store_eight(unsigned* out, __m256i even, __m256i odd) {
    store(out, _mm256_madd_epi16(_mm256_packus_epi32(fours(even), fours(odd)), _mm256_set1_epi32(1 << 16 | 10000)));
}

AVX2_STEP std::uint64_t digit_mask(const char* text) {
    // Comparisons are signed, so move the digits to the top of the signed range.
    const __m256i offset = _mm256_set1_epi8(127 - '9'), limit = _mm256_set1_epi8(117);
    return top_bits(_mm256_cmpgt_epi8(_mm256_add_epi8(load(text), offset), limit),
                    _mm256_cmpgt_epi8(_mm256_add_epi8(load(text + 32), offset), limit));
}

// Takes run after run of one width, until they are too short to pay.
AVX2_STEP void take_runs(const char*& at, const char* end, unsigned*& out) {
    for (std::ptrdiff_t credit = RUN_COST; credit >= 0 && at < end;) {
        const char* const start = at;
        const std::size_t width = _tzcnt_u64(~digit_mask(at)), pair = 2 * width + 2;
        if (width > 0 && width < 8) {
            const auto& form = widths[width];
            const __m256i shuffle = halves(form.shuffle, form.shuffle), lowest = halves(form.lowest, form.lowest),
                          range = halves(form.range, form.range);
            for (; end - at >= 64; at += 4 * pair, out += 8) {
                const __m256i even = _mm256_sub_epi8(halves(at, at + 2 * pair), lowest);
                const __m256i odd = _mm256_sub_epi8(halves(at + pair, at + 3 * pair), lowest);
                const __m256i wrong = _mm256_subs_epu8(_mm256_max_epu8(even, odd), range);
                if (!_mm256_testz_si256(wrong, wrong)) break;
                store_eight(out, _mm256_shuffle_epi8(even, shuffle), _mm256_shuffle_epi8(odd, shuffle));
            }
        }
        // Up to and including the number that ended the run.
        for (bool fits = true; fits && at < end;) {
            const char* const number = at;
            take_one(at, out);
            fits = width < 8 && static_cast<std::size_t>(at - number) == width + 1 && at[-1] == ' ' && width > 0;
        }
        while (at < end && !is_digit(*at)) ++at;
        credit = std::min(credit + (at - start) - RUN_COST, 5 * RUN_COST);
    }
}

// A bit a byte of the chunk in hand: long enough that the ends of its thirds hardly count.
static const std::size_t CHUNK = 1 << 15;
static std::uint64_t blanks[CHUNK / 64 + 1];

__attribute__((cold, noinline)) static std::size_t take_singly(const char* text, std::size_t at, unsigned* out, const unsigned* end) {
    const char* next = text + at;
    while (out < end) take_one(next, out);
    return static_cast<std::size_t>(next - text);
}

// Takes eight numbers that end in the chunk, and gives the offset after them.
AVX2_STEP std::size_t take_eight(const char* text, std::size_t at, unsigned* out) {
    const std::uint64_t first = load_word(reinterpret_cast<const char*>(blanks) + at / 8) >> at % 8;
    const auto& a = pairs[first & 65535];
    const std::uint64_t second = first >> a.length;
    const auto& b = pairs[second & 65535];
    const std::uint64_t third = second >> b.length;
    const auto& c = pairs[third & 65535];
    const auto& d = pairs[third >> c.length & 65535];
    // After a pair that does not fit, the same lookup repeats.
    if (d.length == 0) return take_singly(text, at, out, out + 8);
    const std::size_t b_at = at + a.length, c_at = b_at + b.length, d_at = c_at + c.length, next = d_at + d.length;
    const __m256i even = _mm256_and_si256(halves(text + at, text + c_at), _mm256_set1_epi8(15));
    const __m256i odd = _mm256_and_si256(halves(text + b_at, text + d_at), _mm256_set1_epi8(15));
    store_eight(out, _mm256_shuffle_epi8(even, halves(shuffles + a.shuffle, shuffles + c.shuffle)),
                _mm256_shuffle_epi8(odd, halves(shuffles + b.shuffle, shuffles + d.shuffle)));
    return next;
}

// Takes the numbers that end in the next `windows` of 64 bytes. Each lookup waits for the one
// before, so three thirds advance in turn.
AVX2_STEP void take_chunk(const char*& start, std::size_t windows, unsigned*& numbers) {
    const char* const text = start;
    std::size_t at[4] = {0}, count = 0;
    unsigned* out[4] = {numbers};
    std::uint64_t before = 0;
    for (std::size_t third = 1, window = 0; third < 4; ++third) {
        for (const std::size_t end = windows * third / 3; window < end; ++window) {
            const std::uint64_t digits = digit_mask(text + 64 * window);
            blanks[window] = ~digits;
            count += static_cast<std::size_t>(__builtin_popcountll((digits << 1 | before) & ~digits));
            before = digits >> 63;
        }
        out[third] = numbers + count;
        for (at[third] = 64 * window; at[third] > 0 && is_digit(text[at[third] - 1]);) --at[third];
    }
    const std::ptrdiff_t together = std::min(std::min(out[1] - out[0], out[2] - out[1]), out[3] - out[2]) / 8 * 8;
    std::size_t a = at[0], b = at[1], c = at[2];
    for (std::ptrdiff_t done = 0; done < together; done += 8) {
        a = take_eight(text, a, out[0] + done), b = take_eight(text, b, out[1] + done), c = take_eight(text, c, out[2] + done);
    }
    at[0] = a, at[1] = b, at[2] = c;
    for (int third = 0; third < 3; ++third) {
        unsigned* next = out[third] + together;
        for (; out[third + 1] - next >= 8; next += 8) at[third] = take_eight(text, at[third], next);
        take_singly(text, at[third], next, out[third + 1]);
    }
    start += at[3], numbers = out[3];
}

// As `scan`, for a text with 128 blanks after it.
AVX2_FUNCTION unsigned* scan_avx2(const char* at, const char* end, unsigned* numbers) {
    if (widths[1].range[0] == 0) {
        // A small input would not pay for the tables.
        if (end - at < 1 << 15) return scan(at, end, numbers);
        make_tables();
    }
    while (take_runs(at, end, numbers), at < end) {
        take_chunk(at, std::min(static_cast<std::size_t>(end - at) / 64 + 1, CHUNK / 64), numbers);
    }
    return numbers;
}
#endif
