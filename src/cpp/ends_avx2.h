// The same on vectors: differences, packed to bytes, give a row's links as bit masks.

#pragma once
#include "avx2.h"
#include "ends.h"

GRIDHOP_STEP Vector differences(const unsigned* cells, const unsigned* neighbours) {
    return _mm256_sub_epi32(load(neighbours), load(cells));
}

GRIDHOP_STEP Vector links_of_32(const unsigned* cells, const unsigned* neighbours) {
    const Vector low =
        _mm256_packs_epi32(differences(cells, neighbours), differences(cells + 8, neighbours + 8));
    const Vector high = _mm256_packs_epi32(differences(cells + 16, neighbours + 16),
                                           differences(cells + 24, neighbours + 24));
    // Packing works within halves, so the groups of four need sorting.
    const Vector bytes =
        _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return _mm256_cmpeq_epi8(_mm256_abs_epi8(bytes), splat(1));
}

GRIDHOP_STEP uint64_t links(const unsigned* cells, const unsigned* neighbours) {
    return top_bits(links_of_32(cells, neighbours), links_of_32(cells + 32, neighbours + 32));
}

static GRIDHOP_AVX2 void mark_row_avx2(const Room room, const unsigned* row, const unsigned* below,
                                       bool is_first) {
    static uint64_t from_above[MAX_SIDE / 64 + 1];
    if (is_first) std::memset(from_above, 0, (room.side / 64 + 1) * sizeof *from_above);
    uint64_t left = 0;
    for (size_t first = 0; first < room.side; first += 64) {
        uint64_t right = links(row + first, row + first + 1), cells = ~uint64_t(0);
        if (room.side - first <= 64) cells >>= first + 64 - room.side, right &= cells >> 1;
        const uint64_t down = links(row + first, below + first);
        uint64_t ends = (right ^ (right << 1 | left) ^ down ^ from_above[first / 64]) & cells;
        left = right >> 63;
        from_above[first / 64] = down;
        for (; ends != 0; ends &= ends - 1) store_end(room, row[first + _tzcnt_u64(ends)]);
    }
}
