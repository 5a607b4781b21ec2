// The same two steps on vectors.

#ifdef AVX2_FUNCTION
AVX2_STEP bool all(__m256i lanes) { return _mm256_movemask_epi8(lanes) == -1; }

// Marks the run of eight or more that `row` starts with, and gives how many it marked.
AVX2_STEP unsigned mark_run(unsigned char* marks, unsigned limit, const unsigned* row, unsigned left, bool rising) {
    const __m256i step = _mm256_set1_epi32(rising ? 8 : -8);
    unsigned count = 0;
    for (__m256i expected = load(row); count < left && all(_mm256_cmpeq_epi32(load(row + count), expected)); count += 8) {
        expected = _mm256_add_epi32(expected, step);
    }
    // Only the last value of a rising run may lack its successor.
    count -= rising && row[count] != row[count - 1] + 1;
    mark_range(marks, limit, std::min(row[0], row[count - 1]), count);
    return count;
}

AVX2_FUNCTION void mark_row_avx2(unsigned char* marks, unsigned limit, const unsigned* above, const unsigned* row, const unsigned* below, unsigned side) {
    for (std::size_t at = 0; at < side;) {
        const __m256i here = load(row + at), wanted = _mm256_add_epi32(here, _mm256_set1_epi32(1));
        const __m256i left = _mm256_cmpeq_epi32(load(row + at - 1), wanted), right = _mm256_cmpeq_epi32(load(row + at + 1), wanted);
        const __m256i upright = _mm256_or_si256(_mm256_cmpeq_epi32(load(above + at), wanted), _mm256_cmpeq_epi32(load(below + at), wanted));
        const __m256i followed = _mm256_or_si256(_mm256_or_si256(left, right), upright);
        if (_mm256_testz_si256(followed, followed)) {
            at += GROUP;
        } else if (all(right) || all(left)) {
            at += mark_run(marks, limit, row + at, side - static_cast<unsigned>(at), all(right));
        } else {
            // Through memory: loads are cheaper than taking lanes out of a vector.
            static unsigned slots[GROUP];
            store(slots, _mm256_and_si256(followed, _mm256_and_si256(here, _mm256_set1_epi32(static_cast<int>(limit)))));
            const volatile unsigned* const slot = slots;
            marks[slot[0]] = MARKED, marks[slot[1]] = MARKED, marks[slot[2]] = MARKED, marks[slot[3]] = MARKED;
            marks[slot[4]] = MARKED, marks[slot[5]] = MARKED, marks[slot[6]] = MARKED, marks[slot[7]] = MARKED;
            at += GROUP;
        }
    }
}

AVX2_FUNCTION Chain longest_chain_avx2(const unsigned char* marks, unsigned rooms) {
    // `reaching` is the length of the run that reaches the start of this word.
    unsigned first = 1, best = 0, reaching = 0;
    for (unsigned base = 0; base <= rooms; base += 64) {
        const std::uint64_t word = top_bits(load(marks + base), load(marks + base + 32));
        const unsigned lowest = static_cast<unsigned>(_tzcnt_u64(~word));
        if (reaching + lowest > best) first = base - reaching, best = reaching + lowest;
        if (lowest == 64) {
            reaching += 64;
            continue;
        }
        if (static_cast<unsigned>(__builtin_popcountll(word)) > best) {
            // After `length` rounds, a bit is left only where a longer run begins.
            std::uint64_t starts = word;
            unsigned length = 1;
            for (; starts & starts >> 1; ++length) starts &= starts >> 1;
            if (length > best) first = base + static_cast<unsigned>(_tzcnt_u64(starts)), best = length;
        }
        reaching = static_cast<unsigned>(__builtin_clzll(~word));
    }
    return Chain{first, best + 1};
}
#endif
