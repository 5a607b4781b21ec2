// Vectors of 32 bytes, and how their digits become numbers.

#pragma once
#include <immintrin.h>
#include <stdint.h>

#include "base.h"

namespace gridhop {
namespace detail {

typedef __m256i Vector;

inline bool has_avx2() {
    // A constructor of the program may get here before the one that would call this.
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
}

GRIDHOP_STEP Vector load(const void* at) { return _mm256_loadu_si256(static_cast<const Vector*>(at)); }
GRIDHOP_STEP void store(void* at, Vector vector) { _mm256_storeu_si256(static_cast<Vector*>(at), vector); }
GRIDHOP_STEP Vector splat(char byte) { return _mm256_set1_epi8(byte); }
GRIDHOP_STEP bool is_zero(Vector vector) { return _mm256_testz_si256(vector, vector); }
GRIDHOP_STEP size_t count_bits(uint64_t bits) { return static_cast<size_t>(__builtin_popcountll(bits)); }

GRIDHOP_STEP Vector halves(const void* low, const void* high) {
    const Vector first = _mm256_castsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(low)));
    return _mm256_inserti128_si256(first, _mm_loadu_si128(static_cast<const __m128i*>(high)), 1);
}

// The top bits of 64 bytes.
GRIDHOP_STEP uint64_t top_bits(Vector low, Vector high) {
    return static_cast<unsigned>(_mm256_movemask_epi8(low)) |
           static_cast<uint64_t>(_mm256_movemask_epi8(high)) << 32;
}

// The comparison is signed, so move the digits to the top of the signed range.
GRIDHOP_STEP Vector are_digits(Vector bytes) {
    return _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, splat(127 - '9')), splat(117));
}
GRIDHOP_STEP uint64_t digit_bits(const char* text) {
    return top_bits(are_digits(load(text)), are_digits(load(text + 32)));
}

// Each lane of 64 bits holds the values of eight digits, the last digit lowest.
GRIDHOP_STEP Vector fours(Vector digits) {
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1)),
                             _mm256_set1_epi32(100 << 16 | 1));
}

// Eight numbers: two of `a`, two of `b`, the other two of `a`, and the other two of `b`.
GRIDHOP_STEP Vector join(Vector a, Vector b) {
    return _mm256_madd_epi16(_mm256_packus_epi32(fours(a), fours(b)), _mm256_set1_epi32(10000 << 16 | 1));
}

// Each lane gets the number of `low` in its low 32 bits, and that of `high` above them.
GRIDHOP_STEP Vector join_in_lanes(Vector low, Vector high) {
    return _mm256_shuffle_epi32(join(low, high), 0xd8);
}

}  // namespace detail
}  // namespace gridhop
