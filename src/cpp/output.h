// The fast overloads of `out << value`. The standard library prints every other type, and these too once
// the program has changed more than `fixed` and the precision.

#pragma once
#include <iomanip>
#include <string>

#include "floats.h"
#include "streams.h"

namespace gridhop {

// A float with so many digits after its point: `fixed(0.5, 3)` prints 0.500.
struct Fixed {
    long double value;
    int digits;
};

inline Fixed fixed(long double value, int digits) {
    const Fixed made = {value, digits};
    return made;
}

namespace detail {

// Opens the way to `output.next` again, if the text may go there.
__attribute__((noinline)) inline bool get_ready() {
    report_untested();
    const OutputBuffer& buffer = buffers().to_output;
    return !buffer.has_locale && !buffer.is_late && (output.release(), true);
}

// Returns whether a value may go straight to `output.next`.
GRIDHOP_INLINE bool is_direct() {
    return is_as_usual(std::cout, buffers().to_output, std::ios::fixed) &&
           __builtin_expect(!std::cout.width(), true) &&
           (__builtin_expect(output.is_ready(), true) || get_ready());
}

template <class T>
__attribute__((noinline, cold)) void print_by_library(T value) {
    std::cout << value;
}

template <class T>
GRIDHOP_INLINE void put_integer(T value) {
    const Unsigned bits = static_cast<Unsigned>(value), sign = Integer<T>::IS_SIGNED ? bits >> 63 : 0;
    if (is_direct())
        output.finish(print_integer(output.next, sign != 0, (bits ^ (0 - sign)) + sign));
    else
        print_by_library(value);
}

GRIDHOP_INLINE void put_byte(char byte) {
    if (!is_direct()) return print_by_library(byte);
    char* const at = output.next;
    *at = byte;
    output.finish(at + 1);
}

template <class T>
void put_real(T value) {
    if (is_direct())
        put_float(value, std::cout.flags() & std::ios::fixed, static_cast<int>(std::cout.precision()));
    else
        print_by_library(value);
}

inline void put_text(const char* bytes) {
    if (bytes && is_direct())
        output.put(bytes, std::strlen(bytes));
    else
        print_by_library(bytes);
}

inline void put_text(const std::string& bytes) {
    if (is_direct())
        output.put(bytes.data(), bytes.size());
    else
        print_by_library<const std::string&>(bytes);
}

// For 128 bits, which the standard library does not print.
template <class T>
std::ostream& put_huge(std::ostream& to, T value) {
    typedef typename Integer<T>::Magnitude Magnitude;
    const bool is_negative = static_cast<Magnitude>(value) > Integer<T>::most();
    char digits[41] = "", *at = digits + 40;
    Magnitude rest = is_negative ? 0 - static_cast<Magnitude>(value) : static_cast<Magnitude>(value);
    do {
        *--at = static_cast<char>('0' + rest % 10);
    } while ((rest /= 10) != 0);
    if (is_negative) *--at = '-';
    return to << at;
}

}  // namespace detail

#define GRIDHOP_PRINT(Wanted, Passed, call)                                                                \
    template <class T>                                                                                     \
    GRIDHOP_OPERATOR typename detail::Only<T, Wanted, Writer>::Type operator<<(Writer& to, Passed value) { \
        return call, detail::output.pass_on(), to;                                                         \
    }
#define GRIDHOP_PRINT_INTEGER(Wanted, name) GRIDHOP_PRINT(Wanted, T, detail::put_integer(value))

GRIDHOP_EACH_INTEGER(GRIDHOP_PRINT_INTEGER)
GRIDHOP_PRINT(char, T, detail::put_byte(value))
GRIDHOP_PRINT(float, T, detail::put_real<double>(value))
GRIDHOP_PRINT(double, T, detail::put_real(value))
GRIDHOP_PRINT(long double, T, detail::put_real(value))
GRIDHOP_PRINT(char*, T, detail::put_text(value))
GRIDHOP_PRINT(const char*, T, detail::put_text(value))
GRIDHOP_PRINT(std::string, const T&, detail::put_text(value))
GRIDHOP_PRINT(signed char, T, ((void)value, detail::refuse_small_integer<T>()))
GRIDHOP_PRINT(unsigned char, T, ((void)value, detail::refuse_small_integer<T>()))

// After `std::setprecision`, `std::fixed` or `std::endl`, the rest of the statement stays fast.
GRIDHOP_PRINT(__typeof__(std::setprecision(0)), T, static_cast<std::ostream&>(to) << value)
inline Writer& operator<<(Writer& to, std::ios_base& (*manipulator)(std::ios_base&)) {
    return manipulator(to), to;
}
inline Writer& operator<<(Writer& to, std::ostream& (*manipulator)(std::ostream&)) {
    return manipulator(to), to;
}

#if __cplusplus >= 201703L
// It would otherwise suit both of those.
GRIDHOP_PRINT(std::nullptr_t, T, detail::print_by_library(value))
#endif

inline std::ostream& operator<<(std::ostream& to, const Fixed& fixed) {
    const std::ios::fmtflags flags = to.setf(std::ios::fixed, std::ios::floatfield);
    const std::streamsize precision = to.precision(fixed.digits);
    to << fixed.value;
    return to.flags(flags), to.precision(precision), to;
}

inline Writer& operator<<(Writer& to, const Fixed& fixed) {
    if (detail::is_direct())
        detail::put_float(fixed.value, true, fixed.digits);
    else
        static_cast<std::ostream&>(to) << fixed;
    return detail::output.pass_on(), to;
}

// It is a template on a plain std::ostream, so that an operator of the program's own comes first.
template <class T>
typename detail::Only<typename detail::Integer<T>::IsHuge, void, std::ostream>::Type operator<<(
    std::ostream& to, T value) {
    return detail::put_huge(to, value);
}

}  // namespace gridhop
