// The fast and strict overloads of `in >> value`. The standard library reads every other type, and these
// too once the program has changed how `in` reads.

#pragma once
#include "streams.h"

namespace gridhop {
namespace detail {

GRIDHOP_INLINE bool reads_as_usual() {
    return is_as_usual(std::cin, buffers().from_input, std::ios::fmtflags());
}

// Takes the text back from the library, and returns whether we may read it by ourselves.
__attribute__((noinline)) inline bool get_ready_to_read() {
    buffers().from_input.take_back();
    return reading.is_ready = !buffers().from_input.has_locale;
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

// Leaves a failed read for the program to test. Unless it does, its next print or its exit reports it.
__attribute__((cold)) inline void note_miss(const char* wanted) {
    // No statement reads so many values, so this program may be in a loop that never ends.
    const unsigned LOOPING = 1000;
    if (++reading.misses_in_a_row == LOOPING) report_untested();
    reading.missed = wanted;
    reading.is_tested = std::cin.exceptions() & std::ios::failbit;
    output.hold();
    // An exception that nobody catches would lose the output.
    if (reading.is_tested) output.flush();
}

// Sets the state as cin would after a read that met the end of the input.
__attribute__((cold)) inline void meet_end(const char* wanted, bool is_taken) {
    if (!is_taken) note_miss(wanted);
    std::cin.setstate(is_taken ? std::ios::eofbit : std::ios::eofbit | std::ios::failbit);
}

inline bool is_one_character(const char*) { return true; }
inline bool is_one_character(const void*) { return false; }

template <class T>
__attribute__((noinline)) void read(const char* wanted, T& value) {
    if (!reads_as_usual() || std::cin.width() || !(reading.is_ready || get_ready_to_read())) {
        if (std::cin.exceptions()) output.flush();
        reading.cut_type = 0;
        read_by_library(std::cin, value);
        if (std::cin.fail()) note_miss(wanted);
        return;
    }
    if (reading.cut_type) {
        if (is_one_character(&value)) reading.cut_type = 0;
        check_end_of_number();
    }
    const bool is_taken = take(wanted, value);
    if (cursor.has_met_end()) meet_end(wanted, is_taken);
}

#ifdef GRIDHOP_PRIVATE_INPUT
// At the end of the input a variable keeps its value, as with cin, though it may have none yet.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
template <class T>
GRIDHOP_INLINE void read_integer(const char* wanted, T& value) {
    const Long* next = Next<void>::value;
    if (__builtin_expect(holds<T>(*next), true) && reads_as_usual()) {
        value = static_cast<T>(*next++);
    } else {
        // A copy goes to the call, so that the program's variable may stay in a register.
        T copy = value;
        read(wanted, copy);
        value = copy;
        next = Next<void>::value;
    }
    // Both ways end in this store, which lets the caller's loop keep the place in a register too.
    Next<void>::value = next;
}
#pragma GCC diagnostic pop
#else
template <class T>
GRIDHOP_INLINE void read_integer(const char* wanted, T& value) {
    read(wanted, value);
}
#endif

// The reader, by a conversion. Any operator of the program's own is a better match.
struct LastResort {
    LastResort(Reader& from) : reader(from) {}
    Reader& reader;
};

}  // namespace detail

#define GRIDHOP_READ(Wanted, call)                                                                       \
    template <class T>                                                                                   \
    GRIDHOP_OPERATOR typename detail::Only<T, Wanted, Reader>::Type operator>>(Reader& from, T& value) { \
        return call, from;                                                                               \
    }
#define GRIDHOP_READ_INTEGER(Wanted, name) GRIDHOP_READ(Wanted, detail::read_integer(name, value))

GRIDHOP_EACH_INTEGER(GRIDHOP_READ_INTEGER)
GRIDHOP_READ(float, detail::read("float", value))
GRIDHOP_READ(double, detail::read("double", value))
GRIDHOP_READ(long double, detail::read("long double", value))
GRIDHOP_READ(char, detail::read("char", value))
GRIDHOP_READ(std::string, detail::read("a string", value))
GRIDHOP_READ(signed char, ((void)value, detail::refuse_small_integer<T>()))
GRIDHOP_READ(unsigned char, ((void)value, detail::refuse_small_integer<T>()))

#ifdef __SIZEOF_INT128__
inline Reader& operator>>(detail::LastResort from, detail::Huge& value) {
    return detail::read_integer("__int128", value), from.reader;
}

inline Reader& operator>>(detail::LastResort from, detail::UnsignedHuge& value) {
    return detail::read_integer("unsigned __int128", value), from.reader;
}
#endif

template <std::size_t SIZE>
Reader& operator>>(Reader& from, char (&value)[SIZE]) {
    return detail::read("a string", value), from;
}

// After `std::ws`, the reads stay fast and strict.
inline Reader& operator>>(Reader& from, std::istream& (*manipulator)(std::istream&)) {
    return manipulator(from), from;
}

inline Reader& getline(Reader& from, std::string& value) {
    detail::Line line = {value};
    const bool is_after_last_value = std::cin.rdstate() == std::ios::eofbit;
    detail::read("a line", line);
    // The input only lacks its last line end, which is not worth a report.
    if (is_after_last_value) detail::reading.is_tested = true;
    return from;
}

}  // namespace gridhop
