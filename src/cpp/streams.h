// `in` is std::cin itself, and `out` is std::cout, each under a type that has our fast operators. So their
// order, format, state and buffer are the same by whichever name the program reaches them.

#pragma once
#include <iostream>
#include <new>

#include "buffers.h"
#include "values.h"

#ifdef __GLIBCXX__
#include <ext/stdio_sync_filebuf.h>
#endif

// Forcing an operator inline fails in a function that is compiled for another CPU. `gridhop bundle` defines
// the macro for a program that names none.
#ifdef GRIDHOP_ONE_CPU
#define GRIDHOP_OPERATOR GRIDHOP_INLINE
#else
#define GRIDHOP_OPERATOR inline
#endif

namespace gridhop {

// Neither class adds any data, so each fits the place of the stream that it replaces.
class Writer : public std::ostream {
  public:
    explicit Writer(std::streambuf* buffer) : std::ostream(buffer) {}
};

// Each way to test the state is hidden by one that notes the test.
class Reader : public std::istream {
  public:
    explicit Reader(std::streambuf* buffer) : std::istream(buffer) {}

    iostate rdstate() const {
        const iostate state = std::cin.rdstate();
        if (state & (failbit | badbit)) detail::reading.is_tested = true, detail::reading.misses_in_a_row = 0;
        return state;
    }
    bool good() const { return !rdstate(); }
    bool eof() const { return rdstate() & eofbit; }
    bool bad() const { return rdstate() & badbit; }
    bool fail() const { return rdstate() & (failbit | badbit); }
    bool operator!() const { return fail(); }
    operator void*() const { return fail() ? 0 : const_cast<Reader*>(this); }
#if __cplusplus >= 201103L
    explicit operator bool() const { return !fail(); }
#endif

    // Returns whether only blanks are left.
    bool at_end();
};

namespace detail {

struct Buffers {
    InputBuffer from_input;
    OutputBuffer to_output;
};

// The buffers have a fixed address, and are never destroyed, since a destructor of the program may print.
struct Home {
    char bytes[sizeof(Buffers)] __attribute__((aligned(16)));
    bool is_built;
};

GRIDHOP_INLINE Buffers& buffers() {
    return *static_cast<Buffers*>(static_cast<void*>(&Single<Home>::instance));
}

// Makes `stream` anew in its place, as an `Ours` on `buffer`, with the format that it had.
template <class Ours, class Standard>
void replace(Standard& stream, std::streambuf* buffer) {
    typedef char Fits[sizeof(Ours) == sizeof(Standard) ? 1 : -1];
    (void)sizeof(Fits);
    Standard before(0);
    before.copyfmt(stream);
    (new (static_cast<void*>(&stream)) Ours(buffer))->copyfmt(before);
}

// Says once, on standard error, that a read has failed, unless the program was seen to test for that. No
// test through a plain std::istream can be seen, so the program goes on. Loops end that way, so an end that
// the standard library meets is not reported.
inline void report_untested() {
    const bool has_ended = std::cin.eof();
    if (!std::cin.fail() || reading.is_tested || reading.is_reported || (has_ended && !reading.missed))
        return;
    if (std::cin.rdbuf() != &buffers().from_input) return;
    reading.is_reported = true;
    buffers().from_input.take_back();
    report(cursor.line(), reading.missed ? reading.missed : "a value",
           has_ended ? "the input has ended" : "the standard library could not read one");
}

// Each file that includes the header has one. It is made before the program's variables, and so destroyed
// after them.
static struct Lifetime {
    Lifetime() {
        Home& home = Single<Home>::instance;
        if (home.is_built) return;
        home.is_built = true;
        new (home.bytes) Buffers;
        // This works once only, so the program's own call cannot replace our buffers.
        std::ios::sync_with_stdio(false);
        std::cout.flush();
        replace<Reader>(std::cin, &buffers().from_input);
        replace<Writer>(std::cout, &buffers().to_output);
#ifdef GRIDHOP_PRIVATE_OUTPUT
        // A second buffer would cut each of our blocks into two writes.
        std::setvbuf(stdout, 0, _IONBF, 0);
#endif
        // A tie would flush at every read. The cursor flushes before it waits.
        std::cin.tie(0);
#if defined(__GLIBCXX__) && defined(_GLIBCXX_USE_WCHAR_T)
        // That call has given the wide streams buffers of their own.
        std::wcin.rdbuf(new __gnu_cxx::stdio_sync_filebuf<wchar_t>(stdin));
        std::wcout.rdbuf(new __gnu_cxx::stdio_sync_filebuf<wchar_t>(stdout));
#endif
    }

    ~Lifetime() {
        buffers().to_output.is_late = true;
        output.hold();
        output.flush();
        buffers().from_input.take_back();
        check_end_of_number();
        report_untested();
    }

    std::ios::Init standard_streams;
}
#if defined(__APPLE__) && !defined(__clang__)
lifetime;
#else
lifetime __attribute__((init_priority(101)));
#endif

// Returns whether `stream` is good, is on `buffer`, and has the format that the fast paths hold for, apart
// from the `ignored` flags. A program can change each of those unseen, so every value tests them.
GRIDHOP_INLINE bool is_as_usual(const std::ios& stream, const Buffer& buffer, std::ios::fmtflags ignored) {
    return __builtin_expect((stream.flags() & ~ignored) == (std::ios::dec | std::ios::skipws), true) &&
           __builtin_expect(stream.good(), true) && __builtin_expect(stream.rdbuf() == &buffer, true);
}

// `Type` exists only where T is `Wanted`. An overload that needs it takes no conversions, and so does
// not compete with an operator of the program's own.
template <class T, class Wanted, class Result>
struct Only {};

template <class T, class Result>
struct Only<T, T, Result> {
    typedef Result& Type;
};

// To cin and cout these are characters, though most programs that have them mean numbers.
template <class T>
void refuse_small_integer() {
#if __cplusplus >= 201103L
    static_assert(sizeof(T) == 0, "signed and unsigned char are neither read nor printed: use char or int");
#else
    Single<T>::use_char_or_int();
#endif
}

}  // namespace detail

static Reader& in = *static_cast<Reader*>(static_cast<void*>(&std::cin));
static Writer& out = *static_cast<Writer*>(static_cast<void*>(&std::cout));

inline bool Reader::at_end() {
    if (rdbuf() != &detail::buffers().from_input) return (*this >> std::ws).eof();
    detail::buffers().from_input.take_back();
    return detail::cursor.at_end();
}

}  // namespace gridhop
