// Manipulators such as `std::fixed` and `std::setw` act on a real stream. While it has no more than
// `fixed` and a precision, we print by ourselves; else that stream does, and so as cout would.

#pragma once
#include <iomanip>
#include <ostream>

#include "floats.h"

namespace gridhop {
namespace detail {

// Something to print.
struct Item {
    enum Kind { AS_BOOL, AS_SHORT, AS_INT, AS_LONG, AS_UNSIGNED, AS_FLOAT, AS_FIXED, AS_TEXT } kind;
    // The integer, the digits of AS_FIXED, or the length of the text.
    Long number;
    long double real;
    const char* bytes;
};

struct Style {
    // Null unless the stream must print. Through a pointer, so that only a program with a manipulator
    // loads the C++ library.
    void (*print)(const Item&);
    bool is_fixed;
    int precision_past_six;
};

static Style& style = Single<Style>::instance;

// It keeps no text back, so the stream and the writer may take turns.
class Relay : public std::streambuf {
    std::streamsize xsputn(const char* bytes, std::streamsize count) {
        return output.put(bytes, static_cast<size_t>(count)), count;
    }

    int overflow(int byte) {
        const char copy = static_cast<char>(byte);
        return output.put(&copy, byte != EOF), 0;
    }

    int sync() { return output.flush(), 0; }
};

// A type of the global namespace. As a template's argument, it has the compiler look there for the
// program's operators, though they come after this header.
typedef std::FILE Global;

template <class>
struct Formatter : std::ostream {
    Formatter() : std::ostream(new Relay) {}
};

// It is never destroyed, since a destructor of the program may print.
inline Formatter<Global>& stream() {
    static Formatter<Global>* const only = new Formatter<Global>;
    return *only;
}

inline void print_by_stream(const Item& item);

// Takes over the stream's state.
inline void follow_stream() {
    const std::ios::fmtflags flags = stream().flags();
    const bool is_plain =
        (flags & ~std::ios::fixed) == (std::ios::dec | std::ios::skipws) && stream().width() == 0;
    style.print = is_plain ? 0 : print_by_stream;
    output.set_ready(is_plain);
    style.is_fixed = (flags & std::ios::fixed) != 0;
    style.precision_past_six = static_cast<int>(stream().precision()) - 6;
}

inline void print_by_stream(const Item& item) {
    std::ostream& to = stream();
    const std::ios::fmtflags flags = to.flags();
    const std::streamsize precision = to.precision();
    switch (item.kind) {
        case Item::AS_BOOL:
            to << (item.number != 0);
            break;
        case Item::AS_SHORT:
            to << static_cast<short>(item.number);
            break;
        case Item::AS_INT:
            to << static_cast<int>(item.number);
            break;
        case Item::AS_LONG:
            to << item.number;
            break;
        case Item::AS_UNSIGNED:
            to << static_cast<Unsigned>(item.number);
            break;
        // A hexadecimal float depends on the type, which `number` tells.
        case Item::AS_FLOAT:
            item.number ? to << item.real : to << static_cast<double>(item.real);
            break;
        case Item::AS_FIXED:
            to << std::fixed << std::setprecision(static_cast<int>(item.number)) << item.real;
            break;
        case Item::AS_TEXT:
            to << std::string(item.bytes, static_cast<size_t>(item.number));
    }
    to.flags(flags);
    to.precision(precision);
    follow_stream();
}

// Whether a byte or a number may go straight to `output.next`, and not to the stream.
GRIDHOP_INLINE bool is_direct() {
    if (__builtin_expect(output.is_ready(), true)) return true;
    output.set_ready(!style.print);
    return !style.print;
}

__attribute__((noinline, cold)) inline void put_styled(Item::Kind kind, Long number, long double real = 0,
                                                       const char* bytes = 0) {
    const Item item = {kind, number, real, bytes};
    style.print(item);
}

}  // namespace detail
}  // namespace gridhop
