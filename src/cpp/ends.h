// Only the values that begin or end a chain are stored, a bit each. In rising order they pair up.
//
// A link joins two cells side by side whose values differ by one. A cell inside a chain has two
// links, and one that stands alone has none. So the ends are the cells with an odd count of links.

#pragma once
#include "scan.h"

using namespace gridhop::detail;

static const size_t MAX_SIDE = 10000;

struct Room {
    size_t side, cells;
    Word* ends;
};

struct Chain {
    unsigned start, length;
};

// A value out of range is stored as the last, so that it stays inside the set.
static GRIDHOP_INLINE void store_end(const Room room, size_t value) {
    value = smaller(value, room.cells);
    room.ends[value / WORD_BITS] |= Word(1) << value % WORD_BITS;
}

static GRIDHOP_INLINE bool are_linked(unsigned a, unsigned b) { return ((a - b + 1) & ~2u) == 0; }

// For the last row, `below` is the row itself: no value is linked to itself.
static void mark_row(const Room room, const unsigned* row, const unsigned* below, bool is_first) {
    static bool links_up[MAX_SIDE];
    bool left = false;
    for (size_t column = 0; column < room.side; ++column) {
        const bool down = are_linked(row[column], below[column]), up = !is_first && links_up[column];
        const bool right = column + 1 < room.side && are_linked(row[column], row[column + 1]);
        if (left ^ right ^ down ^ up) store_end(room, row[column]);
        links_up[column] = down;
        left = right;
    }
}

// Whether `word` has so many zeros in a row.
static GRIDHOP_INLINE bool has_zeros(Word word, unsigned count) {
    Word starts = ~word;
    for (unsigned length = 1, step; length < smaller(count, WORD_BITS); length += step) {
        step = smaller(length, count - length);
        starts &= starts >> step;
    }
    return starts != 0 || count == 0;
}

// On a tie, the earliest. It leaves the set empty.
static Chain longest_chain(const Room room) {
    Chain best = {1, 1};
    unsigned before = 0, is_inside = 0;
    for (unsigned base = 0; base <= room.cells; base += WORD_BITS) {
        const Word word = room.ends[base / WORD_BITS];
        if (word == 0) continue;
        room.ends[base / WORD_BITS] = 0;
        // A longer chain needs a wide gap between two ends. Without one, only the first end counts.
        Word ends = has_zeros(word, best.length - 1) ? word : word & (0 - word);
        const Word passed = word ^ ends;
        for (; ends != 0; ends &= ends - 1, is_inside ^= 1) {
            const unsigned value = base + static_cast<unsigned>(__builtin_ctzll(ends));
            if (is_inside & (value - before >= best.length))
                best.start = before, best.length = value - before + 1;
            before = value;
        }
        before = base + 63 - static_cast<unsigned>(__builtin_clzll(word));
        is_inside ^= static_cast<unsigned>(__builtin_parityll(passed));
    }
    return best;
}
