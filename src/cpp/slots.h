// The bytes before each token's end are copied into a slot of one, two or four words.

#pragma once
#include "avx2.h"

namespace gridhop {
namespace detail {

// A window has a byte for each bit of a word. A batch has so many windows, and at most so many tokens.
const size_t WINDOW = 64, PER_WINDOW = WINDOW / 2, BATCH = 64, CAPACITY = (BATCH + 1) * PER_WINDOW;
// A batch of fewer tokens, such as the end of a block, tells nothing about the next.
const size_t FEWEST_TOKENS_TO_ADAPT = 32;

// The words of a slot. A number must not fill it.
enum Size { SHORT_SLOT = 1, MEDIUM_SLOT = 2, LONG_SLOT = 4 };

// The places in one window at which tokens end: the byte after each.
struct TokenEnds {
    uint64_t bits;

    // From the bytes that are in tokens, in this window and in the one before.
    static GRIDHOP_INLINE TokenEnds of(uint64_t inside, uint64_t before) {
        const TokenEnds ends = {(inside << 1 | before >> (WINDOW - 1)) & ~inside};
        return ends;
    }

    GRIDHOP_STEP size_t count() const { return count_bits(bits); }

    // Removes the first place, and gives it. With none left, it gives the window's end.
    GRIDHOP_STEP size_t pop() {
        const size_t place = _tzcnt_u64(bits);
        bits &= bits - 1;
        return place;
    }
};

struct Slots {
    uint64_t words[LONG_SLOT * CAPACITY] __attribute__((aligned(32)));
    // For each window, the bytes that are in tokens.
    uint64_t inside[BATCH];
    // How many slots each window fills, whether it needs them or not: a loop that ended with the
    // window's tokens would mispredict. It follows the density of the last batch.
    size_t usual;
    // The size to try first; 0 at the start.
    Size size;
};

static Slots& slots = Single<Slots>::instance;

template <Size SIZE>
GRIDHOP_STEP void fill_slot(const char* window, TokenEnds& ends, uint64_t* slot) {
    const char* const first = window + ends.pop() - SIZE * sizeof *slot;
    if (SIZE == LONG_SLOT)
        store(slot, load(first));
    else
        std::memcpy(slot, first, SIZE * sizeof *slot);
}

// Fills slots from `DONE` on: two at a time, or four long ones. The compiler unrolls this, as it would not a
// loop.
template <Size SIZE, size_t DONE>
struct Window {
    static GRIDHOP_STEP void fill(const char* window, TokenEnds ends, size_t count, uint64_t* words) {
        fill_slot<SIZE>(window, ends, words + SIZE * DONE);
        fill_slot<SIZE>(window, ends, words + SIZE * (DONE + 1));
        const bool is_halfway = SIZE != SHORT_SLOT && DONE % 4 == 0;
        if (is_halfway || DONE + 2 < count) Window<SIZE, DONE + 2>::fill(window, ends, count, words);
    }
};

template <Size SIZE>
struct Window<SIZE, PER_WINDOW> {
    static GRIDHOP_STEP void fill(const char*, TokenEnds, size_t, uint64_t*) {}
};

// Fills a slot for each token that ends in the windows, and gives their count.
template <Size SIZE>
GRIDHOP_AVX2 size_t fill_slots(const char* text, size_t windows) {
    const size_t usual = slots.usual;
    size_t count = 0;
    uint64_t before = 0;
    for (size_t window = 0; window < windows; ++window, text += WINDOW) {
        const TokenEnds ends = TokenEnds::of(slots.inside[window], before);
        before = slots.inside[window];
        Window<SIZE, 0>::fill(text, ends, larger(ends.count(), usual), slots.words + SIZE * count);
        count += ends.count();
    }
    // Half a token more than the mean, rounded up.
    if (count >= FEWEST_TOKENS_TO_ADAPT) slots.usual = (2 * count / windows + 3) / 2;
    // The last vector's spare slots hold no digit, so that they cannot seem too short.
    std::memset(slots.words + SIZE * count, 0, 3 * LONG_SLOT * sizeof *slots.words);
    return count;
}

}  // namespace detail
}  // namespace gridhop
