// What all our C++ needs.

#pragma once
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "vectors.h"

namespace gridhop {
namespace detail {

using std::size_t;

const size_t BLOCK = 1 << 16;

struct Span {
    const char* bytes;
    size_t length;
};

// One zeroed T for the whole program. No T has a constructor or a destructor: one would make the
// program load the C++ library, which takes longer than a judge's whole input.
template <class T>
struct Single {
    static T instance;
};

template <class T>
T Single<T>::instance;

template <class T>
GRIDHOP_INLINE T smaller(T a, T b) {
    return a < b ? a : b;
}

template <class T>
GRIDHOP_INLINE T larger(T a, T b) {
    return a < b ? b : a;
}

GRIDHOP_INLINE bool is_digit(char byte) { return static_cast<unsigned>(byte - '0') < 10; }

}  // namespace detail
}  // namespace gridhop
