// The reader's text where the C library reads the input too. Each call takes only what it returns, so scanf
// may stand between any two. A token that lies whole in the C library's buffer is read there, and any other
// a byte at a time.

#pragma once
#include "c_input.h"
#include "reading.h"

namespace gridhop {
namespace detail {

class Cursor {
  public:
    // Passes the blanks, and returns whether a byte is left. The caller goes on to take that.
    GRIDHOP_INLINE bool reach_byte(const char* wanted) {
        lost_blanks = met_end = false;
        const Span ready = in_place();
        for (size_t blanks = 0; blanks < ready.length; ++blanks) {
            if (!is_blank(ready.bytes[blanks])) return buffered_after(static_cast<int>(blanks)), true;
        }
        int byte = get(wanted);
        while (is_blank(static_cast<char>(byte))) byte = get(wanted);
        return keep(byte);
    }

    // Returns the text that has been reached, if a `Decimal` may look at it; or else a text that is none.
    GRIDHOP_INLINE const char* place() const {
        static const char NO_NUMBER[DECIMAL_BYTES] = "";
        const Span ready = in_place();
        return ready.length < DECIMAL_BYTES ? NO_NUMBER : ready.bytes;
    }

    // Passes the text in place before `end`.
    GRIDHOP_INLINE void pass(const char* end) {
        last = end[-1];
        buffered_after(static_cast<int>(end - buffered().bytes));
    }

    // Returns whether any byte of a line is left, its end included. The caller goes on to take that.
    bool reach_line() {
        if (lost_blanks) fail("a line", "at_end() has skipped over 64 KiB of blanks");
        met_end = false;
        return in_place().length > 0 || keep(get("a line"));
    }

    // Takes the byte that has been reached. Any line end is one LF.
    char take_byte() {
        int byte = get("a character");
        if (byte == '\r') {
            const int after = get("a line");
            if (after != '\n') unget(after);
            met_end = false;
            byte = '\n';
        }
        return last = static_cast<char>(byte);
    }

    // Takes the bytes before the one that `is_past`, or before the end of the input. They last until the
    // next call.
    template <class End>
    Span take_until(End is_past, const char* wanted) {
        const Span ready = in_place();
        Span found = {ready.bytes, 0};
        while (found.length < ready.length && !is_past(ready.bytes[found.length])) ++found.length;
        if (found.length > 0) pass(found.bytes + found.length);
        if (found.length < ready.length)
            return next = static_cast<unsigned char>(found.bytes[found.length]), found;

        size_t length = spare_text.add(found, 0).length;
        int byte = get(wanted);
        for (; byte != EOF && !is_past(static_cast<char>(byte)); byte = get(wanted))
            spare_text.reserve(length)[length] = last = static_cast<char>(byte), ++length;
        unget(byte);
        next = byte;
        const Span whole = {spare_text.reserve(length), length};
        return whole;
    }

    // Returns whether `take_until` has stopped at a byte that is no blank.
    bool is_inside_token() const { return next != EOF && !is_blank(static_cast<char>(next)); }
    bool has_met_end() const { return met_end; }

    bool at_end() {
        size_t blanks = 0;
        int byte;
        while (is_blank(static_cast<char>(byte = get("a token or the end")))) {
            spare_text.reserve(blanks)[blanks] = static_cast<char>(byte);
            if (++blanks > MOST_KEPT_BLANKS) blanks = 0, lost_blanks = true;
        }
        unget(byte);
        while (blanks > 0) unget(spare_text.reserve(0)[--blanks]);
        return byte == EOF;
    }

    // Makes a byte unread. The C library need take only one back, so those that it refuses wait here.
    void unget(int byte) {
        if (byte != EOF && (kept_count > 0 || std::ungetc(byte, stdin) == EOF)) keep(byte);
    }

    // Notes the place inside a token, for `is_at_mark`. The C library's reads are not seen, but they
    // change its count or the next byte.
    void mark() { marked_count = buffered().length, marked_byte = next; }

    bool is_at_mark() {
        if (buffered().length != marked_count) return false;
        const int byte = get("a character");
        unget(byte);
        return byte == marked_byte;
    }

    // Forgets an input that is being replaced.
    void restart() { kept_count = 0, has_begun = lost_blanks = false; }

    // The lines that the C library reads cannot be counted.
    unsigned long line() const { return 0; }
    __attribute__((noreturn)) void fail(const char* wanted, const char* found) { stop(0, wanted, found); }

    // The last byte that was taken.
    char last;

  private:
    // Returns the unread text in the C library's buffer, unless other bytes or a byte order mark may come
    // first.
    GRIDHOP_INLINE Span in_place() const {
        const Span none = {0, 0};
        return has_begun && kept_count == 0 ? buffered() : none;
    }

    int get(const char* wanted) {
        if (kept_count > 0) return met_end = false, kept[--kept_count];
        // The input may be a reply, so the output goes out before a wait.
        if (buffered().length == 0) output.flush();
        const int byte = std::getc(stdin);
        met_end = byte == EOF;
        if (met_end && std::ferror(stdin)) fail(wanted, "the input cannot be read");
        if (has_begun) return byte;
        has_begun = true;
        return byte >= 0xef ? after_mark(byte, wanted) : byte;
    }

    // Returns the first byte after a byte order mark, or `first` if that starts none.
    int after_mark(int first, const char* wanted) {
        const int second = get(wanted);
        if ((first == 0xff && second == 0xfe) || (first == 0xfe && second == 0xff))
            fail(wanted, "the input is UTF-16 or UTF-32: save it as UTF-8");
        if (first == 0xef && second == 0xbb) {
            const int third = get(wanted);
            if (third == 0xbf) return get(wanted);
            unget(third);
        }
        unget(second);
        return first;
    }

    // Makes `byte` the next that `get` returns, and returns whether there is one.
    bool keep(int byte) {
        if (byte == EOF || kept_count == sizeof kept) return false;
        kept[kept_count++] = static_cast<unsigned char>(byte);
        return true;
    }

    unsigned char kept[MOST_KEPT_BLANKS + 8];
    size_t kept_count, marked_count;
    int next, marked_byte;
    bool has_begun, met_end, lost_blanks;
};

static Cursor& cursor = Single<Cursor>::instance;

}  // namespace detail
}  // namespace gridhop
