#include "answers.h"
#include "numbers.h"

#include "ends.h"
#ifdef GRIDHOP_AVX2
#include "ends_avx2.h"
#endif

// Tells whether the input held the whole grid.
static bool mark_grid(const Room room) {
    void (*const mark)(Room, const unsigned*, const unsigned*, bool) = GRIDHOP_FASTEST(mark_row);
    for (size_t row = 0, ready; row < room.side; ++row) {
        const size_t to_below = row + 1 < room.side ? room.side : 0;
        const unsigned* const values = next_numbers(to_below + room.side, ready);
        if (ready < to_below + room.side) return false;
        mark(room, values, values + to_below, row == 0);
        pass_numbers(room.side);
    }
    return true;
}

int main() {
    // Only the part that a grid needs is ever touched.
    static Word ends[MAX_SIDE * MAX_SIDE / WORD_BITS + 1];
    for (unsigned cases = next_number(), done = 0; done < cases;) {
        const size_t side = next_number();
        const Room room = {side, side * side, ends};
        if (side == 0 || side > MAX_SIDE || !mark_grid(room)) break;
        const Chain best = longest_chain(room);
        char* at = output.reserve(34);
        *at++ = '#';
        at = print(at, ++done);
        *at++ = ' ';
        at = print(at, best.start);
        *at++ = ' ';
        at = print(at, best.length);
        *at++ = '\n';
        output.finish(at);
    }
    output.flush();
    return 0;
}
