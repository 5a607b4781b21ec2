// The reader's slow path: tokens and lines from the text itself, and the place for a message.

namespace gridhop {
namespace detail {

// The value of the next token, or OTHER. While a batch is in hand, the text's own place lags behind it.
template <class Unused>
struct Next {
    static const Long* value;
};

template <class Unused>
const Long* Next<Unused>::value = &OTHER;

struct Span {
    const char* bytes;
    size_t length;
};

inline size_t count_of(const char* at, const char* end, char byte) {
#ifdef GRIDHOP_AVX2
    if (has_avx2()) return count_avx2(at, end, byte);
#endif
    size_t found = 0;
    for (; at < end; ++at) found += *at == byte;
    return found;
}

GRIDHOP_INLINE bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }

class Cursor {
  public:
    // Takes a new batch if this one is used up. It stays empty if the next token's end is not in sight.
    void reach_token(const char* wanted) {
        if (has_batch()) return;
        catch_up();
        while (skip_blanks(), in.text.at == in.text.end) {
            if (!refill(wanted)) fail(wanted, "the input has ended");
        }
        lost_blanks = false;
#ifdef GRIDHOP_AVX2
        if (!has_avx2() || !is_blank(in.text.at[-1])) return;
        batch = in.text.at;
        scan_tokens(batch, static_cast<size_t>(in.text.end - batch), tokens);
        Next<void>::value = tokens.values;
#endif
    }

    // It lasts until the next call.
    Span token(const char* wanted) {
        reach_first_byte(wanted);
        const Span found = take_until<is_blank>(wanted);
        pass_values();
        return found;
    }

    char character() {
        reach_first_byte("char");
        const char byte = *in.text.at++;
        pass_values();
        return byte;
    }

    Span line() {
        Text& text = in.text;
        if (lost_blanks) fail("a line", "at_end() has skipped over 4,000 blanks");
        catch_up();
        if (text.at == text.end) refill("a line");
        // The line before ended at its CR, without waiting to see an LF.
        if (text.at < text.end && text.at[-1] == '\r' && *text.at == '\n') ++text.at;
        const Span found = take_until<is_line_end>("a line");
        if (text.at < text.end) ++text.at;
        else if (is_line_end(text.at[-1])) fail("a line", "the input has ended");
        pass_values();
        return found;
    }

    // It keeps the blanks before the next token for `line`, as far as they fit.
    bool at_end() {
        Text& text = in.text;
        if (has_batch()) return false;
        for (catch_up();;) {
            for (const char* at = text.at; at < text.end; ++at) {
                if (!is_blank(*at)) return false;
            }
            if (static_cast<size_t>(text.end - text.at) > MOST_KEPT) text.at = text.end, lost_blanks = true;
            if (!refill("a token or the end")) return true;
        }
    }

    // Says what is wrong, and ends the program. The answers so far still go out.
    __attribute__((noreturn, cold)) void fail(const char* wanted, const char* found) {
        count_lines();
        std::fprintf(stderr, "gridhop: line %lu: expected %s, but %s\n", lines + 1, wanted, found);
        std::exit(1);
    }

    __attribute__((noreturn, cold)) void fail(const char* wanted, Span found) {
        const size_t SHOWN = 40;
        char message[4 * SHOWN + 16] = "found \"", *at = message + std::strlen(message);
        for (size_t index = 0; index < smaller(found.length, SHOWN); ++index) {
            const unsigned char byte = static_cast<unsigned char>(found.bytes[index]);
            if (byte >= ' ' && byte <= '~') *at++ = found.bytes[index];
            else *at++ = '\\', *at++ = 'x', *at++ = "0123456789abcdef"[byte / 16], *at++ = "0123456789abcdef"[byte % 16];
        }
        std::strcpy(at, found.length > SHOWN ? "\"..." : "\"");
        fail(wanted, message);
    }

    // Adds bytes to a copy that can grow, and ends that with a zero.
    Span spill(Span more, size_t kept) {
        if (kept + more.length >= capacity) {
            capacity = 2 * (kept + more.length) + 64;
            spilled = static_cast<char*>(std::realloc(spilled, capacity));
            if (!spilled) fail("a token", "there is no memory for it");
        }
        if (more.length > 0) std::memmove(spilled + kept, more.bytes, more.length);
        spilled[kept + more.length] = 0;
        const Span whole = {spilled, kept + more.length};
        return whole;
    }

  private:
#ifdef GRIDHOP_AVX2
    size_t values_taken() const { return batch ? static_cast<size_t>(Next<void>::value - tokens.values) : 0; }
    bool has_batch() const { return batch && values_taken() < tokens.count; }

    // Moves the text past the tokens that were read as values.
    void catch_up() {
        if (values_taken() > 0) in.text.at = larger(in.text.at, batch + end_of(tokens, values_taken() - 1));
    }

    // Moves the batch past the tokens that were read as text. One that is half read loses its value.
    void pass_values() {
        while (has_batch() && batch + end_of(tokens, values_taken()) <= in.text.at) ++Next<void>::value;
        if (has_batch() && !is_blank(in.text.at[-1]) && !is_blank(*in.text.at)) tokens.values[values_taken()] = OTHER;
    }

    Tokens tokens;
#else
    bool has_batch() const { return false; }
    void catch_up() {}
    void pass_values() {}
#endif

    void skip_blanks() {
        char* at = in.text.at;
        while (at < in.text.end && is_blank(*at)) ++at;
        in.text.at = at;
    }

    void reach_first_byte(const char* wanted) {
        reach_token(wanted);
        catch_up();
        skip_blanks();
    }

    // The bytes before one that IS_LAST, or before the end of the input.
    template <bool IS_LAST(char)>
    Span take_until(const char* wanted) {
        Text& text = in.text;
        for (size_t kept = 0;;) {
            char* at = text.at;
            while (at < text.end && !IS_LAST(*at)) ++at;
            Span found = {text.at, static_cast<size_t>(at - text.at)};
            text.at = at;
            if (kept > 0 || at == text.end) found = spill(found, kept);
            if (at < text.end || !refill(wanted)) return found;
            kept = found.length;
        }
    }

    // A line ends at LF. In a block of text that has none, it ends at CR.
    void count_lines() {
        const char* const end = in.text.at;
        if (counted == end) return;
        const size_t feeds = count_of(counted, end, '\n'), returns = feeds == 0 ? count_of(counted, end, '\r') : 0;
        lines += static_cast<unsigned long>(feeds + returns) - (counted_return && *counted == '\n');
        counted_return = returns > 0 && end[-1] == '\r';
        counted = end;
    }

    // Tells whether the input had more. It ends the batch, and drops a byte order mark.
    bool refill(const char* wanted) {
        Text& text = in.text;
        const bool is_first = !text.at;
        count_lines();
        batch = 0;
        Next<void>::value = &OTHER;
        bool has_more = text.refill();
        // It waits for more only while the text could be the start of a mark.
        while (is_first && has_more && text.end - text.at < 3 && static_cast<unsigned char>(*text.at) >= 0xef) has_more = text.refill();
        if (is_first && std::memcmp(text.at, "\xef\xbb\xbf", 3) == 0) text.at += 3, text.at[-1] = '\n';
        counted = text.at;
        if (text.has_failed) fail(wanted, "the input cannot be read");
        if (is_first && (std::memcmp(text.at, "\xff\xfe", 2) == 0 || std::memcmp(text.at, "\xfe\xff", 2) == 0)) {
            fail(wanted, "the input is UTF-16 or UTF-32: save it as UTF-8");
        }
        return has_more || (is_first && text.at < text.end);
    }

    char *batch, *spilled;
    size_t capacity;
    // The lines that end before `counted`, and whether the last of them ended at a CR.
    const char* counted;
    unsigned long lines;
    bool counted_return, lost_blanks;
};

static Cursor& cursor = Single<Cursor>::instance;

}  // namespace detail

inline bool Reader::at_end() { return detail::cursor.at_end(); }

}  // namespace gridhop
