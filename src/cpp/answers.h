// The solutions print numbers of 32 bits, whose leading zeros a table counts.

#pragma once
#include "print.h"

namespace gridhop {
namespace detail {

#define GRIDHOP_NINE(text) text text text text text text text text text
#define GRIDHOP_TEN(text) GRIDHOP_NINE(text) text

// How many of the four digits of `number` to leave out.
GRIDHOP_INLINE size_t leading_zeros(size_t number) {
    static const char ZEROS[10000] =
        GRIDHOP_TEN("\3") GRIDHOP_NINE(GRIDHOP_TEN("\2")) GRIDHOP_NINE(GRIDHOP_TEN(GRIDHOP_TEN("\1")));
    return static_cast<size_t>(ZEROS[number]);
}

// Prints at `at`, and gives the end. It may spoil three bytes after that.
GRIDHOP_INLINE char* print(char* at, unsigned number) {
    if (number < 10000) return print_four(at, number, leading_zeros(number));
    const unsigned upper = number / 10000;
    if (upper < 10000)
        at = print_four(at, upper, leading_zeros(upper));
    else
        at = print_four(print_four(at, upper / 10000, leading_zeros(upper / 10000)), upper % 10000, 0);
    return print_four(at, number % 10000, 0);
}

}  // namespace detail
}  // namespace gridhop
