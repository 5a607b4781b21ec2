// Text to numbers on any CPU. Any byte but a digit parts two numbers.

#pragma once
#include "word.h"

namespace gridhop {
namespace detail {

// Takes one number and the blank after it, or else one blank.
GRIDHOP_INLINE void take_one(const char*& at, unsigned*& out) {
    const Word values = load_word(at) ^ '0' * EACH_BYTE, stops = stops_of(values);
    const Word length = stops ? static_cast<Word>(__builtin_ctzll(stops)) / 8 : 0;
    if (length > 0 && is_little_endian()) {
        *out++ = number_of(values, length);
        at += length;
    } else if (is_digit(*at)) {
        for (*out = 0; is_digit(*at); ++at) *out = *out * 10 + static_cast<unsigned>(*at - '0');
        ++out;
    }
    ++at;
}

// Gives the end of `numbers`. Blanks follow the text.
inline unsigned* scan(const char* at, const char* end, unsigned* numbers) {
    while (at < end) take_one(at, numbers);
    return numbers;
}

}  // namespace detail
}  // namespace gridhop
