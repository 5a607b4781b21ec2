// The text of floats, as printf gives it. Ordinary ones take an exact short cut.

#pragma once
#include "integers.h"

namespace gridhop {
namespace detail {

// Prints as "%.*f" does, and gives the end, or null if that takes more than 128 bits. A double is
// `mantissa / 2^shift`, so those hold its fraction times a power of ten exactly.
inline char* print_fixed(char* at, double value, size_t places) {
#ifdef __SIZEOF_INT128__
    const int STORED_BITS = 52;
    Unsigned bits;
    std::memcpy(&bits, &value, sizeof bits);
    // Anything smaller, zero included, rounds to zero all the same.
    const int shift = smaller(1075 - static_cast<int>(bits >> STORED_BITS & 0x7ff), 127);
    if (shift < 1 || places >= MOST_DIGITS) return 0;
    const Unsigned implied = Unsigned(1) << STORED_BITS, mantissa = bits % implied + implied;
    const Unsigned whole = mantissa >> smaller(shift, 63), one = power_of_ten(places);
    const UnsignedHuge scaled = UnsignedHuge(mantissa - (whole << smaller(shift, 63))) * one;
    // A tie goes to the even digit.
    const UnsignedHuge is_odd = (places == 0 ? whole : scaled >> shift) & 1;
    const Unsigned fraction =
        static_cast<Unsigned>((scaled + (UnsignedHuge(1) << (shift - 1)) - 1 + is_odd) >> shift);
    const bool carries = fraction == one;
    char* const point = print_integer(at, bits >> 63, whole + carries);
    if (places == 0) return point;
    // A leading 1 keeps the zeros after the point.
    at = print_integer(point, false, carries ? one : one + fraction);
    return *point = '.', at;
#else
    return (void)at, (void)value, (void)places, static_cast<char*>(0);
#endif
}

// Likewise for "%.*g", where that shows no exponent.
inline char* print_general(char* at, double value, size_t digits) {
    const double size = value < 0 ? -value : value;
    if (digits - 1 >= 15 || !(size >= 1e-4 && size < static_cast<double>(power_of_ten(digits) - 1))) return 0;
    size_t places = digits - 1 + (size < 1) + (size < 1e-1) + (size < 1e-2) + (size < 1e-3);
    for (double power = 10; power <= size; power *= 10) --places;
    at = print_fixed(at, value, places);
    if (!at || places == 0) return at;
    while (at[-1] == '0') --at;
    return at - (at[-1] == '.');
}

__attribute__((noinline)) inline void put_float_slowly(long double value, bool is_fixed, int precision) {
    // No float has more digits that are not zero.
    const int printed = smaller(precision, 17000);
    char* const at = output.reserve(BLOCK / 2);
#ifdef __MINGW32__
    // The system's own cannot take a long double of 80 bits.
    const int length = __mingw_snprintf(at, BLOCK / 2, is_fixed ? "%.*Lf" : "%.*Lg", printed, value);
#else
    const int length = ::snprintf(at, BLOCK / 2, is_fixed ? "%.*Lf" : "%.*Lg", printed, value);
#endif
    output.finish(at + length);
    for (int zeros = is_fixed && length > printed ? precision - printed : 0; zeros > 0; --zeros)
        output.put("0", 1);
}

template <class T>
void put_float(T value, bool is_fixed, int precision) {
    const size_t digits = precision < 0 ? 6 : static_cast<size_t>(precision);
    const double rounded = static_cast<double>(value);
    char* const at = output.reserve(2 * LONGEST_INTEGER);
    char* const end = rounded != value ? 0 : (is_fixed ? print_fixed : print_general)(at, rounded, digits);
    if (end)
        output.finish(end);
    else
        put_float_slowly(value, is_fixed, static_cast<int>(digits));
}

}  // namespace detail
}  // namespace gridhop
