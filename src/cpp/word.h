// Several bytes of text in an ordinary register.

#pragma once
#include "base.h"

namespace gridhop {
namespace detail {

typedef size_t Word;  // Of 64 bits, or of 32.
const Word ONES = ~Word(0), EACH_BYTE = ONES / 255;
const unsigned WORD_BITS = 8 * sizeof(Word);

GRIDHOP_INLINE Word load_word(const void* at) {
    Word word;
    std::memcpy(&word, at, sizeof word);
    return word;
}

GRIDHOP_INLINE bool is_little_endian() { return load_word("\1\0\0\0\0\0\0") == 1; }

// Sets the top bit of the first byte that was no digit. A carry spoils only the bytes after it.
GRIDHOP_INLINE Word stops_of(Word values) {
    return ((values + 0x76 * EACH_BYTE) | values) & 0x80 * EACH_BYTE;
}

// The number in the first `length` bytes. Each product joins neighbours: digits, twos, fours.
GRIDHOP_INLINE unsigned number_of(Word values, Word length) {
    const Word twos = ((values << (WORD_BITS - 8 * length)) * (10 << 8 | 1) >> 8) & ONES / 257;
    const Word fours = (twos * (100ul << 16 | 1) >> 16) & ONES / 65537;
    return static_cast<unsigned>(WORD_BITS == 64 ? fours * (Word(10000) << WORD_BITS / 2 | 1) >> WORD_BITS / 2
                                                 : fours);
}

}  // namespace detail
}  // namespace gridhop
