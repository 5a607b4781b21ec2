// A value's mark says that the next value is next door. The longest chain is the longest run of marks.

static const unsigned GROUP = 8;
static const unsigned char MARKED = 255;

struct Chain {
    unsigned start, length;
};

// Marks `count` values from `lowest`. `limit` is one below a power of two, and keeps a wrong value
// inside `marks`.
static inline void mark_range(unsigned char* marks, unsigned limit, unsigned lowest, unsigned count) {
    std::memset(marks + (lowest & limit), MARKED, std::min(count, limit - (lowest & limit)));
}

// Marks the values from `row` on whose successors come next, or came last. Gives their count.
static unsigned mark_straight(unsigned char* marks, unsigned limit, const unsigned* row) {
    const unsigned* at = row;
    if (row[1] == *row + 1) {
        for (unsigned next = *row + 1; at[1] == next && next != 0; ++next) ++at;
    } else {
        for (unsigned next = row[-1] - 1; *at == next && next != 0; --next) ++at;
    }
    if (at > row) mark_range(marks, limit, std::min(*row, at[-1]), static_cast<unsigned>(at - row));
    return static_cast<unsigned>(at - row);
}

// Every row has zeros on both sides.
static void mark_row(unsigned char* marks, unsigned limit, const unsigned* above, const unsigned* row, const unsigned* below, unsigned side) {
    for (const unsigned* const end = row + side; row < end; above += GROUP, row += GROUP, below += GROUP) {
        if (row[GROUP] - row[0] + GROUP <= 2 * GROUP && (row[GROUP] - row[0]) % GROUP == 0) {
            const unsigned count = mark_straight(marks, limit, row);
            above += count, row += count, below += count;
        }
        // Without a branch, and for a fixed count, so that a compiler may use vectors.
        unsigned slots[GROUP], any = 0;
        for (int at = 0; at < static_cast<int>(GROUP); ++at) {
            const unsigned wanted = row[at] + 1;
            const unsigned followed = (row[at - 1] == wanted) | (row[at + 1] == wanted) | (above[at] == wanted) | (below[at] == wanted);
            any |= slots[at] = row[at] & limit & (0 - followed);
        }
        if (any == 0) continue;
        marks[slots[0]] = marks[slots[1]] = marks[slots[2]] = marks[slots[3]] = MARKED;
        marks[slots[4]] = marks[slots[5]] = marks[slots[6]] = marks[slots[7]] = MARKED;
    }
}

// On a tie, the earliest. Marks 0 and `rooms` are clear, and so are the 64 after that.
static Chain longest_chain(const unsigned char* marks, unsigned rooms) {
    Chain best = {1, 1};
    for (unsigned first = 1; first + best.length <= rooms;) {
        // A longer chain from `first` needs every mark up to this one, so look backward.
        unsigned last = first + best.length - 1;
        while (last >= first && marks[last]) --last;
        if (last < first) {
            const void* const gap = std::memchr(marks + first, 0, rooms + 1 - first);
            last = static_cast<unsigned>(static_cast<const unsigned char*>(gap) - marks);
            best.start = first, best.length = last - first + 1;
        }
        first = last + 1;
        while (first < rooms && load_word(marks + first) == 0) first += sizeof(Word);
    }
    return best;
}
