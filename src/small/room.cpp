// The longest chain of consecutive numbers through adjacent cells (SWEA 1861).
//
// A value gets a flag if its successor is next door. The longest run of flags is the answer.

#include <cstdlib>
#include <cstring>

#include <cstdio>

const long BLOCK = 1 << 16;
static long receive(char* bytes) { return std::fread(bytes, 1, BLOCK, stdin); }
static void transmit(const char* bytes, long count) { std::fwrite(bytes, 1, count, stdout); }

static void solve();
int main() { solve(); }

// The unread text is from `at` to `end`, where a zero byte stops each loop.
static char input[BLOCK + 8], *at = input, *end = input;
static bool has_ended, lacks_number;

static bool refill() {
    const long count = has_ended ? 0 : receive(input);
    has_ended = count <= 0;
    at = input, end = input + (has_ended ? 0 : count), *end = 0;
    return !has_ended;
}

// Any byte but a digit parts two numbers.
static unsigned next_number() {
    while (unsigned(*at - '0') > 9) {
        if (at < end)
            ++at;
        else if (!refill())
            return lacks_number = true, 0;
    }
    unsigned number = 0;
    do {
        char* next = at;
        for (; unsigned(*next - '0') <= 9; ++next) number = 10 * number + (*next - '0');
        if (next < end) return at = next + 1, number;
    } while (refill());
    return number;
}

// The same for a row, a word a number, where a word has eight bytes and its lowest comes first.
static void read_row(unsigned* row, unsigned* row_end) {
    typedef std::size_t Word;
    const Word ONES = ~Word(0), EACH = ONES / 255, HALF = 4 * sizeof(Word);
    Word word, order, digits = 0, shift = 0, stop = 1, mask = 0;
    std::memcpy(&order, "\1\0\0\0\0\0\0", sizeof order);
    char* next = at;
    for (; row < row_end; ++row) {
        std::memcpy(&word, next, sizeof word);
        word ^= '0' * EACH;
        const Word stops = (word + 0x76 * EACH) | word;
        // Widths mostly repeat, so the next load need not wait for this count.
        if ((stops & mask) != stop || next + digits >= end) {
            stop = stops & 0x80 * EACH, stop &= -stop, mask = (2 * stop - 1) & 0x80 * EACH;
            digits = (stop >> 7) * ((8 - EACH) * EACH) >> (2 * HALF - 8), shift = 64 - 8 * digits;
            if (HALF != 32 || order != 1 || digits == 0 || next + digits >= end) {
                at = next, *row = next_number(), next = at, stop = 1;
                continue;
            }
        }
        next += digits + 1;
        // Each product joins neighbours: digits, then twos, then fours.
        word = ((word << shift) * (10 << 8 | 1) >> 8) & ONES / 257;
        word = (word * (100 << 16 | 1) >> 16) & ONES / 65537;
        *row = unsigned(word * (Word(10000) << HALF | 1) >> HALF);
    }
    at = next;
}

static char output[BLOCK + 64], *printed = output;

static void print(unsigned number, char after) {
    char* last = printed;
    for (unsigned rest = number; rest >= 10; rest /= 10) ++last;
    for (char* digit = last + 1; digit > printed; number /= 10) *--digit = char('0' + number % 10);
    last[1] = after, printed = last + 2;
    if (printed >= output + BLOCK) transmit(output, printed - output), printed = output;
}

const unsigned MAX_SIDE = 10000, NO_CELL = 1u << 31;

static void flag_grid(unsigned side, char* flags) {
    static unsigned rows[2][MAX_SIDE];
    for (unsigned done = 0, cells = side * side; done < side && !lacks_number; ++done) {
        unsigned *row = rows[done % 2], *above = rows[1 - done % 2], left = NO_CELL;
        read_row(row, row + side);
        for (std::size_t column = 0; column < side; left = row[column++]) {
            const unsigned value = row[column], up = above[column];
            // A difference of -1 wraps round, so one comparison finds both -1 and 1.
            if (value - left + 1 <= 2 && value <= cells) flags[value < left ? value : left] = 1;
            if (value - up + 1 <= 2 && value <= cells && done > 0) flags[value < up ? value : up] = 1;
        }
    }
}

static void solve() {
    for (unsigned cases = next_number(), done = 0; done < cases;) {
        const unsigned side = next_number();
        if (side == 0 || side > MAX_SIDE) break;
        char* const flags = (char*)std::calloc(side * side + 2, 1);
        if (!flags) break;
        flag_grid(side, flags);
        std::size_t start = 1, longest = 0, length;
        for (char* run = flags; (run = (char*)std::memchr(run, 1, flags + side * side + 1 - run));
             run += length) {
            length = std::strlen(run);
            if (length > longest) start = run - flags, longest = length;
        }
        std::free(flags);
        if (lacks_number) break;
        *printed++ = '#', print(++done, ' '), print(start, ' '), print(longest + 1, '\n');
    }
    transmit(output, printed - output);
}
