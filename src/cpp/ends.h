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

static GRIDHOP_INLINE unsigned are_linked(unsigned a, unsigned b) { return ((a - b + 1) & ~2u) == 0; }

// The fastest way without optimisation, where `are_linked` would be a call.
static void mark_plainly(const Room room, const unsigned* row, const unsigned* below, unsigned* above) {
    unsigned left = 0;
    for (const unsigned* const last = row + room.side - 1; row <= last; ++row) {
        const unsigned down = ((*row - *below++ + 1) & ~2u) == 0;
        const unsigned right = ((*row - row[1] + 1) & ~2u) == 0 && row < last;
        if (left ^ right ^ down ^ *above) store_end(room, *row);
        *above++ = down;
        left = right;
    }
}

// For the last row, `below` is the row itself: no value is linked to itself.
static void mark_row(const Room room, const unsigned* row, const unsigned* below, bool is_first) {
    // Without a branch, and for a fixed count, so that a compiler may use vectors.
    const size_t GROUP = 16;
    static unsigned above[MAX_SIDE + GROUP], found[MAX_SIDE + GROUP];
    if (is_first) std::memset(above, 0, (room.side + GROUP) * sizeof *above);
    if (!IS_OPTIMISED) return mark_plainly(room, row, below, above);
    const size_t last = room.side - 1;
    size_t count = 0;
    for (size_t first = 0; first <= last; first += GROUP) {
        const unsigned *const here = row + first, *const left = here - 1, *const under = below + first;
        unsigned is_end[GROUP], down[GROUP], any = 0;
        for (size_t at = 0; at < GROUP; ++at) {
            down[at] = are_linked(here[at], under[at]);
            is_end[at] = are_linked(here[at], left[at]) ^ are_linked(here[at], here[at + 1]) ^ down[at] ^
                         above[first + at];
            any |= is_end[at];
        }
        std::memcpy(above + first, down, sizeof down);
        // The numbers before and after the row are no neighbours of it.
        if (first == 0) any |= is_end[0] ^= are_linked(*here, *left);
        if (last - first < GROUP) {
            any |= is_end[last - first] ^= are_linked(row[last], row[last + 1]);
            for (size_t at = last - first + 1; at < GROUP; ++at) is_end[at] = 0;
        }
        if (any == 0) continue;
        for (size_t at = 0; at < GROUP; at += 4) {
            found[count] = here[at], count += is_end[at];
            found[count] = here[at + 1], count += is_end[at + 1];
            found[count] = here[at + 2], count += is_end[at + 2];
            found[count] = here[at + 3], count += is_end[at + 3];
        }
    }
    for (size_t at = 0; at < count; ++at) store_end(room, found[at]);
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

static GRIDHOP_INLINE unsigned ones_in(Word word) {
    word -= word >> 1 & ONES / 3;
    word = (word & ONES / 5) + (word >> 2 & ONES / 5);
    return static_cast<unsigned>(((word + (word >> 4)) & ONES / 17) * EACH_BYTE >> (WORD_BITS - 8));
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
            const unsigned value = base + ones_in(~ends & (ends - 1));
            if (is_inside & (value - before >= best.length))
                best.start = before, best.length = value - before + 1;
            before = value;
        }
        Word through_last = word | word >> 1;
        through_last |= through_last >> 2, through_last |= through_last >> 4,
            through_last |= through_last >> 8;
        through_last |= through_last >> 16, through_last |= through_last >> WORD_BITS / 2;
        before = base + ones_in(through_last) - 1;
        is_inside ^= ones_in(passed) % 2;
    }
    return best;
}
