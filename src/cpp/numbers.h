// The input as numbers, in bulk and with no check: any byte but a digit parts two of them.

#pragma once
#include "scan.h"
#include "text.h"

#ifdef GRIDHOP_AVX2
#include "scan_avx2.h"
#define GRIDHOP_FASTEST(name) (gridhop::detail::has_avx2() ? name##_avx2 : name)
#else
#define GRIDHOP_FASTEST(name) name
#endif

namespace gridhop {
namespace detail {

// The most numbers that a call may ask for, and the spare ones that it may look at around them.
const size_t MOST_WANTED = 20000, SPARE_NUMBERS = 72;

struct Numbers {
    unsigned all[MOST_WANTED + BLOCK / 2 + 3 * SPARE_NUMBERS];
    size_t next, end;

    unsigned* first() { return all + SPARE_NUMBERS; }

    // Scans the next block, behind the numbers that are left.
    void refill() {
        end -= next;
        std::memmove(first(), first() + next, end * sizeof *all);
        next = 0;
        // The digits at the end of a block may be half a number. Any before its last 16 are leading zeros.
        const bool has_more = text.refill();
        char* whole = text.end;
        while (has_more && whole > text.at && is_digit(whole[-1])) --whole;
        const size_t kept = smaller<size_t>(static_cast<size_t>(text.end - whole), 16);
        char digits[16];
        std::memcpy(digits, text.end - kept, kept);
        std::memset(whole, ' ', TRAIL);
        end = static_cast<size_t>(GRIDHOP_FASTEST(scan)(text.at, whole, first() + end) - first());
        text.at = static_cast<char*>(std::memcpy(whole + 1, digits, kept));
        text.end = text.at + kept;
    }
};

// The next `wanted` numbers, or fewer at the end, and how many are ready. They stay until they are passed.
inline const unsigned* next_numbers(size_t wanted, size_t& ready) {
    Numbers& scanned = Single<Numbers>::instance;
    while (scanned.end - scanned.next < wanted && !text.has_ended) scanned.refill();
    ready = scanned.end - scanned.next;
    return scanned.first() + scanned.next;
}

inline void pass_numbers(size_t count) { Single<Numbers>::instance.next += count; }

// Takes one, or gives 0 at the end.
inline unsigned next_number() {
    size_t ready;
    const unsigned* const number = next_numbers(1, ready);
    pass_numbers(ready > 0);
    return ready > 0 ? *number : 0;
}

}  // namespace detail
}  // namespace gridhop
