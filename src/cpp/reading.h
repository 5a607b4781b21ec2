// What both cursors need: where a token ends, a copy of its text, and how a fault is told.

#pragma once
#include "decimal.h"
#include "print.h"

namespace gridhop {
namespace detail {

// The blanks in a row that `at_end` keeps for `getline` and `ignore`.
const size_t MOST_KEPT_BLANKS = BLOCK;

// A `line` of 0 is unknown.
inline void report(unsigned long line, const char* wanted, const char* found) {
    std::fputs("gridhop: ", stderr);
    if (line > 0) std::fprintf(stderr, "line %lu: ", line);
    std::fprintf(stderr, "expected %s, but %s\n", wanted, found);
}

// Says what is wrong, and ends the program. The answers so far still go out.
__attribute__((noreturn, cold, nothrow)) inline void stop(unsigned long line, const char* wanted,
                                                          const char* found) {
    report(line, wanted, found);
    std::exit(1);
}

// Each of these is shown the bytes of a piece of text in turn, and returns whether that one is past its end.
struct TokenEnd {
    bool operator()(char byte) { return is_blank(byte); }
};

struct LineEnd {
    bool operator()(char byte) { return byte == '\n' || byte == '\r'; }
};

// A number ends at a blank, or at punctuation that is no part of it.
template <bool IS_FLOAT>
struct NumberEnd {
    bool has_begun, has_point, is_after_e;

    bool operator()(char byte) {
        const bool is_letter = static_cast<unsigned>((byte | 32) - 'a') < 26;
        const bool is_mark = byte > ' ' && byte <= '~' && !is_digit(byte) && !is_letter;
        const bool is_in_float = byte == '.' ? !has_point : is_after_e && (byte == '-' || byte == '+');
        const bool is_past = is_mark ? has_begun && !(IS_FLOAT && is_in_float) : is_blank(byte);
        has_begun = true;
        has_point |= byte == '.';
        is_after_e = (byte | 32) == 'e';
        return is_past;
    }
};

// Text that grows as far as a token or a line needs.
class Copy {
  public:
    // Returns space for so many bytes, which keeps those that it held. A `Decimal` may look past them.
    char* reserve(size_t length) {
        if (length + DECIMAL_BYTES > capacity) {
            capacity = 2 * length + DECIMAL_BYTES;
            bytes = static_cast<char*>(std::realloc(bytes, capacity));
            if (!bytes) stop(0, "a token", "there is no memory for it");
        }
        return bytes;
    }

    // Puts `more` after the first `kept` bytes, and then a blank and a zero, which end any number and string.
    Span add(Span more, size_t kept) {
        const bool is_in_place = more.bytes == bytes;
        const Span whole = {reserve(kept + more.length), kept + more.length};
        if (!is_in_place && more.length > 0) std::memcpy(bytes + kept, more.bytes, more.length);
        std::memcpy(bytes + whole.length, " ", 2);
        return whole;
    }

  private:
    char* bytes;
    size_t capacity;
};

static Copy& spare_text = Single<Copy>::instance;

// What is known of `in` between two calls.
struct Reading {
    // What the last failed read of ours wanted, and whether the program has tested for a failure since.
    const char* missed;
    bool is_tested, is_reported;
    unsigned misses_in_a_row;
    // Whether no text is on loan to the standard library, and the locale is the usual one.
    bool is_ready;
    // The type of a number that has ended at punctuation, and the start of its text.
    const char* cut_type;
    char shown[41];
    size_t shown_length;
};

static Reading& reading = Single<Reading>::instance;

}  // namespace detail
}  // namespace gridhop
