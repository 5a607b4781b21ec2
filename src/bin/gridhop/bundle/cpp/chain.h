// The position index: places[value - 1] is row * (side + 1) + column. The spare column keeps the
// end of one row from touching the start of the next.

struct Chain {
    unsigned start, length;
};

// Gives `count` values their places, from `place` on. False if one is out of range.
static bool scatter(unsigned* places, unsigned rooms, const unsigned* values, unsigned count, unsigned place) {
    for (const unsigned* const end = values + count; values != end; ++values) {
        if (*values - 1 >= rooms) return false;
        places[*values - 1] = place++;
    }
    return true;
}

// On a tie, the earliest. The place after the last is adjacent to none.
static Chain longest_chain(const unsigned* places, unsigned rooms, unsigned stride) {
    Chain best = {1, 1};
    for (unsigned first = 0, last = 0; last < rooms; ++last) {
        const unsigned step = places[last + 1] - places[last];
        if (step == 1 || step + 1 == 0 || step == stride || step + stride == 0) continue;
        if (last - first >= best.length) best.start = first + 1, best.length = last - first + 1;
        first = last + 1;
    }
    return best;
}
