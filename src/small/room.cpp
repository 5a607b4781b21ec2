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
static char input[BLOCK + 8];
static char* at = input;
static char* end = input;
static bool has_ended;
static bool lacks_number;

// Returns whether more text has come.
static bool refill() {
    const long count = has_ended ? 0 : receive(input);
    has_ended = count <= 0;
    at = input;
    end = input + (has_ended ? 0 : count);
    *end = 0;
    return !has_ended;
}

// Any byte but a digit parts two numbers.
static unsigned next_number() {
    while (*at < '0' || *at > '9') {
        if (at < end) {
            ++at;
        } else if (!refill()) {
            lacks_number = true;
            return 0;
        }
    }
    // A number may go on in the next block.
    unsigned number = 0;
    do {
        char* next = at;
        for (; *next >= '0' && *next <= '9'; ++next) number = 10 * number + (*next - '0');
        if (next < end) {
            at = next + 1;
            return number;
        }
    } while (refill());
    return number;
}

// Rows are read faster: eight bytes at once, as one word whose lowest byte is the first.
typedef std::size_t Word;
const Word ONES = ~Word(0);
const Word EACH_BYTE = ONES / 0xff;
const Word TOP_BITS = 0x80 * EACH_BYTE;
const int HALF_BITS = 4 * sizeof(Word);

static bool has_such_words() {
    const Word one = 1;
    return sizeof one == 8 && *(const char*)&one == 1;
}

// The width of a number in a word. Its stop is the top bit of the first byte that is no digit.
struct Width {
    Word digits;
    Word spare_bits;
    Word stop;
    Word tops_to_stop;
};

// No word has this width.
const Width NO_WIDTH = {0, 0, 1, 0};

// `stops` has the top bit of each byte that is no digit. With no such byte, `digits` is 0.
static Width width_of(Word stops) {
    Width width;
    stops &= TOP_BITS;
    width.stop = stops & -stops;
    width.tops_to_stop = (2 * width.stop - 1) & TOP_BITS;
    // The bytes of this constant count down from 7, and the product moves one of them to the top.
    const Word COUNTDOWN = (8 - EACH_BYTE) * EACH_BYTE;
    width.digits = (width.stop >> 7) * COUNTDOWN >> (2 * HALF_BITS - 8);
    width.spare_bits = 64 - 8 * width.digits;
    return width;
}

// Not static, so that compilers leave it a function of its own, whose constants then fit in registers.
void read_row(unsigned* row, unsigned* row_end) {
    Width width = NO_WIDTH;
    char* next = at;
    for (; row < row_end; ++row) {
        Word word;
        std::memcpy(&word, next, sizeof word);
        // A digit becomes its value. Any other byte is then 10 or more, which 0x76 carries to its top bit.
        word ^= '0' * EACH_BYTE;
        const Word stops = (word + 0x76 * EACH_BYTE) | word;

        // Widths mostly repeat. While they do, the next load need not wait for `width_of`.
        if ((stops & width.tops_to_stop) != width.stop || next + width.digits >= end) {
            width = width_of(stops);
            if (!has_such_words() || width.digits == 0 || next + width.digits >= end) {
                // A blank comes first, or the number is long, or it may go on in the next block.
                at = next;
                *row = next_number();
                next = at;
                width = NO_WIDTH;
                continue;
            }
        }
        // The shift drops what follows the number, and puts zeros before it.
        const Word digits = word << width.spare_bits;
        // Each product joins neighbours: digits into twos, those into fours, and those into the number.
        const Word twos = (digits * (10 << 8 | 1) >> 8) & ONES / 0x101;
        const Word fours = (twos * (100 << 16 | 1) >> 16) & ONES / 0x10001;
        *row = unsigned(fours * (Word(10000) << HALF_BITS | 1) >> HALF_BITS);
        next += width.digits + 1;
    }
    at = next;
}

static char output[BLOCK + 64];
static char* printed = output;

static void flush() {
    transmit(output, printed - output);
    printed = output;
}

static void print(unsigned number, char after) {
    char* last = printed;
    for (unsigned rest = number; rest >= 10; rest /= 10) ++last;
    for (char* digit = last + 1; digit > printed; number /= 10) *--digit = char('0' + number % 10);
    last[1] = after;
    printed = last + 2;
    if (printed >= output + BLOCK) flush();
}

const unsigned MAX_SIDE = 10000;
// No value is next to this one.
const unsigned NO_CELL = 1u << 31;

// Reads a grid, and flags the smaller of any two neighbours that differ by 1.
static void flag_grid(unsigned side, char* flags) {
    static unsigned rows[2][MAX_SIDE];
    const unsigned cells = side * side;
    for (unsigned done = 0; done < side && !lacks_number; ++done) {
        unsigned* const row = rows[done % 2];
        const unsigned* const above = rows[1 - done % 2];
        read_row(row, row + side);
        unsigned left = NO_CELL;
        for (std::size_t column = 0; column < side; ++column) {
            const unsigned value = row[column];
            const unsigned up = above[column];
            // A difference of -1 wraps round, so one comparison finds both -1 and 1.
            if (value - left + 1 <= 2 && value <= cells) flags[value < left ? value : left] = 1;
            if (value - up + 1 <= 2 && value <= cells && done > 0) flags[value < up ? value : up] = 1;
            left = value;
        }
    }
}

struct Chain {
    unsigned start;
    unsigned length;
};

// On a tie, the earliest. A zero follows the last flag, so `strlen` measures each run.
static Chain longest_chain(const char* flags, unsigned cells) {
    Chain best = {1, 1};
    const char* const last = flags + cells;
    const char* run = flags;
    while ((run = (const char*)std::memchr(run, 1, last + 1 - run))) {
        const unsigned steps = unsigned(std::strlen(run));
        if (steps + 1 > best.length) {
            best.start = unsigned(run - flags);
            best.length = steps + 1;
        }
        run += steps;
    }
    return best;
}

static void solve() {
    const unsigned cases = next_number();
    for (unsigned done = 0; done < cases; ++done) {
        const unsigned side = next_number();
        if (side == 0 || side > MAX_SIDE) break;
        char* const flags = (char*)std::calloc(side * side + 2, 1);
        if (!flags) break;
        flag_grid(side, flags);
        const Chain chain = longest_chain(flags, side * side);
        std::free(flags);
        if (lacks_number) break;
        *printed++ = '#';
        print(done + 1, ' ');
        print(chain.start, ' ');
        print(chain.length, '\n');
    }
    flush();
}
