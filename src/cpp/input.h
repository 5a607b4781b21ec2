// The fast and strict overloads of `in >> value`. The standard library reads every other type, and these
// too once the program has changed how `in` reads.

#pragma once
#include "streams.h"
#include "values.h"

namespace gridhop {
namespace detail {

// Takes the text back from the library, and tells whether we may read it by ourselves.
__attribute__((noinline)) inline bool get_ready_to_read() {
    settle();
    const InputBuffer& buffer = streams().from_input;
    return cursor.is_ready = input_state().good() && input_state().rdbuf() == &buffer && !buffer.has_locale;
}

template <class T>
void read_by_library(std::istream& from, T& value) {
    from >> value;
}

inline void read_by_library(std::istream& from, Line& line) { std::getline(from, line.value); }

#ifdef __SIZEOF_INT128__
inline void read_by_library(std::istream& from, Huge&) { from.setstate(std::ios::failbit); }
inline void read_by_library(std::istream& from, UnsignedHuge&) { from.setstate(std::ios::failbit); }
#endif

// Leaves a failed read for the program to test.
__attribute__((cold)) inline Reader& miss(const char* wanted) {
    cursor.untested = wanted;
    cursor.is_tested = input_state().exceptions() & std::ios::failbit;
    cursor.drop_batch();
    output.hold();
    // An exception that nobody catches would lose the output.
    if (cursor.is_tested) output.flush();
    return streams().spent;
}

// Sets the state as cin would after a read that met the end of the input.
__attribute__((cold)) inline Reader& meet_end(const char* wanted, bool is_taken) {
    cursor.give_back();
    Reader& next = is_taken ? streams().reader : miss(wanted);
    streams().reader.setstate(is_taken ? std::ios::eofbit : std::ios::eofbit | std::ios::failbit);
    return next;
}

template <class T>
__attribute__((noinline)) Reader& read(Reader& from, const char* wanted, T& value) {
    if (__builtin_expect(!cursor.is_ready || !has_usual_format(input_state()), false)) {
        if (&from == &streams().spent) return from;
        if (!get_ready_to_read() || !has_usual_format(input_state())) {
            if (from.exceptions()) output.flush();
            read_by_library(from, value);
            return input_state().fail() ? miss(wanted) : from;
        }
    }
    const bool is_taken = take(wanted, value);
    if (text.has_ended && text.at == text.end) return meet_end(wanted, is_taken);
    return cursor.give_back(), from;
}

// At the end of the input a variable keeps its value, as with cin, though it may have none yet.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
template <class T>
GRIDHOP_INLINE Reader& read_integer(Reader* from, const char* wanted, T& value) {
    const Long* next = Next<void>::value;
    if (__builtin_expect(holds<T>(*next), true) && has_usual_format(input_state())) {
        value = static_cast<T>(*next++);
    } else {
        // A copy goes to the call, so that the program's variable may stay in a register.
        T copy = value;
        from = &read(*from, wanted, copy);
        value = copy;
        next = Next<void>::value;
    }
    // Both ways end in this store, which lets the caller's loop keep the place in a register too.
    Next<void>::value = next;
    return *from;
}
#pragma GCC diagnostic pop

// The reader, by a conversion. Any operator of the program's own is a better match.
struct LastResort {
    LastResort(Reader& from) : reader(from) {}
    Reader& reader;
};

}  // namespace detail

#define GRIDHOP_READ(Wanted, call)                                                                       \
    template <class T>                                                                                   \
    GRIDHOP_OPERATOR typename detail::Only<T, Wanted, Reader>::Type operator>>(Reader& from, T& value) { \
        return call;                                                                                     \
    }
#define GRIDHOP_READ_INTEGER(Wanted, name) GRIDHOP_READ(Wanted, detail::read_integer(&from, name, value))

GRIDHOP_EACH_INTEGER(GRIDHOP_READ_INTEGER)
GRIDHOP_READ(float, detail::read(from, "float", value))
GRIDHOP_READ(double, detail::read(from, "double", value))
GRIDHOP_READ(long double, detail::read(from, "long double", value))
GRIDHOP_READ(char, detail::read(from, "char", value))
GRIDHOP_READ(std::string, detail::read(from, "a string", value))
GRIDHOP_READ(signed char, ((void)value, detail::refuse_small_integer<T>(), from))
GRIDHOP_READ(unsigned char, ((void)value, detail::refuse_small_integer<T>(), from))

#ifdef __SIZEOF_INT128__
inline Reader& operator>>(detail::LastResort from, detail::Huge& value) {
    return detail::read_integer(&from.reader, "__int128", value);
}

inline Reader& operator>>(detail::LastResort from, detail::UnsignedHuge& value) {
    return detail::read_integer(&from.reader, "unsigned __int128", value);
}
#endif

template <std::size_t SIZE>
Reader& operator>>(Reader& from, char (&value)[SIZE]) {
    return detail::read(from, "a string", value);
}

// After `std::ws`, the reads stay fast and strict.
inline Reader& operator>>(Reader& from, std::istream& (*manipulator)(std::istream&)) {
    return manipulator(from), from;
}

inline Reader& getline(Reader& from, std::string& value) {
    detail::Line line = {value};
    // Right after the input's last value, the rest is empty. That is no fault, but tests false, as with cin.
    if (&from != &in || detail::input_state().rdstate() != std::ios::eofbit ||
        !detail::cursor.end_last_line())
        return detail::read(from, "a line", line);
    value.clear();
    detail::cursor.untested = 0;
    return from.setstate(std::ios::failbit), from;
}

}  // namespace gridhop
