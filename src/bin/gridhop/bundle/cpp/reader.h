#include <algorithm>
#include <cstdio>

#ifndef FASTEST
#define FASTEST(name) name
#endif

// Standard input as numbers, a block at a time. It is large: keep it static.
struct Reader {
    enum { BLOCK = 1 << 16, BEFORE = 64, AFTER = 64, LONGEST = 4096, SPARE_NUMBERS = 80 };

    // The numbers that are ready. SPARE_NUMBERS more can be looked at, and hold anything.
    const unsigned *next, *end;

    Reader() : next(numbers), end(numbers), carried(0), ended(false) {}

    // Makes at least one number ready, unless the input has ended.
    bool fill() {
        while (next == end && !ended) scan_block();
        return next != end;
    }

    bool take(unsigned& number) {
        if (!fill()) return false;
        number = *next++;
        return true;
    }

private:
    char bytes[BEFORE + LONGEST + BLOCK + AFTER], carry[LONGEST];
    unsigned numbers[(LONGEST + BLOCK) / 2 + 1 + SPARE_NUMBERS];
    std::size_t carried;
    bool ended;

    void scan_block() {
        // The digits at the end of a block may be half a number, so they open the next one.
        char *const fresh = bytes + BEFORE + LONGEST, *const text = fresh - carried;
        std::fill(text - BEFORE, text, ' ');
        std::copy(carry, carry + carried, text);
        char* last = fresh + std::fread(fresh, 1, BLOCK, stdin);
        ended = last != fresh + BLOCK;
        for (carried = 0; !ended && carried < LONGEST && is_digit(last[-1]); ++carried) --last;
        std::copy(last, last + carried, carry);
        std::fill(last, last + AFTER, ' ');

        next = numbers;
        end = FASTEST(scan)(text, last, numbers);
    }
};
