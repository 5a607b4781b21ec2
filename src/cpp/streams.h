// `in` is a std::istream and `out` a std::ostream. Unlike with cin, a failed read that the program
// does not test stops it with status 1, at its next read, print or exit.

#pragma once
#include <istream>
#include <new>
#include <ostream>

#include "buffers.h"

// Forcing an operator inline fails in a function that is compiled for another CPU. `gridhop bundle` defines
// the macro for a program that names none.
#ifdef GRIDHOP_ONE_CPU
#define GRIDHOP_OPERATOR GRIDHOP_INLINE
#else
#define GRIDHOP_OPERATOR inline
#endif

namespace gridhop {

class Writer : public std::ostream {
  public:
    explicit Writer(std::streambuf* buffer) : std::ostream(buffer) {}

    // The fast paths look at the buffer and the state again only after these calls.
    std::streambuf* rdbuf(std::streambuf* buffer) {
        return detail::output.hold(), std::ostream::rdbuf(buffer);
    }
    void setstate(iostate state) { detail::output.hold(), std::ostream::setstate(state); }
    using std::ostream::rdbuf;
};

// Each way to test the state is hidden by one that notes the test.
class Reader : public std::istream {
  public:
    explicit Reader(std::streambuf* buffer) : std::istream(buffer) {}

    iostate rdstate() const;
    bool good() const { return !rdstate(); }
    bool eof() const { return rdstate() & eofbit; }
    bool bad() const { return rdstate() & badbit; }
    bool fail() const { return rdstate() & (failbit | badbit); }
    bool operator!() const { return fail(); }
    operator void*() const { return fail() ? 0 : const_cast<Reader*>(this); }
#if __cplusplus >= 201103L
    explicit operator bool() const { return !fail(); }
#endif

    // As for the writer.
    std::streambuf* rdbuf(std::streambuf* buffer) {
        return detail::cursor.drop_batch(), std::istream::rdbuf(buffer);
    }
    void setstate(iostate state) { detail::cursor.drop_batch(), std::istream::setstate(state); }
    using std::istream::rdbuf;

    // Whether only blanks are left.
    bool at_end();

    // As with cin, `out` is flushed before a wait for input, until that is turned off with null. A real
    // tie would flush it at every read.
    Writer* tie(std::ostream* writer);
    using std::istream::tie;
};

namespace detail {

inline void settle();

struct Streams {
    Streams() : to_output(settle), writer(&to_output), reader(&from_input), spent(&from_input) {
        spent.setstate(std::ios::eofbit | std::ios::failbit);
    }

    OutputBuffer to_output;
    InputBuffer from_input;
    Writer writer;
    // A read that meets the end returns `spent`. So in `in >> a >> b`, the read of `b` is not the next
    // read of `in`, and the program has its chance to test.
    Reader reader, spent;
};

// The streams have a fixed address, and are never destroyed, since a destructor of the program may print.
struct Home {
    char bytes[sizeof(Streams)] __attribute__((aligned(16)));
    bool is_built;
};

// An expression, and no call, so that `in` and `out` are constants to the compiler.
#define GRIDHOP_STREAMS \
    (*static_cast<detail::Streams*>(static_cast<void*>(&detail::Single<detail::Home>::instance)))

GRIDHOP_INLINE Streams& streams() { return GRIDHOP_STREAMS; }

// Each file that includes the header has one, ahead of its own variables.
static struct Builder {
    Builder() {
        Home& home = Single<Home>::instance;
        if (!home.is_built) new (home.bytes) Streams;
        home.is_built = true;
    }
} builder;

// The state of `in`, without counting as a test.
GRIDHOP_INLINE std::ios& input_state() { return streams().reader; }

// Takes the text back from the library, and stops the program if a read has failed untested. No test of
// a plain std::istream can be seen, so the end of the input is no fault there: loops end that way.
inline void settle() {
    streams().from_input.take_back();
    if (!input_state().fail() || cursor.is_tested || (input_state().eof() && !cursor.untested)) return;
    cursor.is_tested = true;
    cursor.fail(cursor.untested ? cursor.untested : "a value",
                input_state().eof() ? "the input has ended" : "the standard library could not read one");
}

// It runs after the program's own destructors.
__attribute__((destructor)) static void finish() { settle(), output.flush(); }

// Whether a stream has the format that the fast paths hold for. A program can change it without our
// knowledge, so each value must test it, which costs a tenth of the time. `gridhop bundle` defines the
// macro for a program that names nothing which could.
GRIDHOP_INLINE bool has_usual_format(const std::ios& stream) {
#ifdef GRIDHOP_USUAL_FORMAT
    return (void)stream, true;
#else
    const std::ios::fmtflags usual = std::ios::dec | std::ios::skipws;
    return __builtin_expect((stream.flags() & ~std::ios::fixed) == usual, true) &&
           __builtin_expect(!stream.width(), true);
#endif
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

static Reader& in = GRIDHOP_STREAMS.reader;
static Writer& out = GRIDHOP_STREAMS.writer;

inline std::ios::iostate Reader::rdstate() const {
    const iostate state = std::istream::rdstate();
    if (state & (failbit | badbit)) detail::streams().from_input.take_back(), detail::cursor.is_tested = true;
    return state;
}

inline bool Reader::at_end() {
    detail::streams().from_input.take_back();
    const bool is_at_end = detail::cursor.at_end();
    return detail::cursor.give_back(), is_at_end;
}

inline Writer* Reader::tie(std::ostream* writer) { return detail::cursor.is_untied = !writer, &gridhop::out; }

}  // namespace gridhop
