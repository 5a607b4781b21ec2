//! On AVX-512, byte shuffles fill eight slots at once. Digits are joined as on AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::digits::{Digits, PER_WINDOW};
use crate::kernel::buffer::piece;
use crate::kernel::simd::avx512::Avx512;

/// The table of `(i / divisor) % modulus` for each byte `i` of a register.
const fn ramp(divisor: usize, modulus: usize) -> [u8; 64] {
    let mut table = [0; 64];
    let mut index = 0;
    while index < 64 {
        table[index] = (index / divisor % modulus) as u8;
        index += 1;
    }
    table
}

const BYTE_OF_REGISTER: [u8; 64] = ramp(1, 64);
const SLOT_OF_BYTE: [u8; 64] = ramp(8, 8);
const BYTE_OF_SLOT: [u8; 64] = ramp(1, 8);

impl Digits for Avx512 {
    const SLOTS_BEAT_PAIRS: bool = true;

    inlined! {
        fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s { self.avx2().join(a, b) }
        fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s { self.avx2().join_in_lanes(low, high) }
    }

    #[inline(always)]
    fn copy_words(self, text: &[u8; 72], ends: u64, count: usize, slots: &mut [u64; PER_WINDOW]) {
        // SAFETY: the token proves AVX-512, and each store is to eight whole slots.
        unsafe {
            let first = self.load(piece(text, 0));
            // The last eight bytes, moved to the front: indices from 64 pick from here.
            let rest = _mm512_set1_epi64(i64::from_le_bytes(*piece(text, 64)));
            let offsets = _mm512_maskz_compress_epi8(ends, self.load(&BYTE_OF_REGISTER));
            for (index, eight) in slots.chunks_exact_mut(8).enumerate() {
                let owners = _mm512_add_epi8(self.load(&SLOT_OF_BYTE), _mm512_set1_epi8(8 * index as i8));
                let sources =
                    _mm512_add_epi8(_mm512_permutexvar_epi8(owners, offsets), self.load(&BYTE_OF_SLOT));
                _mm512_storeu_si512(
                    eight.as_mut_ptr().cast(),
                    _mm512_permutex2var_epi8(first, sources, rest),
                );
                if 8 * index + 8 >= count {
                    break;
                }
            }
        }
    }
}
