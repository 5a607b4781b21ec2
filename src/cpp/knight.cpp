#include "numbers.h"
#include "print.h"

using namespace gridhop::detail;

static const unsigned UNREACHABLE = ~0u, SHORT = 0;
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
    return (square.row == 0 || square.row == last) && (square.column == 0 || square.column == last);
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
    const bool at_corner = in_corner(from, last) || in_corner(to, last);
    if (longer == 0) return 0;
    if (last < 2) return UNREACHABLE;
    if (last == 2) return three_by_three(from, to);
    if (longer == 1 && shorter == 0) return 3;
    if (longer == 2 && shorter == 2) return 4;
    if (longer == 1 && at_corner) return 4;
    if (longer == 3 && shorter == 0 && at_corner && last == 3) return 5;
    return lower_bound(longer, shorter);
}

// Gives each trip its lower bound, which is exact, or SHORT if it may not be.
static void long_trips(const unsigned* trip, size_t count, unsigned* moves) {
    for (size_t done = 0; done < count; ++done, trip += FIELDS) {
        const unsigned down = gap(trip[1], trip[3]), across = gap(trip[2], trip[4]),
                       longer = larger(down, across);
        moves[done] = longer > 3 ? lower_bound(longer, down + across - longer) : SHORT;
    }
}

#ifdef GRIDHOP_AVX2
static GRIDHOP_AVX2 void long_trips_avx2(const unsigned* trip, size_t count, unsigned* moves) {
    for (size_t done = 0; done < count; done += 8, trip += 8 * FIELDS) {
        Eight lines[4];
        load_cases(trip + 1, FIELDS, lines);
        const Eight down = most(lines[0], lines[2]) - least(lines[0], lines[2]),
                    across = most(lines[1], lines[3]) - least(lines[1], lines[3]);
        const Eight longer = most(down, across), shorter = least(down, across);
        const Eight along = longer - longer / 2, covered = along + (longer & 1);
        const Eight bound = along + (most(shorter, covered) - covered + 2) / 3;
        store(moves + done, Vector((bound + ((bound ^ longer ^ shorter) & 1)) & Eight(longer > 3)));
    }
}
#endif

static void answer(const unsigned* trips, size_t count) {
    static unsigned all_moves[MOST_AT_ONCE];
    GRIDHOP_FASTEST(long_trips)(trips, count, all_moves);
    char* at = output.reserve(count * LONGEST_LINE);
    for (size_t index = 0; index < count; ++index) {
        unsigned moves = all_moves[index];
        if (moves == SHORT && (moves = short_trip(trips + FIELDS * index)) == UNREACHABLE)
            *at++ = '-', moves = 1;
        at = print(at, moves);
        *at++ = '\n';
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
