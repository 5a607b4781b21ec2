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
static char input[BLOCK + 1], *at = input, *end = input;
static bool has_ended, lacks_number;

static bool refill() {
    const long count = has_ended ? 0 : receive(input);
    has_ended = count <= 0;
    at = input, end = input + (has_ended ? 0 : count), *end = 0;
    return !has_ended;
}

// Any byte but a digit parts two numbers.
static inline unsigned next_number() {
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

static char output[BLOCK + 64], *printed = output;

static void print(unsigned number, char after) {
    char* last = printed;
    for (unsigned rest = number; rest >= 10; rest /= 10) ++last;
    for (char* digit = last + 1; digit > printed; number /= 10) *--digit = char('0' + number % 10);
    last[1] = after, printed = last + 2;
    if (printed >= output + BLOCK) transmit(output, printed - output), printed = output;
}

const unsigned UNREACHABLE = ~0u;

static unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }
static unsigned gap(unsigned a, unsigned b) { return 2 * larger(a, b) - a - b; }

static unsigned fewest_moves(unsigned side, unsigned r1, unsigned c1, unsigned r2, unsigned c2) {
    const unsigned down = gap(r1, r2), across = gap(c1, c2);
    const unsigned most = larger(down, across), least = down + across - most;
    if (most > 0 && most <= 3) {
        // Published tests hold a coordinate equal to the side: that board is one larger.
        const unsigned last = larger(side - 1, larger(larger(r1, c1), larger(r2, c2)));
        if (last < 2 || (last == 2 && (r1 * c1 == 1 || r2 * c2 == 1))) return UNREACHABLE;
        if (last == 2) {
            // On 3 x 3 the moves join the outer squares in one ring. These are their places in it.
            const unsigned apart = gap("0365.1274"[3 * r1 + c1], "0365.1274"[3 * r2 + c2]);
            return 4 - gap(apart, 4);
        }
        const bool at_corner = (r1 % last == 0 && c1 % last == 0) || (r2 % last == 0 && c2 % last == 0);
        if (most == 1 && least == 0) return 3;
        if ((most == 2 && least == 2) || (most == 1 && at_corner)) return 4;
        if (most == 3 && least == 0 && last == 3 && at_corner) return 5;
    }
    // The larger of most / 2 and (most + least) / 3, rounded up, in terms that cannot overflow.
    const unsigned along = most - most / 2, covered = along + most % 2;
    const unsigned moves = along + (larger(least, covered) - covered + 2) / 3;
    return moves + (moves + most + least) % 2;
}

static void solve() {
    for (unsigned due = next_number(); due > 0; --due) {
        const unsigned side = next_number(), r1 = next_number(), c1 = next_number();
        const unsigned r2 = next_number(), c2 = next_number();
        if (lacks_number) break;
        unsigned moves = fewest_moves(side, r1, c1, r2, c2);
        if (moves == UNREACHABLE) *printed++ = '-', moves = 1;
        print(moves, '\n');
    }
    transmit(output, printed - output);
}
