// Short numbers, with or without a point, straight from their text.

#pragma once
#include "word.h"

namespace gridhop {
namespace detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"
typedef long long Long;
typedef unsigned long long Unsigned;
#pragma GCC diagnostic pop

// The value of a token that is to be read from its text, and of the place after the last token.
const Long OTHER = -Long(~Unsigned(0) >> 1) - 1;

GRIDHOP_INLINE bool is_blank(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

// So many digits always fit 64 bits.
const size_t MOST_DIGITS = 19;

GRIDHOP_INLINE Unsigned power_of_ten(size_t zeros) {
    const Unsigned E8 = 100000000;
    static const Unsigned POWERS[MOST_DIGITS + 1] = {1,          10,           100,           1000,
                                                     10000,      100000,       1000000,       10000000,
                                                     E8,         E8 * 10,      E8 * 100,      E8 * 1000,
                                                     E8 * 10000, E8 * 100000,  E8 * 1000000,  E8 * 10000000,
                                                     E8 * E8,    E8 * E8 * 10, E8 * E8 * 100, E8 * E8 * 1000};
    return POWERS[zeros];
}

// Puts the digits at `at` behind `number`, and gives their count. It stops soon after too many.
GRIDHOP_INLINE size_t append_digits(const char* at, Unsigned& number) {
    for (size_t done = 0; done <= MOST_DIGITS; done += sizeof(Word)) {
        const Word values = load_word(at + done) ^ '0' * EACH_BYTE, stops = stops_of(values);
        if (stops != 0) {
            const size_t count = static_cast<size_t>(__builtin_ctzll(stops)) / 8;
            // A leading zero, since the count may be 0.
            number = number * power_of_ten(count) + number_of(values << 8, count + 1);
            return done + count;
        }
        number = number * power_of_ten(sizeof(Word)) + number_of(values, sizeof(Word));
    }
    return MOST_DIGITS + 1;
}

// The bytes that `Decimal::take` may look at.
const size_t DECIMAL_BYTES = 64;

// `digits` over a power of ten, with a sign.
struct Decimal {
    Unsigned digits;
    size_t places;
    bool is_negative, has_point;
    const char* end;

    // Tells whether the token at `at` is a few digits, with at most a minus sign and a point.
    GRIDHOP_INLINE bool take(const char* at) {
        is_negative = *at == '-';
        digits = 0;
        const size_t before = append_digits(at += is_negative, digits);
        has_point = at[before] == '.';
        places = has_point ? append_digits(at + before + 1, digits) : 0;
        end = at + before + has_point + places;
        return before + places - 1 < MOST_DIGITS && is_blank(*end) && is_little_endian();
    }
};

}  // namespace detail
}  // namespace gridhop
