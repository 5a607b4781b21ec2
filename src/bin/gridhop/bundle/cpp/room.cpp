#include <cstdlib>

static const unsigned MAX_SIDE = 10000, SPARE_MARKS = 72;

// The last three rows, each between zeros.
static unsigned* row_at(unsigned row, unsigned side) {
    static unsigned rows[GROUP + 3 * (MAX_SIDE + 2 * GROUP)];
    return rows + GROUP + row % 3 * (side + 2 * GROUP);
}

// False if the input ends.
static bool read_row(unsigned* row, unsigned side) {
    row[-1] = 0;
    std::memset(row + side, 0, 2 * GROUP * sizeof *row);
    while (side > 0 && has_number()) {
        const unsigned count = std::min(side, static_cast<unsigned>(end_of_numbers - next_number));
        std::memcpy(row, next_number, count * sizeof *row);
        row += count, next_number += count, side -= count;
    }
    return side == 0;
}

static bool mark_grid(unsigned char* marks, unsigned limit, unsigned side) {
    if (!read_row(row_at(0, side), side)) return false;
    for (unsigned row = 0; row < side; ++row) {
        // A row stands in for one that is missing: no value follows itself.
        const unsigned above = row - (row > 0), below = row + (row + 1 < side);
        if (below > row && !read_row(row_at(below, side), side)) return false;
        FASTEST(mark_row)(marks, limit, row_at(above, side), row_at(row, side), row_at(below, side), side);
    }
    marks[0] = 0;
    std::memset(marks + side * side, 0, SPARE_MARKS);
    return true;
}

int main() {
    unsigned cases = 0, side, limit = 0;
    unsigned char* marks = 0;
    take(cases);
    for (unsigned done = 0; done < cases && take(side) && side > 0 && side <= MAX_SIDE; ++done) {
        if (side * side > limit) {
            while (side * side > limit) limit = 2 * limit + 1;
            // Fresh zeros cost nothing until they are touched.
            std::free(marks);
            marks = static_cast<unsigned char*>(std::calloc(limit + SPARE_MARKS, 1));
        }
        if (!marks || !mark_grid(marks, limit, side)) break;
        const Chain best = FASTEST(longest_chain)(marks, side * side);
        std::memset(marks, 0, side * side);
        put('#'), put_number(done + 1);
        put(' '), put_number(best.start);
        put(' '), put_number(best.length);
        end_line();
    }
    std::free(marks);
    flush();
    return 0;
}
