// The stream buffers behind `in` and `out`. The standard library reaches our text through them, and so
// does all that we have no fast path for.

#pragma once
#include <streambuf>

#include "cursor.h"

namespace gridhop {
namespace detail {

// `settle`, which is defined with the streams.
typedef void (*Settle)();

// The cursor owns the text, and the buffer's own area is empty. So any call of the library comes to
// `underflow`, which lends it some text. Whoever next needs the cursor calls `take_back` first.
class InputBuffer : public std::streambuf {
  public:
    InputBuffer() : has_locale(false), line_end('\n') {}

    GRIDHOP_INLINE void take_back() {
        if (!gptr()) return;
        cursor.pass(text.at + (gptr() - eback()));
        setg(0, 0, 0);
    }

    // Whether the program has chosen a locale, and so perhaps another way to write numbers.
    bool has_locale;

  private:
    void imbue(const std::locale&) { has_locale = true, cursor.drop_batch(); }

    int underflow() {
        take_back();
        cursor.drop_batch();
        cursor.untested = 0;
        cursor.is_tested = false;
        // The library may now fail a read without our knowledge, so the next print must look.
        output.hold();
        if (!cursor.reach_line()) return cursor.give_back(), EOF;
        // A CR is lent as an LF, and `reach_line` then skips the LF after it. The text up to the next CR is
        // lent in small pieces, so that a short loan does not search a whole block.
        const size_t most = smaller<size_t>(static_cast<size_t>(text.end - text.at), 256);
        char* const stop = static_cast<char*>(std::memchr(text.at, '\r', most));
        if (stop == text.at)
            setg(&line_end, &line_end, &line_end + 1);
        else
            setg(text.at, text.at, stop ? stop : text.at + most);
        const int next = static_cast<unsigned char>(*gptr());
#ifdef GRIDHOP_SHARED_INPUT
        setg(0, 0, 0), cursor.give_back();
#endif
        return next;
    }

#ifdef GRIDHOP_SHARED_INPUT
    // No text is on loan, since the C library may need it.
    int uflow() {
        const int next = underflow();
        if (next != EOF) cursor.reach_line(), cursor.pass(text.at + 1), cursor.give_back();
        return next;
    }
#endif

    int pbackfail(int byte) {
        take_back();
        if (!cursor.step_back()) return EOF;
        if (byte != EOF && (byte != '\n' || *text.at != '\r')) *text.at = static_cast<char>(byte);
        return cursor.give_back(), 0;
    }

    char line_end;
};

// It keeps no text of its own, so the library and the fast paths may take turns.
class OutputBuffer : public std::streambuf {
  public:
    explicit OutputBuffer(Settle before_print) : has_locale(false), settle(before_print) {}

    bool has_locale;

  private:
    void imbue(const std::locale&) { has_locale = true, output.hold(); }

    std::streamsize xsputn(const char* bytes, std::streamsize count) {
        settle();
        output.put(bytes, static_cast<size_t>(count));
#ifdef GRIDHOP_SHARED_OUTPUT
        output.pass_on();
#endif
        return count;
    }

    int overflow(int byte) {
        const char copy = static_cast<char>(byte);
        return xsputn(&copy, byte != EOF), 0;
    }

    int sync() { return output.flush(), 0; }

    Settle settle;
};

}  // namespace detail
}  // namespace gridhop
