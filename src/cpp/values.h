// One value from the cursor. A token that is not of its type ends the program with status 1. Each `take`
// returns whether the input had a value.

#pragma once
#include <string>

#include "cursor.h"
#include "integers.h"

namespace gridhop {
namespace detail {

inline void note_for_message(Span text) {
    const size_t length = smaller(text.length, sizeof reading.shown - reading.shown_length);
    std::memcpy(reading.shown + reading.shown_length, text.bytes, length);
    reading.shown_length += length;
}

// Stops the program at the token whose start has been noted.
__attribute__((noreturn, cold)) inline void reject_noted(const char* wanted) {
    reading.cut_type = 0;
    note_for_message(cursor.take_until(TokenEnd(), wanted));
    const size_t SHOWN = sizeof reading.shown - 1;
    char message[4 * SHOWN + 16] = "found \"", *at = message + std::strlen(message);
    for (size_t index = 0; index < smaller(reading.shown_length, SHOWN); ++index) {
        const unsigned char byte = static_cast<unsigned char>(reading.shown[index]);
        at += ::snprintf(at, 5, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    std::strcpy(at, reading.shown_length > SHOWN ? "\"..." : "\"");
    cursor.fail(wanted, message);
}

__attribute__((noreturn, cold)) inline void reject(const char* wanted, Span start) {
    reading.shown_length = 0;
    note_for_message(start);
    reject_noted(wanted);
}

// A number may end at punctuation, as in 12:30, if the next read takes one character.
inline void note_end_of_number(const char* wanted, Span number) {
    if (!cursor.is_inside_token()) return;
    reading.cut_type = wanted;
    reading.shown_length = 0;
    note_for_message(number);
    cursor.mark();
}

// Stops the program if nothing has taken the punctuation at which a number ended.
inline void check_end_of_number() {
    if (reading.cut_type && cursor.is_at_mark()) reject_noted(reading.cut_type);
    reading.cut_type = 0;
}

// Any integer that has been reached, digit by digit.
template <class T>
T long_integer(const char* wanted) {
    typedef typename Integer<T>::Magnitude Magnitude;
    const Span token = cursor.take_until(NumberEnd<false>(), wanted);
    const bool is_negative = *token.bytes == '-' && Integer<T>::IS_SIGNED;
    const Magnitude most = Integer<T>::most() + is_negative;
    size_t at = is_negative || (*token.bytes == '+');
    Magnitude magnitude = 0;
    do {
        if (at == token.length || !is_digit(token.bytes[at])) reject(wanted, token);
        const unsigned digit = static_cast<unsigned>(token.bytes[at] - '0');
        if (magnitude > most / 10 || (magnitude == most / 10 && digit > most % 10)) reject(wanted, token);
        magnitude = 10 * magnitude + digit;
    } while (++at < token.length);
    note_end_of_number(wanted, token);
    return static_cast<T>(is_negative ? 0 - magnitude : magnitude);
}

template <class T>
GRIDHOP_INLINE bool holds(Long value) {
    if (!Integer<T>::IS_SIGNED && value < 0) return false;
    return sizeof(T) < sizeof(Long) ? static_cast<Long>(static_cast<T>(value)) == value : value != OTHER;
}

// An integer.
template <class T>
bool take(const char* wanted, T& value) {
#ifdef GRIDHOP_PRIVATE_INPUT
    if (!cursor.reach_token(wanted)) return false;
    if (holds<T>(*Next<void>::value)) return value = static_cast<T>(*Next<void>::value++), true;
#endif
    if (!cursor.reach_byte(wanted)) return false;
    Decimal decimal;
    // `-0` goes the long way, as unsigned types refuse it.
    if (decimal.take(cursor.place()) && !decimal.has_point &&
        static_cast<Long>(decimal.digits) >= decimal.is_negative) {
        const Long number = static_cast<Long>(decimal.digits) * (1 - 2 * decimal.is_negative);
        if (holds<T>(number)) return cursor.pass(decimal.end), value = static_cast<T>(number), true;
    }
    return value = long_integer<T>(wanted), true;
}

// Returns the end of the float at `at`, or null unless the type holds both its digits and its power of ten.
// Their quotient is then rounded once, and so rightly. The x87 would round twice, and a long double has too
// many forms.
template <class T>
GRIDHOP_INLINE const char* exact_float(const char* at, T& value) {
    Decimal decimal;
    if (__FLT_EVAL_METHOD__ != 0 || sizeof(T) > sizeof(double) || !decimal.take(at)) return 0;
    const Unsigned power = power_of_ten(decimal.places), odd_factor = power >> decimal.places;
    if ((decimal.digits | odd_factor) >> smaller(std::numeric_limits<T>::digits + 0, 63) != 0) return 0;
    static const T SIGNS[2] = {1, -1};
    const T digits = static_cast<T>(static_cast<Long>(decimal.digits));
    value = SIGNS[decimal.is_negative] * (digits / static_cast<T>(power));
    return decimal.end;
}

template <class T>
GRIDHOP_INLINE bool take_float(const char* wanted, T& value, T (*parse)(const char*, char**)) {
    if (!cursor.reach_byte(wanted)) return false;
    if (const char* const end = exact_float(cursor.place(), value)) return cursor.pass(end), true;
    const Span token = spare_text.add(cursor.take_until(NumberEnd<true>(), wanted), 0);
    if (!exact_float(token.bytes, value)) {
        char* end;
        value = parse(token.bytes, &end);
        // Digits that make an infinity are a number outside the type.
        const T most = (std::numeric_limits<T>::max)();
        const bool overflowed = (value > most || value < -most) && std::strpbrk(token.bytes, "0123456789");
        if (end != token.bytes + token.length || overflowed || std::strpbrk(token.bytes, "xX\v\f"))
            reject(wanted, token);
    }
    return note_end_of_number(wanted, token), true;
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
    return cursor.reach_byte(wanted) && (value = cursor.take_byte(), true);
}

inline bool take(const char* wanted, std::string& value) {
    if (!cursor.reach_byte(wanted)) return false;
    const Span token = cursor.take_until(TokenEnd(), wanted);
    return value.assign(token.bytes, token.length), true;
}

template <size_t SIZE>
bool take(const char* wanted, char (&value)[SIZE]) {
    if (!cursor.reach_byte(wanted)) return false;
    const Span token = cursor.take_until(TokenEnd(), wanted);
    if (token.length >= SIZE) reject("a string that fits its char array", token);
    std::memcpy(value, token.bytes, token.length);
    return value[token.length] = 0, true;
}

// The rest of the line, without its end.
struct Line {
    std::string& value;
};

inline bool take(const char* wanted, Line& line) {
    if (!cursor.reach_line()) return line.value.clear(), false;
    const Span found = cursor.take_until(LineEnd(), wanted);
    line.value.assign(found.bytes, found.length);
    if (!cursor.has_met_end()) cursor.take_byte();
    return true;
}

}  // namespace detail
}  // namespace gridhop
