// Standard input, a block at a time.

#pragma once
#include "stream.h"

namespace gridhop {
namespace detail {

// The bytes that may stay unread when the next block comes, and those that stand before and after the text.
const size_t MOST_KEPT = BLOCK + 4096 - 64, LEAD = 64, TRAIL = 128;

struct Text {
    char bytes[LEAD + MOST_KEPT + BLOCK + TRAIL];
    // What is unread. Both are null before the first block.
    char *at, *end;
    bool has_ended, has_failed;

    // Adds a block to the unread bytes, and keeps the one before them. Tells whether any came.
    bool refill() {
        char* const block = bytes + LEAD + MOST_KEPT;
        const size_t kept = static_cast<size_t>(end - at);
        if (at)
            std::memmove(block - kept - 1, at - 1, kept + 1);
        else
            block[-1] = '\n';
        const long count = has_ended ? 0 : receive(block, BLOCK);
        has_ended = count <= 0;
        has_failed |= count < 0;
        at = block - kept;
        end = block + larger(count, 0L);
        // Digits, so that no number seems to end past the text.
        std::memset(end, '1', TRAIL);
        return !has_ended;
    }
};

static Text& text = Single<Text>::instance;

}  // namespace detail
}  // namespace gridhop
