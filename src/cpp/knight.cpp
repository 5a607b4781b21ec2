#include "answers.h"
#include "numbers.h"

using namespace gridhop::detail;

static const unsigned UNREACHABLE = ~0u;
static const size_t FIELDS = 5, MOST_AT_ONCE = 1024, LONGEST_LINE = 11;

struct Square {
    unsigned row, column;
};

static GRIDHOP_INLINE unsigned gap(unsigned a, unsigned b) { return larger(a, b) - smaller(a, b); }

// A move gains at most 2 on an axis and 3 on both, and changes the square's colour.
static GRIDHOP_INLINE unsigned lower_bound(unsigned longer, unsigned shorter) {
    // In terms that cannot overflow.
    const unsigned along = longer - longer / 2, covered = along + longer % 2;
    const unsigned moves = along + (larger(shorter, covered) - covered + 2) / 3;
    return moves + ((moves ^ longer ^ shorter) & 1);
}

static bool in_corner(Square square, unsigned last) {
    return ((square.row == 0) | (square.row == last)) & ((square.column == 0) | (square.column == last));
}

// On a 3x3 board the moves join the outer squares in one ring, and never reach the centre.
static unsigned three_by_three(Square from, Square to) {
    static const unsigned PLACE_IN_RING[3][3] = {{0, 3, 6}, {5, UNREACHABLE, 1}, {2, 7, 4}};
    const unsigned a = PLACE_IN_RING[from.row][from.column], b = PLACE_IN_RING[to.row][to.column];
    return a == UNREACHABLE || b == UNREACHABLE ? UNREACHABLE : smaller(gap(a, b), 8 - gap(a, b));
}

// For a target at most three squares away.
static unsigned short_trip(const unsigned* trip) {
    const Square from = {trip[1], trip[2]}, to = {trip[3], trip[4]};
    // Published test data holds a coordinate equal to the side: that board is one larger.
    const unsigned last =
        larger(trip[0] - 1, larger(larger(from.row, from.column), larger(to.row, to.column)));
    const unsigned down = gap(from.row, to.row), across = gap(from.column, to.column);
    const unsigned longer = larger(down, across), shorter = smaller(down, across);
    const bool at_corner = in_corner(from, last) + in_corner(to, last) > 0;
    if (longer == 0) return 0;
    if (last < 2) return UNREACHABLE;
    if (last == 2) return three_by_three(from, to);
    // With `|` and `&`, since a branch on a short trip's offset would mispredict.
    const unsigned offset = 10 * longer + shorter;
    const bool takes_two_more =
        (offset == 10) | (offset == 22) | (at_corner & ((offset == 11) | ((offset == 30) & (last == 3))));
    return lower_bound(longer, shorter) + 2 * takes_two_more;
}

// Gives each trip its lower bound, which is exact unless its bit in `shorts` is set.
static void long_trips(const unsigned* trip, size_t count, unsigned* moves, Word* shorts) {
    std::memset(shorts, 0, MOST_AT_ONCE / 8);
    for (size_t done = 0; done < count; ++done, trip += FIELDS) {
        const unsigned down = gap(trip[1], trip[3]), across = gap(trip[2], trip[4]),
                       longer = larger(down, across);
        moves[done] = lower_bound(longer, down + across - longer);
        if (longer <= 3) shorts[done / WORD_BITS] |= Word(1) << done % WORD_BITS;
    }
}

#ifdef GRIDHOP_AVX2
static GRIDHOP_AVX2 void long_trips_avx2(const unsigned* trip, size_t count, unsigned* moves, Word* shorts) {
    for (size_t done = 0; done < count; done += 8, trip += 8 * FIELDS) {
        Eight lines[4];
        load_cases(trip + 1, FIELDS, lines);
        const Eight down = most(lines[0], lines[2]) - least(lines[0], lines[2]),
                    across = most(lines[1], lines[3]) - least(lines[1], lines[3]);
        const Eight longer = most(down, across), shorter = least(down, across);
        const Eight along = longer - longer / 2, covered = along + (longer & 1);
        const Eight bound = along + (most(shorter, covered) - covered + 2) / 3;
        store(moves + done, Vector(bound + ((bound ^ longer ^ shorter) & 1)));
        reinterpret_cast<unsigned char*>(shorts)[done / 8] =
            static_cast<unsigned char>(_mm256_movemask_ps(__m256(longer <= 3)));
    }
}
#endif

// The line of each number below 1,000 that has been printed, and its length.
static char short_lines[1000][4];
static unsigned char line_lengths[1000];

static __attribute__((noinline)) char* print_line(char* const start, unsigned moves) {
    char* at = start;
    if (moves == UNREACHABLE) *at++ = '-';
    at = print(at, moves == UNREACHABLE ? 1 : moves);
    *at++ = '\n';
    if (moves < 1000)
        std::memcpy(short_lines[moves], start, 4),
            line_lengths[moves] = static_cast<unsigned char>(at - start);
    return at;
}

static void answer(const unsigned* trips, size_t count) {
    static unsigned all_moves[MOST_AT_ONCE];
    static Word shorts[MOST_AT_ONCE / WORD_BITS];
    GRIDHOP_FASTEST(long_trips)(trips, count, all_moves, shorts);
    // A word of trips at a time, so that looking for the short ones mispredicts seldom.
    for (size_t first = 0; first < count; first += WORD_BITS) {
        for (Word bits = shorts[first / WORD_BITS]; bits != 0; bits &= bits - 1) {
            const size_t index = first + static_cast<size_t>(__builtin_ctzll(bits));
            if (index < count) all_moves[index] = short_trip(trips + FIELDS * index);
        }
    }
    char* at = output.reserve(count * LONGEST_LINE);
    for (const unsigned* next = all_moves; next < all_moves + count; ++next) {
        const size_t moves = *next, length = moves < 1000 ? line_lengths[moves] : 0;
        if (__builtin_expect(length == 0, false))
            at = print_line(at, *next);
        else
            at = static_cast<char*>(std::memcpy(at, short_lines[moves], 4)) + length;
    }
    output.finish(at);
}

int main() {
    for (size_t due = next_number(), ready; due > 0;) {
        const unsigned* const trips = next_numbers(FIELDS, ready);
        const size_t count = smaller(smaller(due, ready / FIELDS), MOST_AT_ONCE);
        if (count == 0) break;
        answer(trips, count);
        pass_numbers(count * FIELDS);
        due -= count;
    }
    output.flush();
    return 0;
}
