// Numbers of any width, with no branch that depends on a number's length:
//
//     for each place where a token ends:   copy the 8, 16 or 32 bytes before it into a slot
//     for each vector of slots:            keep the digits that end each slot, and join them

#ifdef GRIDHOP_AVX2
#include <immintrin.h>
#include <stdint.h>

namespace gridhop {
namespace detail {

typedef __m256i Vector;

inline bool has_avx2() {
    // A constructor of the program may get here before the one that would call this.
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}

GRIDHOP_STEP Vector load(const void* at) { return _mm256_loadu_si256(static_cast<const Vector*>(at)); }
GRIDHOP_STEP void store(void* at, Vector vector) { _mm256_storeu_si256(static_cast<Vector*>(at), vector); }
GRIDHOP_STEP Vector splat(char byte) { return _mm256_set1_epi8(byte); }
GRIDHOP_STEP bool is_zero(Vector vector) { return _mm256_testz_si256(vector, vector); }
GRIDHOP_STEP size_t count_bits(uint64_t bits) { return static_cast<size_t>(__builtin_popcountll(bits)); }

GRIDHOP_STEP Vector halves(const void* low, const void* high) {
    const Vector first = _mm256_castsi128_si256(_mm_loadu_si128(static_cast<const __m128i*>(low)));
    return _mm256_inserti128_si256(first, _mm_loadu_si128(static_cast<const __m128i*>(high)), 1);
}

// The top bits of 64 bytes.
GRIDHOP_STEP uint64_t top_bits(Vector low, Vector high) {
    return static_cast<unsigned>(_mm256_movemask_epi8(low)) | static_cast<uint64_t>(_mm256_movemask_epi8(high)) << 32;
}

// The comparison is signed, so move the digits to the top of the signed range.
GRIDHOP_STEP Vector are_digits(Vector bytes) { return _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, splat(127 - '9')), splat(117)); }
GRIDHOP_STEP uint64_t digit_bits(const char* text) { return top_bits(are_digits(load(text)), are_digits(load(text + 32))); }

// Each lane of 64 bits holds the values of eight digits, the last digit lowest.
GRIDHOP_STEP Vector fours(Vector digits) {
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1)), _mm256_set1_epi32(100 << 16 | 1));
}

// Eight numbers: two of `a`, two of `b`, the other two of `a`, and the other two of `b`.
GRIDHOP_STEP Vector join(Vector a, Vector b) {
    return _mm256_madd_epi16(_mm256_packus_epi32(fours(a), fours(b)), _mm256_set1_epi32(10000 << 16 | 1));
}

// Each lane gets the number of `low` in its low 32 bits, and that of `high` above them.
GRIDHOP_STEP Vector join_in_lanes(Vector low, Vector high) { return _mm256_shuffle_epi32(join(low, high), 0xd8); }

// The windows of 64 bytes in a batch, and the most tokens in it, with spare slots.
const size_t BATCH = 64, CAPACITY = (BATCH + 1) * 32;
// A batch of fewer tokens, such as the end of a block, tells nothing about the next.
const size_t TELLING = 32;

struct Slots {
    // One, two or four for each slot.
    uint64_t words[4 * CAPACITY] __attribute__((aligned(32)));
    // For each window, the bytes that are in tokens.
    uint64_t inside[BATCH];
    // How many slots each window fills, whether it needs them or not: a loop that ended with the
    // window's tokens would mispredict. It follows the density of the last batch.
    size_t usual;
    // The words beyond one that the last batch's numbers needed.
    int extra_words;
};

template <int WORDS>
GRIDHOP_STEP void fill_slot(const char* window, uint64_t& ends, uint64_t* slot) {
    const char* const first = window + _tzcnt_u64(ends) - 8 * WORDS;
    if (WORDS == 4) store(slot, load(first));
    else std::memcpy(slot, first, 8 * WORDS);
    ends &= ends - 1;
}

// Fills slots from `DONE` on: two at a time, or four long ones. The compiler unrolls this, as it would not a loop.
template <int WORDS, size_t DONE>
struct Window {
    static GRIDHOP_STEP void fill(const char* window, uint64_t ends, size_t count, uint64_t* slots) {
        fill_slot<WORDS>(window, ends, slots + WORDS * DONE);
        fill_slot<WORDS>(window, ends, slots + WORDS * (DONE + 1));
        const bool is_halfway = WORDS > 1 && DONE % 4 == 0;
        if (is_halfway || DONE + 2 < count) Window<WORDS, DONE + 2>::fill(window, ends, count, slots);
    }
};

template <int WORDS>
struct Window<WORDS, 32> {
    static GRIDHOP_STEP void fill(const char*, uint64_t, size_t, uint64_t*) {}
};

// Fills a slot for each token that ends in the windows, and gives their count.
template <int WORDS>
GRIDHOP_AVX2 size_t fill_slots(Slots& slots, const char* text, size_t windows) {
    const size_t usual = slots.usual;
    size_t count = 0;
    uint64_t before = 0;
    for (size_t window = 0; window < windows; ++window, text += 64) {
        const uint64_t inside = slots.inside[window], ends = (inside << 1 | before) & ~inside;
        const size_t found = count_bits(ends);
        before = inside >> 63;
        Window<WORDS, 0>::fill(text, ends, larger(found, usual), slots.words + WORDS * count);
        count += found;
    }
    // Half a token more than the mean, rounded up.
    if (count >= TELLING) slots.usual = (2 * count / windows + 3) / 2;
    // The last vector's spare slots hold no digit, so that they cannot seem too short.
    std::memset(slots.words + WORDS * count, 0, 96);
    return count;
}

// Four numbers, as they are read backward from their ends, a word at a time.
struct Backward {
    // All ones where only digits have come so far.
    Vector unfinished;
    // Not zero where the digits stopped at a minus sign, with LOW_BYTES.
    Vector minus;
};

GRIDHOP_STEP void start(Backward& read) {
    read.unfinished = splat(-1);
    read.minus = splat(0);
}

// The bytes at which a number's digits may stop. Those below '0' are cheaper, but need ASCII text.
enum Stops { ANY_BYTE, LOW_BYTES };

// The values of the digits in `words` that belong to the numbers, the last digit lowest.
template <Stops STOPS>
GRIDHOP_STEP Vector digits(Backward& read, Vector words) {
    const Vector swap = _mm256_setr_epi32(0x04050607, 0x00010203, 0x0c0d0e0f, 0x08090a0b, 0x04050607, 0x00010203, 0x0c0d0e0f, 0x08090a0b);
    const Vector bytes = _mm256_shuffle_epi8(words, swap), is_digit = are_digits(bytes);
    if (STOPS == LOW_BYTES) {
        // Subtracting one borrows through the lowest run of digits, and from the byte that stops it.
        const Vector stops = _mm256_cmpgt_epi8(splat('0'), bytes), borrowed = _mm256_add_epi64(stops, read.unfinished);
        read.minus |= _mm256_andnot_si256(borrowed, _mm256_cmpeq_epi8(bytes, splat('-')));
        read.unfinished &= _mm256_cmpeq_epi64(stops, splat(0));
        return borrowed & _mm256_subs_epu8(bytes, splat('0'));
    }
    // Adding one carries through the lowest run of digits, and into the byte that stops it.
    const Vector carried = _mm256_sub_epi64(is_digit, read.unfinished);
    read.unfinished &= _mm256_cmpeq_epi64(is_digit, splat(-1));
    return _mm256_andnot_si256(carried, is_digit) & bytes & splat(15);
}

// The numbers in two words of each of four slots.
template <Stops STOPS, int WORDS>
GRIDHOP_STEP Vector sixteen_digits(Backward& read, const uint64_t* slots) {
    const Vector even = halves(slots, slots + 2 * WORDS), odd = halves(slots + WORDS, slots + 3 * WORDS);
    const Vector last = digits<STOPS>(read, _mm256_unpackhi_epi64(even, odd));
    const Vector both = join_in_lanes(digits<STOPS>(read, _mm256_unpacklo_epi64(even, odd)), last);
    return _mm256_add_epi64(_mm256_mul_epu32(both, _mm256_set1_epi64x(100000000)), _mm256_srli_epi64(both, 32));
}

// The words beyond one that any number needs whose bits are among those of `bits`.
GRIDHOP_STEP int extra_words_for(Vector bits) {
    uint64_t lanes[4];
    store(lanes, bits);
    const uint64_t all = lanes[0] | lanes[1] | lanes[2] | lanes[3];
    return (all >= 10000000) + (all / 100000000 >= 10000000);
}

}  // namespace detail
}  // namespace gridhop
#endif
