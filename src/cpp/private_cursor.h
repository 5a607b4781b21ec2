// The reader's text in a buffer of its own: batches of numbers, and tokens and lines from the text itself.

#pragma once
#include "reading.h"
#include "text.h"
#ifdef GRIDHOP_AVX2
#include "tokens.h"
#endif

namespace gridhop {
namespace detail {

// The value of the next token, or OTHER. While a batch is in hand, the text's own place lags behind it.
template <class Unused>
struct Next {
    static const Long* value;
};

template <class Unused>
const Long* Next<Unused>::value = &OTHER;

inline size_t count_of(const char* at, const char* end, char byte) {
#ifdef GRIDHOP_AVX2
    if (has_avx2()) return count_avx2(at, end, byte);
#endif
    size_t found = 0;
    for (; at < end; ++at) found += *at == byte;
    return found;
}

class Cursor {
  public:
    // Returns whether a token is left, and takes a new batch if this one is used up. That stays empty
    // if the token's end is not in sight.
    bool reach_token(const char* wanted) {
        if (has_batch()) return true;
        if (!reach_byte(wanted)) return false;
#ifdef GRIDHOP_AVX2
        if (!has_avx2() || !is_blank(text.at[-1]) || text.at < scanned) return true;
        batch = text.at;
        scan_tokens(batch, static_cast<size_t>(text.end - batch), tokens);
        Next<void>::value = tokens.values;
#endif
        return true;
    }

    // Passes the blanks, and returns whether a byte is left.
    GRIDHOP_INLINE bool reach_byte(const char* wanted) {
        catch_up();
        lost_blanks = false;
        while (skip_blanks(), text.at == text.end) {
            if (!refill(wanted)) return false;
        }
        return true;
    }

    // Returns the text that has been reached.
    GRIDHOP_INLINE const char* place() const { return text.at; }

    // Passes the text before `end`.
    GRIDHOP_INLINE void pass(const char* end) {
        text.at += end - text.at;
        pass_values();
    }

    // Takes the bytes before the one that `is_past`, or before the end of the input. They last until the
    // next call.
    template <class End>
    Span take_until(End is_past, const char* wanted) {
        for (size_t kept = 0;;) {
            char* at = text.at;
            while (at < text.end && !is_past(*at)) ++at;
            Span found = {text.at, static_cast<size_t>(at - text.at)};
            pass(at);
            if (kept > 0 || at == text.end) found = spare_text.add(found, kept);
            if (at < text.end || !refill(wanted)) return found;
            kept = found.length;
        }
    }

    // Takes the byte that has been reached.
    char take_byte() { return pass(text.at + 1), text.at[-1]; }

    // Returns whether `take_until` has stopped at a byte that is no blank.
    bool is_inside_token() const { return text.at < text.end && !is_blank(*text.at); }
    bool has_met_end() const { return text.has_ended && text.at == text.end; }

    // Returns whether any byte of a line is left, its end included.
    bool reach_line() {
        if (lost_blanks) fail("a line", "at_end() has skipped over 64 KiB of blanks");
        catch_up();
        if (text.at == text.end) refill("a line");
        // The line before ended at its CR, without waiting to see an LF.
        if (text.at < text.end && text.at[-1] == '\r' && *text.at == '\n') ++text.at;
        return text.at < text.end || refill("a line");
    }

    bool at_end() {
        if (has_batch()) return false;
        catch_up();
        for (size_t passed = 0;;) {
            while (text.at + passed < text.end && is_blank(text.at[passed])) ++passed;
            if (passed > MOST_KEPT_BLANKS) text.at += passed, passed = 0, lost_blanks = true;
            if (text.at + passed < text.end) return false;
            if (!refill("a token or the end")) return true;
        }
    }

    // Leaves the batch's tokens to the slow path. They are not scanned again, or each call of the
    // standard library between two fast reads would cost a whole scan.
    void drop_batch() {
        reading.is_ready = false;
        catch_up();
#ifdef GRIDHOP_AVX2
        if (has_batch()) scanned = batch + end_of(tokens, tokens.count - 1);
#endif
        end_batch();
    }

    // Makes the last byte or line end unread again, if it is still there.
    bool step_back() {
        drop_batch();
        if (text.at <= oldest) return false;
        text.at -= 1 + (text.at[-1] == '\n' && text.at[-2] == '\r');
        return true;
    }

    void mark() { marked = text.at; }
    bool is_at_mark() const { return marked == text.at; }

    // Forgets an input that is being replaced.
    void restart() {
        end_batch();
        marked = counted = oldest = scanned = text.at = text.end = 0;
        lines = 0;
        text.has_ended = lost_blanks = counted_return = false;
    }

    unsigned long line() { return count_lines(), lines + 1; }
    __attribute__((noreturn)) void fail(const char* wanted, const char* found) {
        stop(line(), wanted, found);
    }

  private:
#ifdef GRIDHOP_AVX2
    size_t values_taken() const { return batch ? static_cast<size_t>(Next<void>::value - tokens.values) : 0; }
    bool has_batch() const { return batch && values_taken() < tokens.count; }

    // Moves the text past the tokens that were read as values.
    GRIDHOP_INLINE void catch_up() {
        if (values_taken() == 0) return;
        text.at = larger(text.at, batch + end_of(tokens, values_taken() - 1));
        if (!has_batch()) end_batch();
    }

    // Moves the batch past the tokens that were read as text. One that is half read loses its value.
    GRIDHOP_INLINE void pass_values() {
        while (has_batch() && batch + end_of(tokens, values_taken()) <= text.at) ++Next<void>::value;
        if (has_batch() && !is_blank(text.at[-1]) && !is_blank(*text.at))
            tokens.values[values_taken()] = OTHER;
    }

    Tokens tokens;
#else
    bool has_batch() const { return false; }
    void catch_up() {}
    void pass_values() {}
#endif

    void skip_blanks() {
        char* at = text.at;
        while (at < text.end && is_blank(*at)) ++at;
        text.at = at;
    }

    void end_batch() {
        batch = 0;
        Next<void>::value = &OTHER;
    }

    // A line ends at LF. In a block of text that has none, it ends at CR.
    void count_lines() {
        const char* const end = text.at;
        if (counted >= end) return;
        const size_t feeds = count_of(counted, end, '\n'),
                     returns = feeds == 0 ? count_of(counted, end, '\r') : 0;
        lines += static_cast<unsigned long>(feeds + returns) - (counted_return && *counted == '\n');
        counted_return = returns > 0 && end[-1] == '\r';
        counted = end;
    }

    // Returns whether the input had more. It ends the batch, and drops a byte order mark.
    bool refill(const char* wanted) {
        const bool is_first = !text.at;
        count_lines();
        end_batch();
        marked = 0;
        output.flush();
        bool has_more = text.refill();
        // It waits for more only while the text could be the start of a mark.
        while (is_first && has_more && text.end - text.at < 3 && static_cast<unsigned char>(*text.at) >= 0xef)
            has_more = text.refill();
        if (is_first && std::memcmp(text.at, "\xef\xbb\xbf", 3) == 0) text.at += 3, text.at[-1] = '\n';
        counted = scanned = text.at;
        oldest = text.at - !is_first;
        if (text.has_failed) fail(wanted, "the input cannot be read");
        if (is_first &&
            (std::memcmp(text.at, "\xff\xfe", 2) == 0 || std::memcmp(text.at, "\xfe\xff", 2) == 0)) {
            fail(wanted, "the input is UTF-16 or UTF-32: save it as UTF-8");
        }
        return has_more || (is_first && text.at < text.end);
    }

    char* batch;
    // No batch starts before `scanned`, and no byte before `oldest` is kept.
    const char *scanned, *oldest, *marked;
    // The lines that end before `counted`, and whether the last of them ended at a CR.
    const char* counted;
    unsigned long lines;
    bool counted_return, lost_blanks;
};

static Cursor& cursor = Single<Cursor>::instance;

}  // namespace detail
}  // namespace gridhop
