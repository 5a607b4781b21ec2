// Standard input as numbers, a block at a time. Nothing here has a constructor or a destructor:
// one would make the program load the C++ library, which takes longer than a judge's whole input.

#ifndef FASTEST
#define FASTEST(name) name
#endif

// The numbers that are ready.
static const unsigned *next_number, *end_of_numbers;

static void scan_block(bool& ended) {
    static const unsigned BLANKS = 128;
    static char bytes[LONGEST + BLOCK + BLANKS], carry[LONGEST];
    static unsigned numbers[(LONGEST + BLOCK) / 2 + 1], carried;
    // The digits at the end of a block may be half a number, so they start the next one.
    char *const fresh = bytes + LONGEST, *const text = fresh - carried;
    std::memcpy(text, carry, carried);
    char* last = fresh + std::fread(fresh, 1, BLOCK, stdin);
    ended = last != fresh + BLOCK;
    for (carried = 0; !ended && carried < LONGEST && is_digit(last[-1]); ++carried) --last;
    std::memcpy(carry, last, carried);
    std::memset(last, ' ', BLANKS);
    next_number = numbers;
    end_of_numbers = FASTEST(scan)(text, last, numbers);
}

// Makes at least one number ready, unless the input has ended.
static inline bool has_number() {
    static bool ended;
    while (next_number == end_of_numbers && !ended) scan_block(ended);
    return next_number != end_of_numbers;
}

static inline bool take(unsigned& number) {
    if (!has_number()) return false;
    number = *next_number++;
    return true;
}
