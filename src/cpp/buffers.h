// The stream buffers behind cin and cout. The standard library reaches our text through them, and so does
// all that we have no fast path for.

#pragma once
#include <ios>
#include <streambuf>

#include "cursor.h"

namespace gridhop {
namespace detail {

class Buffer : public std::streambuf {
  public:
    // Whether the program has chosen a locale, and so perhaps another way to write numbers.
    bool has_locale;

  protected:
    Buffer() : has_locale(false) {}

    // Moves in a file that is shared with the C library.
    static std::streampos seek(std::FILE* file, std::streamoff offset, std::ios::seekdir from) {
        const int origin = from == std::ios::beg ? SEEK_SET : from == std::ios::cur ? SEEK_CUR : SEEK_END;
        return std::fseek(file, static_cast<long>(offset), origin) == 0 ? std::ftell(file) : -1;
    }

    std::streampos seekpos(std::streampos place, std::ios::openmode mode) {
        return seekoff(place, std::ios::beg, mode);
    }
};

#ifdef GRIDHOP_PRIVATE_INPUT
// The cursor owns the text, and the buffer's own area is empty. So any call of the library comes to
// `underflow`, which lends it some text. Whoever next needs the cursor calls `take_back` first.
class InputBuffer : public Buffer {
  public:
    InputBuffer() : line_end('\n') {}

    GRIDHOP_INLINE void take_back() {
        if (!gptr()) return;
        cursor.pass(text.at + (gptr() - eback()));
        setg(0, 0, 0);
    }

  private:
    void imbue(const std::locale&) { has_locale = true, cursor.drop_batch(); }

    int underflow() {
        take_back();
        cursor.drop_batch();
        reading.missed = 0;
        reading.is_tested = false;
        if (!cursor.reach_line()) return EOF;
        // A CR is lent as an LF, and `reach_line` then skips the LF after it. The text up to the next CR is
        // lent in small pieces, so that a short loan does not search a whole block.
        const size_t most = smaller<size_t>(static_cast<size_t>(text.end - text.at), 256);
        char* const stop = static_cast<char*>(std::memchr(text.at, '\r', most));
        if (stop == text.at)
            setg(&line_end, &line_end, &line_end + 1);
        else
            setg(text.at, text.at, stop ? stop : text.at + most);
        return static_cast<unsigned char>(*gptr());
    }

    int pbackfail(int byte) {
        take_back();
        if (!cursor.step_back()) return EOF;
        if (byte != EOF && (byte != '\n' || *text.at != '\r')) *text.at = static_cast<char>(byte);
        return 0;
    }

    std::streampos seekoff(std::streamoff, std::ios::seekdir, std::ios::openmode) {
        cursor.fail("a seek", "a private input cannot seek");
    }

    char line_end;
};
#else
// It lends no text, since the C library may need it.
class InputBuffer : public Buffer {
  public:
    void take_back() {}

  private:
    void imbue(const std::locale&) { has_locale = true, reading.is_ready = false; }

    int uflow() {
        reading.missed = 0;
        reading.is_tested = false;
        return cursor.reach_line() ? static_cast<unsigned char>(cursor.take_byte()) : EOF;
    }

    int underflow() {
        const char last = cursor.last;
        const int next = uflow();
        cursor.unget(next);
        cursor.last = last;
        return next;
    }

    int pbackfail(int byte) {
        return cursor.unget(byte == EOF ? static_cast<unsigned char>(cursor.last) : byte), 0;
    }

    std::streampos seekoff(std::streamoff offset, std::ios::seekdir from, std::ios::openmode) {
        const std::streampos place = seek(stdin, offset, from);
        // A second pass skips a byte order mark again.
        if (place == std::streampos(0)) cursor.restart();
        return place;
    }
};
#endif

// It keeps no text of its own, so the library and the fast paths may take turns.
class OutputBuffer : public Buffer {
  public:
    OutputBuffer() : is_late(false) {}

    // Whether the last flush has passed, so that whatever is still printed must go out at once.
    bool is_late;

  private:
    void imbue(const std::locale&) { has_locale = true, output.hold(); }

    std::streamsize xsputn(const char* bytes, std::streamsize count) {
        output.put(bytes, static_cast<size_t>(count));
        output.pass_on();
        if (is_late) output.flush();
        return count;
    }

    int overflow(int byte) {
        const char copy = static_cast<char>(byte);
        return xsputn(&copy, byte != EOF), 0;
    }

    int sync() { return output.flush(), 0; }

    std::streampos seekoff(std::streamoff offset, std::ios::seekdir from, std::ios::openmode) {
        return output.flush(), seek(stdout, offset, from);
    }
};

}  // namespace detail
}  // namespace gridhop
