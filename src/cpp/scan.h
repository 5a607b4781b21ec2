// Text to numbers on any CPU. Any byte but a digit parts two numbers.

#pragma once
#include "word.h"

namespace gridhop {
namespace detail {

#ifdef GRIDHOP_UNOPTIMISED
const bool IS_OPTIMISED = false;
#else
const bool IS_OPTIMISED = true;
#endif

// Takes one number and the blank after it, or else one blank.
GRIDHOP_INLINE void take_one(const char*& at, unsigned*& out) {
    const Word values = load_word(at) ^ '0' * EACH_BYTE, stops = stops_of(values);
    // The product counts the bytes below the lowest stop.
    const Word length =
        ((stops & (0 - stops)) >> 7) * ((sizeof(Word) - EACH_BYTE) * EACH_BYTE) >> (WORD_BITS - 8);
    if (length > 0 && is_little_endian()) {
        *out++ = number_of(values, length);
        at += length;
    } else if (is_digit(*at)) {
        for (*out = 0; is_digit(*at); ++at) *out = *out * 10 + static_cast<unsigned>(*at - '0');
        ++out;
    }
    ++at;
}

// What starting a run of one width costs, in bytes that would have been read meanwhile.
const std::ptrdiff_t RUN_COST = 200;

GRIDHOP_INLINE const char* after_number(const char* at) {
    while (is_digit(*at)) ++at;
    return at;
}

// While numbers keep one width, none waits for the length of another. The blanks after `end` stop a run.
GRIDHOP_INLINE void take_equal_widths(const char*& at, const char* end, unsigned*& out) {
    for (std::ptrdiff_t credit = RUN_COST; credit >= 0 && at < end && is_little_endian();) {
        const char* const start = at;
        const Word length = static_cast<Word>(after_number(at) - at);
        if (length == 0 || length >= sizeof(Word)) return;
        const Word stop = Word(0x80) << 8 * length, through_stop = stop | (stop - 1);
        for (Word values; values = load_word(at) ^ '0' * EACH_BYTE, (stops_of(values) & through_stop) == stop;
             at += length + 1) {
            *out++ = number_of(values, length);
        }
        while (at < end && !is_digit(*at)) ++at;
        credit = smaller(credit + (at - start) - RUN_COST, 5 * RUN_COST);
    }
}

// Each number waits for the length of the one before it, so three thirds advance in turn.
inline unsigned* take_thirds(const char* a, const char* end, unsigned* numbers) {
    static unsigned second[BLOCK], third[BLOCK];
    const char *const a_end = after_number(a + (end - a) / 3), *const b_end =
                                                                   after_number(a_end + (end - a_end) / 2);
    const char *b = a_end, *c = b_end;
    unsigned *b_out = second, *c_out = third;
    while (a < a_end && b < b_end && c < end) take_one(a, numbers), take_one(b, b_out), take_one(c, c_out);
    while (a < a_end) take_one(a, numbers);
    while (b < b_end) take_one(b, b_out);
    while (c < end) take_one(c, c_out);
    const size_t b_count = static_cast<size_t>(b_out - second), c_count = static_cast<size_t>(c_out - third);
    std::memcpy(numbers, second, b_count * sizeof *numbers);
    std::memcpy(numbers + b_count, third, c_count * sizeof *numbers);
    return numbers + b_count + c_count;
}

// Takes one byte with no branch. `inside` is all ones after a digit, and else zero.
GRIDHOP_INLINE void take_byte(const char* at, const Word* digit_masks, Word& number, Word& inside,
                              unsigned* out, size_t& count) {
    const Word byte = static_cast<unsigned char>(*at), now = digit_masks[byte];
    out[count] = static_cast<unsigned>(number);
    count += now < inside;
    number = (10 * number + (byte & 15)) & now;
    inside = now;
}

// The fastest way for numbers of up to three digits.
inline unsigned* take_bytes(const char* at, const char* end, unsigned* out) {
    static Word digit_masks[256];
    std::memset(digit_masks + '0', 255, 10 * sizeof(Word));
    size_t count = 0;
    for (Word number = 0, inside = 0; at <= end; at += 4) {
        take_byte(at, digit_masks, number, inside, out, count),
            take_byte(at + 1, digit_masks, number, inside, out, count);
        take_byte(at + 2, digit_masks, number, inside, out, count),
            take_byte(at + 3, digit_masks, number, inside, out, count);
    }
    return out + count;
}

// The fastest way without optimisation, where each helper would be a call.
inline unsigned* take_plainly(const char* at, const char* end, unsigned* out) {
    while (at < end) {
        unsigned number = static_cast<unsigned>(*at++ - '0');
        if (number > 9) continue;
        for (unsigned digit; (digit = static_cast<unsigned>(*at++ - '0')) <= 9;) {
            number = 10 * number + digit;
        }
        *out++ = number;
    }
    return out;
}

// Gives the end of `numbers`. Blanks follow the text.
inline unsigned* scan(const char* at, const char* end, unsigned* numbers) {
    if (!IS_OPTIMISED) return take_plainly(at, end, numbers);
    static bool were_short;
    while (at < end && !is_digit(*at)) ++at;
    take_equal_widths(at, end, numbers);
    if (at >= end) return numbers;
    unsigned* const last = were_short ? take_bytes(at, end, numbers) : take_thirds(at, end, numbers);
    were_short = end - at < 4 * (last - numbers);
    return last;
}

}  // namespace detail
}  // namespace gridhop
