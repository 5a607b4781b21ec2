// The integer types, and their text.

#pragma once
#include <limits>

#include "decimal.h"
#include "print.h"

// clang-format off
#define GRIDHOP_EACH_INTEGER(DO)                                                       \
    DO(bool, "bool") DO(short, "short") DO(unsigned short, "unsigned short")           \
    DO(int, "int") DO(unsigned, "unsigned int")                                        \
    DO(long, "long") DO(unsigned long, "unsigned long")                                \
    DO(detail::Long, "long long") DO(detail::Unsigned, "unsigned long long")
// clang-format on

namespace gridhop {
namespace detail {

template <class T>
struct Integer {
    typedef Unsigned Magnitude;
    static const bool IS_SIGNED = std::numeric_limits<T>::is_signed;
    static Magnitude most() { return static_cast<Magnitude>((std::numeric_limits<T>::max)()); }
};

#ifdef __SIZEOF_INT128__
// In strict modes, the standard library knows nothing of these.
__extension__ typedef __int128 Huge;
__extension__ typedef unsigned __int128 UnsignedHuge;

template <bool SIGN>
struct HugeInteger {
    typedef UnsignedHuge Magnitude;
    static const bool IS_SIGNED = SIGN;
    static Magnitude most() { return ~Magnitude(0) >> (SIGN ? 1 : 0); }
    // Only these two types have it.
    typedef void IsHuge;
};

template <>
struct Integer<Huge> : HugeInteger<true> {};
template <>
struct Integer<UnsignedHuge> : HugeInteger<false> {};
#endif

// The text of a number below 10^8, with its leading zeros.
struct EightDigits {
    char upper[4], lower[4];

    explicit GRIDHOP_INLINE EightDigits(Unsigned number) {
        std::memcpy(upper, four_digits(static_cast<unsigned>(number) / 10000), 4);
        std::memcpy(lower, four_digits(static_cast<unsigned>(number) % 10000), 4);
    }

    GRIDHOP_INLINE char* print(char* at) const { return static_cast<char*>(std::memcpy(at, this, 8)) + 8; }

    // Only the last `count` of them.
    GRIDHOP_INLINE char* print_last(char* at, size_t count) const {
        Unsigned text;
        std::memcpy(&text, this, 8);
        text = is_little_endian() ? text >> 8 * (8 - count) : text << 8 * (8 - count);
        return static_cast<char*>(std::memcpy(at, &text, 8)) + count;
    }
};

// A sign and a number of 64 bits take at most this.
const size_t LONGEST_INTEGER = 21;

// The count of bits tells the count of digits to within one, since 1233 / 4096 is nearly log10(2).
GRIDHOP_INLINE size_t count_digits(Unsigned number) {
    const size_t fewer = static_cast<size_t>(64 - __builtin_clzll(number | 1)) * 1233 / 4096;
    return fewer + ((number | 1) >= power_of_ten(fewer));
}

GRIDHOP_INLINE char* print_integer(char* at, bool is_negative, Unsigned magnitude) {
    const unsigned E8 = 100000000;
    *at = '-';
    at += is_negative;
    // A CPU may hold a load back until it knows the places of the stores before it. So all lookups come
    // before the first store, and the length comes from `count_digits`, which waits for no division.
    if (magnitude < E8) return EightDigits(magnitude).print_last(at, count_digits(magnitude));
    const Unsigned upper = magnitude / E8;
    const EightDigits last(magnitude % E8);
    if (magnitude < Unsigned(E8) * E8)
        return last.print(EightDigits(upper).print_last(at, count_digits(magnitude) - 8));
    const EightDigits middle(upper % E8);
    const size_t top = static_cast<size_t>(upper / E8);
    return last.print(
        middle.print(print_four(at, top, static_cast<size_t>((top < 10) + (top < 100) + (top < 1000)))));
}

}  // namespace detail
}  // namespace gridhop
