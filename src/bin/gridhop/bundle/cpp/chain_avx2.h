// The same two steps with prefetches, and with 32 successor flags at a time.

#ifdef AVX2_FUNCTION
AVX2_FUNCTION bool put_place(unsigned* places, unsigned rooms, const unsigned*& value, unsigned& place) {
    // What lies 64 values ahead may be no room, but a prefetch never faults.
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(places) + 4ull * value[64]));
    const unsigned slot = *value++ - 1;
    if (slot >= rooms) return false;
    places[slot] = place++;
    return true;
}

AVX2_FUNCTION bool scatter_avx2(unsigned* places, unsigned rooms, const unsigned* values, unsigned count, unsigned place) {
    for (; count >= 4; count -= 4) {
        if (!(put_place(places, rooms, values, place) && put_place(places, rooms, values, place) &&
              put_place(places, rooms, values, place) && put_place(places, rooms, values, place))) return false;
    }
    return scatter(places, rooms, values, count, place);
}

// Bit i is set where places i and i + 1 are adjacent.
AVX2_FUNCTION unsigned eight_flags(const unsigned* places, __m256i stride) {
    const __m256i gap = _mm256_abs_epi32(_mm256_sub_epi32(load(places + 1), load(places)));
    const __m256i beside = _mm256_cmpeq_epi32(gap, _mm256_set1_epi32(1)), above = _mm256_cmpeq_epi32(gap, stride);
    return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_or_si256(beside, above))));
}

// The 32 places after the last are adjacent to none.
AVX2_FUNCTION Chain longest_chain_avx2(const unsigned* places, unsigned rooms, unsigned stride) {
    const __m256i strides = _mm256_set1_epi32(static_cast<int>(stride));
    Chain best = {1, 1};
    unsigned first = 0, before = 0;
    for (unsigned base = 0; base < rooms; base += 32) {
        const unsigned* const at = places + base;
        const unsigned flags = eight_flags(at, strides) | eight_flags(at + 8, strides) << 8 |
                               eight_flags(at + 16, strides) << 16 | eight_flags(at + 24, strides) << 24;
        // Only the ends of runs cost a step: none inside a long chain, and none where no chain is.
        for (unsigned edges = flags ^ (flags << 1 | before); edges; edges &= edges - 1) {
            const unsigned bit = _tzcnt_u32(edges), here = base + bit;
            if (flags >> bit & 1) first = here;
            else if (here - first >= best.length) best = Chain{first + 1, here - first + 1};
        }
        before = flags >> 31;
    }
    return best;
}
#endif
