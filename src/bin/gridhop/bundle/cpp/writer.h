// Standard output, a block at a time.

static const unsigned LONGEST_LINE = 64, DIGITS = 10;
static char output[BLOCK + LONGEST_LINE], *printed = output;

static inline void put(char byte) { *printed++ = byte; }

static inline void put_number(unsigned value) {
    // A copy of fixed length is two moves; one of the exact length would be a call.
    char digits[2 * DIGITS] = {0}, *first = digits + DIGITS;
    do *--first = static_cast<char>('0' + value % 10);
    while (value /= 10);
    std::memcpy(printed, first, DIGITS);
    printed += digits + DIGITS - first;
}

static void flush() {
    std::fwrite(output, 1, static_cast<std::size_t>(printed - output), stdout);
    printed = output;
}

static inline void end_line() {
    put('\n');
    if (printed >= output + BLOCK) flush();
}
