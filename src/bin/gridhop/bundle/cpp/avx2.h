// Functions marked AVX2_FUNCTION are compiled for AVX2, and called only if the CPU has it.

#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 5)
#include <immintrin.h>

#define AVX2_FUNCTION static inline __attribute__((target("avx2,bmi,popcnt")))

static inline bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
}

AVX2_FUNCTION __m256i load(const void* at) { return _mm256_loadu_si256(static_cast<const __m256i*>(at)); }

#define FASTEST(name) (has_avx2() ? name##_avx2 : name)
#endif
