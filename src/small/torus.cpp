// The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE).
//
// The axes are independent. Each is a ring, and the shorter way round counts.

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

static unsigned ring_steps(unsigned size, unsigned from, unsigned to) {
    const unsigned direct = from > to ? from - to : to - from;
    const unsigned around = size - direct;
    return direct < around ? direct : around;
}

static void solve() {
    const unsigned cases = next_number();
    for (unsigned done = 0; done < cases; ++done) {
        const unsigned rows = next_number();
        const unsigned columns = next_number();
        const unsigned r1 = next_number();
        const unsigned c1 = next_number();
        const unsigned r2 = next_number();
        const unsigned c2 = next_number();
        if (lacks_number) break;
        *printed++ = '#';
        print(done + 1, ' ');
        print(ring_steps(rows, r1, r2) + ring_steps(columns, c1, c2), '\n');
    }
    flush();
}
