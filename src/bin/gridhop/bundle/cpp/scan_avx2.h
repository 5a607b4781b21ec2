// Text to numbers with no branch that depends on a number's length. A mask of 64 bytes shows where
// runs of digits end; the eight bytes before each end are copied out, and converted eight at a time.

#ifdef AVX2_FUNCTION
#include <cstdint>
#include <cstring>

AVX2_FUNCTION __m256i digits_of(__m256i bytes) {
    // Comparisons are signed, so move the digits to the top of the signed range.
    return _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9')), _mm256_set1_epi8(117));
}

AVX2_FUNCTION std::uint64_t digit_mask(const char* text) {
    const std::uint64_t low = static_cast<unsigned>(_mm256_movemask_epi8(digits_of(load(text))));
    const std::uint64_t high = static_cast<unsigned>(_mm256_movemask_epi8(digits_of(load(text + 32))));
    return low | high << 32;
}

// Turns four words into two groups of four digits each, the low group first.
AVX2_FUNCTION __m256i quads(const std::uint64_t* words) {
    const long long low = 0x0001020304050607, high = 0x08090a0b0c0d0e0f;
    const __m256i text = _mm256_shuffle_epi8(load(words), _mm256_setr_epi64x(low, high, low, high));
    // The last digit is now the lowest byte, so a carry runs up to the first byte that is none.
    const __m256i digits = digits_of(text);
    const __m256i run = _mm256_andnot_si256(_mm256_add_epi64(digits, _mm256_set1_epi64x(1)), digits);
    const __m256i values = _mm256_and_si256(run, _mm256_sub_epi8(text, _mm256_set1_epi8('0')));
    const __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi16(10 << 8 | 1));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
}

AVX2_FUNCTION void convert_eight(const std::uint64_t* words, unsigned* numbers) {
    const __m256i packed = _mm256_packus_epi32(quads(words), quads(words + 4));
    const __m256i mixed = _mm256_madd_epi16(packed, _mm256_set1_epi32(10000 << 16 | 1));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(numbers), _mm256_permute4x64_epi64(mixed, 0xd8));
}

// Copies out the word at the lowest of `offsets`, and drops that offset.
AVX2_FUNCTION void gather(const char* window, std::uint64_t& offsets, std::uint64_t*& word) {
    std::memcpy(word++, window + _tzcnt_u64(offsets), 8);
    offsets = _blsr_u64(offsets);
}

// As `scan`, for a text with 8 blanks before it and 64 after it.
AVX2_FUNCTION unsigned* scan_avx2(const char* text, const char* end, unsigned* numbers) {
    const int batch = 512;
    alignas(32) static std::uint64_t words[batch + 48];
    std::uint64_t too_long = 0;
    unsigned* next = numbers;
    // Windows overlap by eight bytes, so that each sees its numbers whole.
    for (const char* window = text - 8; window + 8 <= end;) {
        int count = 0;
        for (; count < batch && window + 8 <= end; window += 56) {
            const std::uint64_t digits = digit_mask(window), two = digits & digits >> 1, four = two & two >> 2;
            too_long |= four & four >> 4 & digits >> 8;
            std::uint64_t offsets = (digits << 1 & ~digits) >> 8, *word = words + count;
            count += __builtin_popcountll(offsets);
            // Fixed groups of nine: a loop that ended with the bits would mispredict once a window.
            do {
                gather(window, offsets, word), gather(window, offsets, word), gather(window, offsets, word);
                gather(window, offsets, word), gather(window, offsets, word), gather(window, offsets, word);
                gather(window, offsets, word), gather(window, offsets, word), gather(window, offsets, word);
            } while (offsets);
        }
        for (int done = 0; done < count; done += 8) convert_eight(words + done, next + done);
        next += count;
    }
    return too_long ? scan(text, end, numbers) : next;
}
#endif
