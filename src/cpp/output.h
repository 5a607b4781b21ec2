// `out << value` prints what cout would, or does not compile.

#pragma once
#include "style.h"

namespace gridhop {
namespace detail {

// What programs call to tune cin and cout.
struct Stream {
    static bool sync_with_stdio(bool = true) { return true; }
};

// It runs after the program's own destructors, and needs no C++ library.
__attribute__((destructor)) static void flush_at_exit() { output.flush(); }

}  // namespace detail

class Writer : public detail::Stream {
  public:
    Writer& flush() { return detail::output.flush(), *this; }
    Writer* tie(const void*) { return this; }
    void setf(std::ios::fmtflags flags) { detail::stream().setf(flags), detail::follow_stream(); }
    void precision(std::streamsize digits) { detail::stream().precision(digits), detail::follow_stream(); }
};

static Writer& out = detail::Single<Writer>::instance;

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

template <class T>
GRIDHOP_INLINE Writer& put_integer(T value) {
    const Unsigned bits = static_cast<Unsigned>(value), sign = Integer<T>::IS_SIGNED ? bits >> 63 : 0;
    if (is_direct()) {
        output.finish(print_integer(output.next, sign != 0, (bits ^ (0 - sign)) + sign));
    } else if (Integer<T>::IS_SIGNED) {
        put_styled(sizeof(T) > sizeof(int)    ? Item::AS_LONG
                   : sizeof(T) == sizeof(int) ? Item::AS_INT
                                              : Item::AS_SHORT,
                   static_cast<Long>(bits));
    } else {
        put_styled(Integer<T>::most() == 1 ? Item::AS_BOOL : Item::AS_UNSIGNED, static_cast<Long>(bits));
    }
    return out;
}

template <class T>
Writer& put_real(T value) {
    if (style.print)
        put_styled(Item::AS_FLOAT, sizeof(T) > sizeof(double), value);
    else
        put_float(value, style.is_fixed, style.precision_past_six + 6);
    return out;
}

inline Writer& put_text(const char* bytes, size_t length) {
    if (style.print)
        put_styled(Item::AS_TEXT, static_cast<Long>(length), 0, bytes);
    else
        output.put(bytes, length);
    return out;
}

// Lets an overload exist only if `Required` does.
template <class Required>
struct Only {
    typedef Writer& Result;
};

}  // namespace detail

#define GRIDHOP_PRINT(Type, call) \
    GRIDHOP_INLINE Writer& operator<<(Writer&, Type value) { return call; }
#define GRIDHOP_PRINT_INTEGER(Type, name) GRIDHOP_PRINT(Type, detail::put_integer(value))
#define GRIDHOP_PRINT_BY_STREAM(Type) \
    GRIDHOP_PRINT(Type, (detail::stream() << value, detail::follow_stream(), out))

GRIDHOP_EACH_INTEGER(GRIDHOP_PRINT_INTEGER)
GRIDHOP_PRINT(double, detail::put_real(value))
GRIDHOP_PRINT(long double, detail::put_real(value))
GRIDHOP_PRINT(const char*, detail::put_text(value, std::strlen(value)))
GRIDHOP_PRINT(const std::string&, detail::put_text(value.data(), value.size()))

// Each of these would otherwise pass for a bool.
GRIDHOP_PRINT_BY_STREAM(__typeof__(std::ios_base & (*)(std::ios_base&)))
GRIDHOP_PRINT_BY_STREAM(__typeof__(std::ios & (*)(std::ios&)))
GRIDHOP_PRINT_BY_STREAM(const void*)
GRIDHOP_PRINT_BY_STREAM(const signed char*)
GRIDHOP_PRINT_BY_STREAM(const unsigned char*)
GRIDHOP_PRINT_BY_STREAM(std::streambuf*)

GRIDHOP_PRINT_BY_STREAM(__typeof__(std::setprecision(0)))
GRIDHOP_PRINT_BY_STREAM(__typeof__(std::setw(0)))
GRIDHOP_PRINT_BY_STREAM(__typeof__(std::setfill(' ')))
GRIDHOP_PRINT_BY_STREAM(__typeof__(std::setiosflags(std::ios::fixed)))

GRIDHOP_INLINE Writer& operator<<(Writer&, char byte) {
    if (detail::is_direct()) {
        char* const at = detail::output.next;
        *at = byte;
        return detail::output.finish(at + 1), out;
    }
    const char copy = byte;
    return detail::put_text(&copy, 1);
}

inline Writer& operator<<(Writer&, const Fixed& fixed) {
    if (detail::style.print)
        detail::put_styled(detail::Item::AS_FIXED, fixed.digits, fixed.value);
    else
        detail::put_float(fixed.value, true, fixed.digits);
    return out;
}

// `std::endl`, `std::flush` and their like.
inline Writer& operator<<(Writer&, std::ostream& (*manipulator)(std::ostream&)) {
    std::ostream& (*const end_of_line)(std::ostream&) = std::endl;
    if (manipulator == end_of_line)
        detail::output.put("\n", 1);
    else
        manipulator(detail::stream()), detail::follow_stream();
    return out.flush();
}

// For 128 bits. It is a template, so that an operator of the program's own comes first.
template <class T>
typename detail::Only<typename detail::Integer<T>::IsHuge>::Result operator<<(Writer&, T value) {
    typedef typename detail::Integer<T>::Magnitude Magnitude;
    const bool is_negative = static_cast<Magnitude>(value) > detail::Integer<T>::most();
    char digits[40], *const end = digits + sizeof digits, *at = end;
    Magnitude rest = is_negative ? 0 - static_cast<Magnitude>(value) : static_cast<Magnitude>(value);
    do {
        *--at = static_cast<char>('0' + rest % 10);
    } while ((rest /= 10) != 0);
    if (is_negative) *--at = '-';
    return detail::put_text(at, static_cast<std::size_t>(end - at));
}

}  // namespace gridhop
