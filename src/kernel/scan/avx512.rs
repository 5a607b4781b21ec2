//! The scanner's operations on AVX-512, where byte shuffles copy out a window's words at once.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::runs::{Half, Shuffles, Width};
use super::words::{GATHERED, Stretch, Words};
use crate::kernel::simd::avx512::Avx512;

/// The table of `(i / divisor) % modulus` for each byte `i` of a vector.
const fn ramp(divisor: usize, modulus: usize) -> [u8; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = (index / divisor % modulus) as u8;
        index += 1;
    }
    table
}

const BYTE_OF_VECTOR: [u8; 64] = ramp(1, 64);
const WORD_OF_VECTOR: [u8; 64] = ramp(8, 8);
const BYTE_OF_WORD: [u8; 64] = ramp(1, 8);

impl Avx512 {
    /// Fills sixteen `words` from `text`, at the offsets in bytes `first..first + 16` of `offsets`.
    #[inline(always)]
    fn gather_sixteen(self, text: __m512i, offsets: __m512i, first: i8, words: &mut [u64]) {
        for (half, words) in words[..16].chunks_exact_mut(8).enumerate() {
            // SAFETY: AVX-512 is present, and `words` is 64 bytes long.
            unsafe {
                let first = _mm512_set1_epi8(first + 8 * half as i8);
                let owner = _mm512_add_epi8(self.load(&WORD_OF_VECTOR), first);
                let starts = _mm512_permutexvar_epi8(owner, offsets);
                let sources = _mm512_add_epi8(starts, self.load(&BYTE_OF_WORD));
                _mm512_storeu_si512(words.as_mut_ptr().cast(), _mm512_permutexvar_epi8(sources, text));
            }
        }
    }

    /// Turns eight words into two groups of four digits each, the low group first.
    #[inline(always)]
    fn quads(self, words: &[u64]) -> __m512i {
        // SAFETY: AVX-512 is present.
        unsafe {
            let reverse = _mm512_xor_si512(self.load(&BYTE_OF_VECTOR), _mm512_set1_epi8(7));
            let text = _mm512_shuffle_epi8(self.load(words), reverse);
            // The last digit is now the lowest byte, so a borrow runs up to the first blank.
            let blanks = _mm512_andnot_si512(text, _mm512_set1_epi8(0x10));
            let run = _mm512_add_epi64(blanks, _mm512_set1_epi64(-1));
            let digits = _mm512_and_si512(run, _mm512_subs_epu8(text, _mm512_set1_epi8(b'0' as i8)));
            let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
            _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1))
        }
    }
}

impl Words for Avx512 {
    const BEAT_PAIRS: bool = true;

    #[inline(always)]
    fn line_ends<const RETURNS: bool>(self, text: &[u8]) -> Option<u64> {
        self.0.line_ends::<RETURNS>(text)
    }

    #[inline(always)]
    fn gather_words(self, window: &Stretch, offsets: u64, words: &mut [u64; GATHERED]) {
        let (text, every) = (self.load(window), self.load(&BYTE_OF_VECTOR));
        // SAFETY: AVX-512 is present.
        let packed = unsafe { _mm512_mask_compress_epi8(every, offsets, every) };
        self.gather_sixteen(text, packed, 0, words);
        if offsets.count_ones() > 16 {
            self.gather_sixteen(text, packed, 16, &mut words[16..]);
        }
    }

    #[inline(always)]
    fn convert_words(self, words: &[u64; 16], numbers: &mut [u32; 16]) {
        // SAFETY: AVX-512 is present, and `numbers` is 64 bytes long.
        unsafe {
            let quads = _mm512_packus_epi32(self.quads(words), self.quads(&words[8..]));
            let mixed = _mm512_madd_epi16(quads, _mm512_set1_epi32(10_000 << 16 | 1));
            let ordered = _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), mixed);
            _mm512_storeu_si512(numbers.as_mut_ptr().cast(), ordered);
        }
    }
}

impl Shuffles for Avx512 {
    inlined! {
        fn pairs(self, texts: [&Half; 4], shuffles: [&Half; 4]) -> [u32; 8] { self.0.pairs(texts, shuffles) }
        fn run(self, texts: [&Half; 4], width: &Width) -> ([u32; 8], bool) { self.0.run(texts, width) }
    }
}
