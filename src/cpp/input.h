// `in >> value`. A token that is not of its type ends the program with status 1, and so does the end
// of the input, unless the same expression tests for it.

#pragma once
#include <istream>
#include <limits>
#include <string>

#include "cursor.h"
#include "output.h"

namespace gridhop {

class Reader : public detail::Stream {
  public:
    // Whether only blanks are left.
    bool at_end() { return detail::cursor.at_end(); }

    // Null once a read has met the end.
    operator const void*() const {
        detail::cursor.untested = 0;
        return detail::cursor.has_missed ? 0 : this;
    }

    // Passes so many bytes, or up to and with `last`. Any line end counts as one '\n'.
    Reader& ignore(std::streamsize count = 1, int last = EOF) {
        while (count-- > 0 && detail::cursor.reach_line()) {
            const char byte = *detail::text.at;
            detail::cursor.pass(detail::text.at + 1);
            if (static_cast<unsigned char>(byte == '\r' ? '\n' : byte) == last) break;
        }
        return *this;
    }

    // As with cin, `out` is flushed before a wait for input, until that is turned off with null.
    Writer* tie(const Writer* writer) {
        detail::cursor.is_untied = !writer;
        return &out;
    }
};

static Reader& in = detail::Single<Reader>::instance;

namespace detail {

// The reader, as the operand of one read. It is a temporary, and so lives until the whole expression
// has had its chance to test the reader.
class Attempt {
  public:
    GRIDHOP_INLINE Attempt(Reader&) : has_missed(false) {}

    GRIDHOP_INLINE ~Attempt() {
        if (__builtin_expect(has_missed, false) && cursor.untested)
            cursor.fail(cursor.untested, "the input has ended");
    }

    GRIDHOP_INLINE Reader& miss(const char* wanted) const {
        has_missed = cursor.has_missed = true;
        if (!cursor.untested) cursor.untested = wanted;
        return in;
    }

    // The variable keeps its value. The compiler is not told so, lest it warn that there may be none.
    GRIDHOP_INLINE Reader& miss(const char* wanted, void* variable) const {
        __asm__ __volatile__("" : : "r"(variable) : "memory");
        return miss(wanted);
    }

  private:
    mutable bool has_missed;
};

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

// For a token that the batch has no value for. Tells whether there was one. Were it thought to
// throw, each `Attempt` would make the program load the C++ library.
template <class T>
__attribute__((noinline, nothrow)) bool other_integer(const char* wanted, T& value) {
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

// At the end of the input a variable keeps its value, as with cin, though it may have none yet.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
template <class T>
GRIDHOP_INLINE Reader& take_integer(const Attempt& attempt, const char* wanted, T& value) {
    const Long* next = Next<void>::value;
    if (__builtin_expect(holds<T>(*next), true)) {
        value = static_cast<T>(*next++);
    } else {
        // A copy goes to the call, so that the program's variable may stay in a register.
        T copy = value;
        if (!other_integer(wanted, copy)) attempt.miss(wanted);
        value = copy;
        next = Next<void>::value;
    }
    // Both ways end in this store, which lets the caller's loop keep the place in a register too.
    Next<void>::value = next;
    return in;
}
#pragma GCC diagnostic pop

// If the type holds both the digits and the power of ten, their quotient is rounded once, and so
// rightly. The x87 would round twice, and a long double has too many forms.
template <class T>
GRIDHOP_INLINE bool is_exact(const Decimal& decimal) {
    const Unsigned odd_factor = power_of_ten(decimal.places) >> decimal.places;
    return __FLT_EVAL_METHOD__ == 0 && sizeof(T) <= sizeof(double) &&
           (decimal.digits | odd_factor) >> smaller(std::numeric_limits<T>::digits + 0, 63) == 0;
}

template <class T>
__attribute__((nothrow)) bool any_float(const char* wanted, T& value, T (*parse)(const char*, char**)) {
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

}  // namespace detail

#define GRIDHOP_READ_INTEGER(Type, name)                                             \
    GRIDHOP_INLINE Reader& operator>>(const detail::Attempt& attempt, Type& value) { \
        return detail::take_integer(attempt, name, value);                           \
    }
GRIDHOP_EACH_INTEGER(GRIDHOP_READ_INTEGER)
#ifdef __SIZEOF_INT128__
GRIDHOP_READ_INTEGER(detail::Huge, "__int128")
GRIDHOP_READ_INTEGER(detail::UnsignedHuge, "unsigned __int128")
#endif

#define GRIDHOP_READ_FLOAT(Type, parse)                                                         \
    GRIDHOP_INLINE Reader& operator>>(const detail::Attempt& attempt, Type& value) {            \
        return detail::any_float<Type>(#Type, value, parse) ? in : attempt.miss(#Type, &value); \
    }
GRIDHOP_READ_FLOAT(float, ::strtof)
GRIDHOP_READ_FLOAT(double, ::strtod)
GRIDHOP_READ_FLOAT(long double, ::strtold)

// The next byte that is no blank, as with cin.
inline Reader& operator>>(const detail::Attempt& attempt, char& value) {
    if (!detail::cursor.reach_byte("char")) return attempt.miss("char", &value);
    value = *detail::text.at;
    return detail::cursor.pass(detail::text.at + 1), in;
}

inline Reader& operator>>(const detail::Attempt& attempt, std::string& value) {
    if (!detail::cursor.reach_byte("a string")) return attempt.miss("a string");
    const detail::Span token = detail::cursor.token("a string");
    return value.assign(token.bytes, token.length), in;
}

template <std::size_t SIZE>
Reader& operator>>(const detail::Attempt& attempt, char (&value)[SIZE]) {
    if (!detail::cursor.reach_byte("a string")) return attempt.miss("a string");
    const detail::Span token = detail::cursor.token("a string");
    if (token.length >= SIZE) detail::cursor.fail("a string that fits its char array", token);
    std::memcpy(value, token.bytes, token.length);
    return value[token.length] = 0, in;
}

inline Reader& operator>>(Reader&, std::istream& (*manipulator)(std::istream&)) {
    std::istream& (*const skip_blanks)(std::istream&) = std::ws;
    if (manipulator != skip_blanks) detail::cursor.fail("std::ws", "the program has another manipulator");
    return detail::cursor.reach_byte("blanks"), in;
}

// The rest of the line, without its end.
inline Reader& getline(const detail::Attempt& attempt, std::string& value) {
    if (detail::cursor.reach_line()) {
        const detail::Span line = detail::cursor.line();
        return value.assign(line.bytes, line.length), in;
    }
    value.clear();
    // Right after the input's last value, the rest is empty. That is no fault, but tests false, as with cin.
    if (!detail::cursor.end_last_line()) return attempt.miss("a line");
    return detail::cursor.has_missed = true, in;
}

}  // namespace gridhop
