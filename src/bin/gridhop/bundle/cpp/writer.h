#include <cstdio>
#include <cstring>

// Standard output, a block at a time. It is large: keep it static.
struct Writer {
    Writer() : at(bytes) {}
    ~Writer() { flush(); }

    void put(char byte) { *at++ = byte; }

    void number(unsigned value) {
        // A copy of fixed length is two moves; one of the exact length would be a call.
        char digits[2 * DIGITS] = {0}, *first = digits + DIGITS;
        do *--first = static_cast<char>('0' + value % 10);
        while (value /= 10);
        std::memcpy(at, first, DIGITS);
        at += digits + DIGITS - first;
    }

    void end_line() {
        put('\n');
        if (at >= bytes + BLOCK) flush();
    }

private:
    enum { BLOCK = 1 << 16, LONGEST_LINE = 64, DIGITS = 10 };
    char bytes[BLOCK + LONGEST_LINE], *at;

    void flush() {
        std::fwrite(bytes, 1, static_cast<std::size_t>(at - bytes), stdout);
        at = bytes;
    }
};
