// Standard output, a block at a time. Numbers are printed four digits at a time, from a table.

#pragma once
#include "stream.h"

namespace gridhop {
namespace detail {

// clang-format off
#define GRIDHOP_10(p) p "0" p "1" p "2" p "3" p "4" p "5" p "6" p "7" p "8" p "9"
#define GRIDHOP_100(p)                                                                                \
    GRIDHOP_10(p "0") GRIDHOP_10(p "1") GRIDHOP_10(p "2") GRIDHOP_10(p "3") GRIDHOP_10(p "4")         \
    GRIDHOP_10(p "5") GRIDHOP_10(p "6") GRIDHOP_10(p "7") GRIDHOP_10(p "8") GRIDHOP_10(p "9")
#define GRIDHOP_1000(p)                                                                               \
    GRIDHOP_100(p "0") GRIDHOP_100(p "1") GRIDHOP_100(p "2") GRIDHOP_100(p "3") GRIDHOP_100(p "4")    \
    GRIDHOP_100(p "5") GRIDHOP_100(p "6") GRIDHOP_100(p "7") GRIDHOP_100(p "8") GRIDHOP_100(p "9")

// The text of a number below 10,000, with its leading zeros.
GRIDHOP_INLINE const char* four_digits(size_t number) {
    return &GRIDHOP_1000("0") GRIDHOP_1000("1") GRIDHOP_1000("2") GRIDHOP_1000("3") GRIDHOP_1000("4")
        GRIDHOP_1000("5") GRIDHOP_1000("6") GRIDHOP_1000("7") GRIDHOP_1000("8") GRIDHOP_1000("9")[4 * number];
}
// clang-format on

// Prints at `at`, and gives the end. It may spoil three bytes after that.
GRIDHOP_INLINE char* print_four(char* at, size_t number, size_t skipped) {
    std::memcpy(at, four_digits(number) + skipped, 4);
    return at + 4 - skipped;
}

class Output {
  public:
    // Print up to `most` bytes, at most a block, and then pass their end to `finish`.
    GRIDHOP_INLINE char* reserve(size_t most) {
        if (!next || static_cast<size_t>(next - bytes) + most > BLOCK) flush();
        return next;
    }

    GRIDHOP_INLINE void finish(char* end) { next = end; }

    // One test for a byte or a number: whether it may go straight to `next`.
    GRIDHOP_INLINE bool is_ready() const { return next < limit; }

    // `is_ready` fails from `hold` until `release`, which also makes space for a number.
    void hold() { limit = 0; }

    void release() {
        const size_t LONGEST = 32;
        limit = bytes + BLOCK - LONGEST;
        reserve(LONGEST);
    }

    void put(const char* first, size_t count) {
        for (size_t part; count > 0; first += part, count -= part) {
            part = smaller(count, BLOCK);
            finish(static_cast<char*>(std::memcpy(reserve(part), first, part)) + part);
        }
    }

    // Sends all that has been printed. If that fails, the program ends with status 1.
    void flush() {
        const size_t count = next ? static_cast<size_t>(next - bytes) : 0;
        next = bytes;
#ifdef GRIDHOP_PRIVATE_OUTPUT
        if (count == 0) return;
#endif
        if (!transmit(bytes, count)) {
            std::perror("gridhop: cannot write the output");
            std::exit(1);
        }
    }

    // Ends a value. Where the C library prints too, the text goes on to its buffer; `flush` sees any error.
    GRIDHOP_INLINE void pass_on() {
#ifndef GRIDHOP_PRIVATE_OUTPUT
        if (next == bytes + 1)
            std::putc(*bytes, stdout);
        else if (next > bytes)
            std::fwrite(bytes, 1, static_cast<size_t>(next - bytes), stdout);
        next = bytes;
#endif
    }

    // Null at the start, as is `limit`.
    char* next;

  private:
    char* limit;
    char bytes[BLOCK + 8];
};

static Output& output = Single<Output>::instance;

}  // namespace detail
}  // namespace gridhop
