// One value from the cursor. A token that is not of its type ends the program with status 1. Each `take`
// tells whether the input had a value.

#pragma once
#include <string>

#include "cursor.h"
#include "integers.h"

namespace gridhop {
namespace detail {

template <class T>
GRIDHOP_INLINE bool holds(Long value) {
    if (!Integer<T>::IS_SIGNED && value < 0) return false;
    return sizeof(T) < sizeof(Long) ? static_cast<Long>(static_cast<T>(value)) == value : value != OTHER;
}

// Any token that has been reached, digit by digit.
template <class T>
T long_integer(const char* wanted) {
    typedef typename Integer<T>::Magnitude Magnitude;
    const Span token = cursor.token(wanted);
    const bool is_negative = *token.bytes == '-' && Integer<T>::IS_SIGNED;
    const Magnitude most = Integer<T>::most() + is_negative;
    size_t at = is_negative || (*token.bytes == '+');
    Magnitude magnitude = 0;
    do {
        if (at == token.length || !is_digit(token.bytes[at])) cursor.fail(wanted, token);
        const unsigned digit = static_cast<unsigned>(token.bytes[at] - '0');
        if (magnitude > most / 10 || (magnitude == most / 10 && digit > most % 10))
            cursor.fail(wanted, token);
        magnitude = 10 * magnitude + digit;
    } while (++at < token.length);
    return static_cast<T>(is_negative ? 0 - magnitude : magnitude);
}

// An integer.
template <class T>
bool take(const char* wanted, T& value) {
    if (!cursor.reach_token(wanted)) return false;
    if (holds<T>(*Next<void>::value)) return value = static_cast<T>(*Next<void>::value++), true;
    Decimal decimal;
    cursor.reach_byte(wanted);
    // `-0` goes the long way, as unsigned types refuse it.
    if (decimal.take(text.at) && !decimal.has_point &&
        static_cast<Long>(decimal.digits) >= decimal.is_negative) {
        const Long number = static_cast<Long>(decimal.digits) * (1 - 2 * decimal.is_negative);
        if (holds<T>(number)) return cursor.pass(decimal.end), value = static_cast<T>(number), true;
    }
    return value = long_integer<T>(wanted), true;
}

// If the type holds both the digits and the power of ten, their quotient is rounded once, and so
// rightly. The x87 would round twice, and a long double has too many forms.
template <class T>
GRIDHOP_INLINE bool is_exact(const Decimal& decimal) {
    const Unsigned odd_factor = power_of_ten(decimal.places) >> decimal.places;
    return __FLT_EVAL_METHOD__ == 0 && sizeof(T) <= sizeof(double) &&
           (decimal.digits | odd_factor) >> smaller(std::numeric_limits<T>::digits + 0, 63) == 0;
}

template <class T>
GRIDHOP_INLINE bool take_float(const char* wanted, T& value, T (*parse)(const char*, char**)) {
    if (!cursor.reach_byte(wanted)) return false;
    Decimal decimal;
    if (decimal.take(text.at) && is_exact<T>(decimal)) {
        static const T SIGNS[2] = {1, -1};
        const T digits = static_cast<T>(static_cast<Long>(decimal.digits));
        value = SIGNS[decimal.is_negative] * (digits / static_cast<T>(power_of_ten(decimal.places)));
        return cursor.pass(decimal.end), true;
    }
    const Span token = cursor.spill(cursor.token(wanted), 0);
    char* end;
    value = parse(token.bytes, &end);
    // Digits that make an infinity are a number outside the type.
    const T most = (std::numeric_limits<T>::max)();
    const bool overflowed = (value > most || value < -most) && std::strpbrk(token.bytes, "0123456789");
    if (end != token.bytes + token.length || overflowed || std::strpbrk(token.bytes, "xX(\v\f"))
        cursor.fail(wanted, token);
    return true;
}

GRIDHOP_INLINE bool take(const char* wanted, float& value) {
    return take_float<float>(wanted, value, ::strtof);
}
GRIDHOP_INLINE bool take(const char* wanted, double& value) {
    return take_float<double>(wanted, value, ::strtod);
}
inline bool take(const char* wanted, long double& value) {
    return take_float<long double>(wanted, value, ::strtold);
}

// The next byte that is no blank, as with cin.
inline bool take(const char* wanted, char& value) {
    return cursor.reach_byte(wanted) && (value = *text.at, cursor.pass(text.at + 1), true);
}

inline bool take(const char* wanted, std::string& value) {
    if (!cursor.reach_byte(wanted)) return false;
    const Span token = cursor.token(wanted);
    return value.assign(token.bytes, token.length), true;
}

template <size_t SIZE>
bool take(const char* wanted, char (&value)[SIZE]) {
    if (!cursor.reach_byte(wanted)) return false;
    const Span token = cursor.token(wanted);
    if (token.length >= SIZE) cursor.fail("a string that fits its char array", token);
    std::memcpy(value, token.bytes, token.length);
    return value[token.length] = 0, true;
}

// The rest of the line, without its end.
struct Line {
    std::string& value;
};

inline bool take(const char*, Line& line) {
    if (!cursor.reach_line()) return line.value.clear(), false;
    const Span found = cursor.line();
    return line.value.assign(found.bytes, found.length), true;
}

}  // namespace detail
}  // namespace gridhop
