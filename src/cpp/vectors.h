#pragma once
#define GRIDHOP_INLINE inline __attribute__((always_inline))

#ifndef GRIDHOP_NO_VECTORS
// Functions marked GRIDHOP_AVX2 are compiled for AVX2, and called only if the CPU has it. Where the
// compiler or the target cannot do that, the macro is not defined, and plain code takes over.
// Windows aligns the stack to 16 bytes only, and unoptimised code keeps its vectors there.
#if defined(__x86_64__) && (defined(__clang__) || __GNUC__ >= 5) && \
    (defined(__OPTIMIZE__) || !(defined(_WIN32) || defined(__CYGWIN__)))
#define GRIDHOP_AVX2 inline __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define GRIDHOP_STEP GRIDHOP_AVX2 __attribute__((always_inline))
#endif
#endif
