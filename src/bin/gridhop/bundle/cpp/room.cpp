// Tells whether the input held the whole grid.
static bool mark_grid(const Room room) {
    void (*const mark)(Room, const unsigned*, const unsigned*, bool) = GRIDHOP_FASTEST(mark_row);
    for (size_t row = 0, ready; row < room.side; ++row) {
        const size_t to_below = row + 1 < room.side ? room.side : 0;
        const unsigned* const values = gridhop::in.numbers(to_below + room.side, ready);
        if (ready < to_below + room.side) return false;
        mark(room, values, values + to_below, row == 0);
        gridhop::in.skip(room.side);
    }
    return true;
}

int main() {
    // Only the part that a grid needs is ever touched.
    static Word ends[MAX_SIDE * MAX_SIDE / WORD_BITS + 1];
    for (unsigned cases = gridhop::next_number(gridhop::in), done = 0; done < cases;) {
        const size_t side = gridhop::next_number(gridhop::in);
        const Room room = {side, side * side, ends};
        if (side == 0 || side > MAX_SIDE || !mark_grid(room)) break;
        const Chain best = longest_chain(room);
        char* at = gridhop::out.reserve(34);
        *at++ = '#';
        at = print(at, ++done);
        *at++ = ' ';
        at = print(at, best.start);
        *at++ = ' ';
        at = print(at, best.length);
        *at++ = '\n';
        gridhop::out.finish(at);
    }
    gridhop::out.flush();
    return 0;
}
