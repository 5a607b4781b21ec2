// `in >> value` and `out << value`. A token that is not of its type ends the program with status 1.

#include <cfloat>
#include <limits>
#include <ostream>
#include <string>

namespace gridhop {
namespace detail {

template <class T>
GRIDHOP_INLINE bool holds(Long value) {
    if (!std::numeric_limits<T>::is_signed && value < 0) return false;
    return sizeof(T) < sizeof(Long) ? static_cast<Long>(static_cast<T>(value)) == value : value != OTHER;
}

template <class T>
__attribute__((noinline)) T other_integer(const char* wanted) {
    cursor.reach_token(wanted);
    if (holds<T>(*Next<void>::value)) return static_cast<T>(*Next<void>::value++);
    const Span token = cursor.token(wanted);
    const bool is_negative = *token.bytes == '-' && std::numeric_limits<T>::is_signed;
    const Unsigned most = static_cast<Unsigned>((std::numeric_limits<T>::max)()) + is_negative;
    size_t at = is_negative || (*token.bytes == '+');
    Unsigned magnitude = 0;
    do {
        if (at == token.length || !is_digit(token.bytes[at])) cursor.fail(wanted, token);
        const Unsigned digit = static_cast<Unsigned>(token.bytes[at] - '0');
        if (magnitude > most / 10 || (magnitude == most / 10 && digit > most % 10)) cursor.fail(wanted, token);
        magnitude = 10 * magnitude + digit;
    } while (++at < token.length);
    return static_cast<T>(is_negative ? 0 - magnitude : magnitude);
}

template <class T>
GRIDHOP_INLINE T integer(const char* wanted) {
    const Long* next = Next<void>::value;
    T value = static_cast<T>(*next);
    if (__builtin_expect(holds<T>(*next), true)) ++next;
    else value = other_integer<T>(wanted), next = Next<void>::value;
    // Both ways end in this store, which lets the caller's loop keep the place in a register.
    Next<void>::value = next;
    return value;
}

template <class T>
T floating(const char* wanted, T (*parse)(const char*, char**)) {
    const Span token = cursor.spill(cursor.token(wanted), 0);
    char* end;
    const T value = parse(token.bytes, &end), most = (std::numeric_limits<T>::max)();
    // Digits that make an infinity are a number outside the type.
    const bool overflowed = (value > most || value < -most) && std::strpbrk(token.bytes, "0123456789");
    if (end != token.bytes + token.length || overflowed || std::strpbrk(token.bytes, "xX(\v\f")) cursor.fail(wanted, token);
    return value;
}

// With no branch on the number's length. It is below 10^8.
GRIDHOP_INLINE char* print_first_eight(char* at, unsigned number) {
    const unsigned upper = number / 10000, lower = number % 10000;
    const size_t is_short = 0 - static_cast<size_t>(upper == 0);
    at = print_four(at, upper, leading_zeros(upper) - is_short);
    return print_four(at, lower, leading_zeros(lower) & is_short);
}

GRIDHOP_INLINE char* print_eight(char* at, unsigned number) {
    return print_four(print_four(at, number / 10000, 0), number % 10000, 0);
}

GRIDHOP_INLINE void put_integer(Writer& writer, bool is_negative, Unsigned magnitude) {
    const unsigned E8 = 100000000;
    char* at = writer.reserve(21);
    *at = '-';
    at += is_negative;
    if (magnitude < E8) return writer.finish(print_first_eight(at, static_cast<unsigned>(magnitude)));
    const Unsigned upper = magnitude / E8;
    if (upper < E8) {
        at = print_first_eight(at, static_cast<unsigned>(upper));
    } else {
        const unsigned top = static_cast<unsigned>(upper / E8);
        at = print_eight(print_four(at, top, leading_zeros(top)), static_cast<unsigned>(upper % E8));
    }
    writer.finish(print_eight(at, static_cast<unsigned>(magnitude % E8)));
}

inline Writer& put_text(Writer& writer, const char* bytes, size_t length) {
    for (size_t part; length > 0; bytes += part, length -= part) {
        part = smaller(length, BLOCK);
        writer.finish(static_cast<char*>(std::memcpy(writer.reserve(part), bytes, part)) + part);
    }
    return writer;
}

// It runs after the program's own destructors, and needs no C++ library.
__attribute__((destructor)) static void flush_at_exit() { out.flush(); }

}  // namespace detail

// A float with so many digits after its point, up to 1,000: `fixed(0.5, 3)` prints 0.500.
struct Fixed {
    long double value;
    int digits;
};

inline Fixed fixed(long double value, int digits) {
    const Fixed made = {value, digits};
    return made;
}

#define GRIDHOP_INTEGER(Type, name)                                                                      \
    GRIDHOP_INLINE Reader& operator>>(Reader& reader, Type& value) {                                     \
        value = detail::integer<Type>(name);                                                             \
        return reader;                                                                                   \
    }                                                                                                    \
    GRIDHOP_INLINE Writer& operator<<(Writer& writer, Type value) {                                      \
        const detail::Unsigned bits = static_cast<detail::Unsigned>(value);                              \
        const detail::Unsigned sign = std::numeric_limits<Type>::is_signed ? bits >> 63 : 0;             \
        detail::put_integer(writer, sign != 0, (bits ^ (0 - sign)) + sign);                              \
        return writer;                                                                                   \
    }

// Unlike cin and cout, these take `signed char` and `unsigned char` for numbers.
GRIDHOP_INTEGER(bool, "bool")
GRIDHOP_INTEGER(signed char, "signed char")
GRIDHOP_INTEGER(unsigned char, "unsigned char")
GRIDHOP_INTEGER(short, "short")
GRIDHOP_INTEGER(unsigned short, "unsigned short")
GRIDHOP_INTEGER(int, "int")
GRIDHOP_INTEGER(unsigned, "unsigned int")
GRIDHOP_INTEGER(long, "long")
GRIDHOP_INTEGER(unsigned long, "unsigned long")
GRIDHOP_INTEGER(detail::Long, "long long")
GRIDHOP_INTEGER(detail::Unsigned, "unsigned long long")

inline Reader& operator>>(Reader& reader, float& value) { return value = detail::floating<float>("float", ::strtof), reader; }
inline Reader& operator>>(Reader& reader, double& value) { return value = detail::floating<double>("double", ::strtod), reader; }
inline Reader& operator>>(Reader& reader, long double& value) { return value = detail::floating<long double>("long double", ::strtold), reader; }

// The next byte that is no blank, as with cin.
inline Reader& operator>>(Reader& reader, char& value) { return value = detail::cursor.character(), reader; }

inline Reader& operator>>(Reader& reader, std::string& value) {
    const detail::Span token = detail::cursor.token("a string");
    return value.assign(token.bytes, token.length), reader;
}

template <std::size_t SIZE>
Reader& operator>>(Reader& reader, char (&value)[SIZE]) {
    const detail::Span token = detail::cursor.token("a string");
    if (token.length >= SIZE) detail::cursor.fail("a string that fits its char array", token);
    std::memcpy(value, token.bytes, token.length);
    return value[token.length] = 0, reader;
}

// The rest of the line, without its end.
inline Reader& getline(Reader& reader, std::string& value) {
    const detail::Span line = detail::cursor.line();
    return value.assign(line.bytes, line.length), reader;
}

GRIDHOP_INLINE Writer& operator<<(Writer& writer, char byte) {
    char* const at = writer.reserve(1);
    *at = byte;
    return writer.finish(at + 1), writer;
}

inline Writer& operator<<(Writer& writer, const char* text) { return detail::put_text(writer, text, std::strlen(text)); }
inline Writer& operator<<(Writer& writer, const std::string& text) { return detail::put_text(writer, text.data(), text.size()); }

// Six significant digits, as with cout.
inline Writer& operator<<(Writer& writer, long double value) {
    char* const at = writer.reserve(32);
    return writer.finish(at + ::snprintf(at, 32, "%Lg", value)), writer;
}

inline Writer& operator<<(Writer& writer, double value) { return writer << static_cast<long double>(value); }

inline Writer& operator<<(Writer& writer, const Fixed& fixed) {
    const std::size_t LONGEST = LDBL_MAX_10_EXP + 1008;
    char* const at = writer.reserve(LONGEST);
    return writer.finish(at + ::snprintf(at, LONGEST, "%.*Lf", detail::smaller(fixed.digits, 1000), fixed.value)), writer;
}

// `std::endl` and `std::flush`.
inline Writer& operator<<(Writer& writer, std::ostream& (*manipulator)(std::ostream&)) {
    std::ostream& (*const end_of_line)(std::ostream&) = std::endl;
    if (manipulator == end_of_line) writer << '\n';
    return writer.flush(), writer;
}

}  // namespace gridhop
