// The fewest knight moves on a square board (BOJ 7562, POJ 1915).
//
// A move gains at most 2 on one axis and 3 on both, and changes the square's colour. The bound
// that follows is exact, except for a few short trips and tiny boards.

#include <cstdio>

const long BLOCK = 1 << 16;
static long receive(char* bytes) { return std::fread(bytes, 1, BLOCK, stdin); }
static void transmit(const char* bytes, long count) { std::fwrite(bytes, 1, count, stdout); }

static void solve();
int main() { solve(); }

// The unread text is from `at` to `end`, where a zero byte stops each loop.
static char input[BLOCK + 1];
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
static inline unsigned next_number() {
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

const unsigned UNREACHABLE = ~0u;

struct Square {
    unsigned row;
    unsigned column;
};

static unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }
static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }
static unsigned distance(unsigned a, unsigned b) { return larger(a, b) - smaller(a, b); }

// On 3 x 3 the moves join the eight outer squares in one ring, and never reach the centre.
static unsigned moves_on_three_by_three(Square from, Square to) {
    static const unsigned PLACE_IN_RING[3][3] = {{0, 3, 6}, {5, UNREACHABLE, 1}, {2, 7, 4}};
    const unsigned start = PLACE_IN_RING[from.row][from.column];
    const unsigned target = PLACE_IN_RING[to.row][to.column];
    if (start == UNREACHABLE || target == UNREACHABLE) return UNREACHABLE;
    return smaller(distance(start, target), 8 - distance(start, target));
}

// `last` is the board's last row, and its last column.
static bool is_corner(Square square, unsigned last) {
    return (square.row == 0 || square.row == last) && (square.column == 0 || square.column == last);
}

// The target is `most` squares away on one axis, and `least` on the other.
static unsigned lower_bound(unsigned most, unsigned least) {
    // Half of `most`, rounded up. So many moves also cover `covered` squares on the other axis.
    const unsigned along = most - most / 2;
    const unsigned covered = along + most % 2;
    // Each further move covers three more. Written so, no sum can overflow.
    const unsigned moves = along + (larger(least, covered) - covered + 2) / 3;
    // One more, if so many would end on the wrong colour.
    return moves + (moves + most + least) % 2;
}

static unsigned fewest_moves(unsigned side, Square from, Square to) {
    const unsigned down = distance(from.row, to.row);
    const unsigned across = distance(from.column, to.column);
    const unsigned most = larger(down, across);
    const unsigned least = smaller(down, across);
    if (most > 0 && most <= 3) {
        // Published tests hold a coordinate equal to the side: that board is one larger.
        const unsigned largest = larger(larger(from.row, from.column), larger(to.row, to.column));
        const unsigned last = larger(side - 1, largest);
        if (last < 2) return UNREACHABLE;
        if (last == 2) return moves_on_three_by_three(from, to);

        const bool at_corner = is_corner(from, last) || is_corner(to, last);
        if (most == 1 && least == 0) return 3;
        if (most == 2 && least == 2) return 4;
        if (most == 1 && least == 1 && at_corner) return 4;
        if (most == 3 && least == 0 && at_corner && last == 3) return 5;
    }
    return lower_bound(most, least);
}

static inline Square next_square() {
    Square square;
    square.row = next_number();
    square.column = next_number();
    return square;
}

static void solve() {
    for (unsigned due = next_number(); due > 0; --due) {
        const unsigned side = next_number();
        const Square from = next_square();
        const Square to = next_square();
        if (lacks_number) break;
        const unsigned moves = fewest_moves(side, from, to);
        if (moves == UNREACHABLE) {
            *printed++ = '-';
            print(1, '\n');
        } else {
            print(moves, '\n');
        }
    }
    flush();
}
