// Functions marked AVX2_FUNCTION are compiled for AVX2, and called only if the CPU has it.
// Windows aligns the stack to 16 bytes only, and unoptimised code keeps its vectors there.

#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 5) && \
    (defined(__OPTIMIZE__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#include <immintrin.h>

#include <cstdint>

#define AVX2_FUNCTION static inline __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX2_STEP AVX2_FUNCTION __attribute__((always_inline))
#define FASTEST(name) (has_avx2() ? name##_avx2 : name)

static inline bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}

AVX2_STEP __m256i load(const void* at) { return _mm256_loadu_si256(static_cast<const __m256i*>(at)); }
AVX2_STEP void store(void* at, __m256i vector) { _mm256_storeu_si256(static_cast<__m256i*>(at), vector); }

// The top bits of 64 bytes.
AVX2_STEP std::uint64_t top_bits(__m256i low, __m256i high) {
    return static_cast<unsigned>(_mm256_movemask_epi8(low)) | static_cast<std::uint64_t>(_mm256_movemask_epi8(high)) << 32;
}
#endif
