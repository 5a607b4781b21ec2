static const unsigned UNREACHABLE = ~0u;

struct Square {
    unsigned row, column;
};

static unsigned gap(unsigned a, unsigned b) { return std::max(a, b) - std::min(a, b); }

static bool in_corner(Square square, unsigned last) {
    return (square.row == 0 || square.row == last) && (square.column == 0 || square.column == last);
}

// On a 3x3 board the moves join the outer squares in one ring, and never reach the centre.
static unsigned three_by_three(Square from, Square to) {
    static const unsigned PLACE_IN_RING[3][3] = {{0, 3, 6}, {5, UNREACHABLE, 1}, {2, 7, 4}};
    const unsigned a = PLACE_IN_RING[from.row][from.column], b = PLACE_IN_RING[to.row][to.column];
    return a == UNREACHABLE || b == UNREACHABLE ? UNREACHABLE : std::min(gap(a, b), 8 - gap(a, b));
}

// Rows and columns run from 0 to `last`.
static unsigned fewest_moves(unsigned last, Square from, Square to) {
    const unsigned down = gap(from.row, to.row), across = gap(from.column, to.column);
    const unsigned longer = std::max(down, across), shorter = std::min(down, across);
    if (longer <= 3) {
        if (longer == 0) return 0;
        if (last < 2) return UNREACHABLE;
        if (last == 2) return three_by_three(from, to);
        const bool at_corner = in_corner(from, last) || in_corner(to, last);
        if (longer == 1 && shorter == 0) return 3;
        if (longer == 2 && shorter == 2) return 4;
        if (longer == 1 && at_corner) return 4;
        if (longer == 3 && shorter == 0 && at_corner && last == 3) return 5;
    }
    // Half the longer gap, or a third of both, in terms that cannot overflow.
    const unsigned along = longer - longer / 2, covered = along + longer % 2;
    const unsigned moves = along + (std::max(shorter, covered) - covered + 2) / 3;
    return moves + ((moves ^ longer ^ shorter) & 1);
}

int main() {
    unsigned cases = 0, side;
    Square from, to;
    for (take(cases); cases > 0; --cases) {
        if (!(take(side) && take(from.row) && take(from.column) && take(to.row) && take(to.column))) break;
        // Published test data holds a coordinate equal to the side: that board is one larger.
        const unsigned largest = std::max(std::max(from.row, from.column), std::max(to.row, to.column));
        const unsigned moves = fewest_moves(std::max(side - 1, largest), from, to);
        if (moves == UNREACHABLE) put('-');
        put_number(moves == UNREACHABLE ? 1 : moves);
        end_line();
    }
    flush();
    return 0;
}
