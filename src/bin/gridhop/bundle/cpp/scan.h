// Text to numbers on any CPU. Any byte but a digit parts two numbers.

static inline bool is_digit(char byte) { return static_cast<unsigned>(byte - '0') < 10; }

// Gives the end of `numbers`. The byte at `end` is no digit, so the inner loop needs no other test.
static unsigned* scan(const char* text, const char* end, unsigned* numbers) {
    for (; text < end; ++text) {
        if (!is_digit(*text)) continue;
        unsigned number = 0;
        do number = number * 10 + static_cast<unsigned>(*text - '0');
        while (is_digit(*++text));
        *numbers++ = number;
    }
    return numbers;
}
