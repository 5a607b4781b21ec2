//! A bit a square, which costs no more to clear than it did to write.

use bitvec::vec::BitVec;

use crate::error::Error;
use crate::memory::{clear_bits, zeros};

/// A page of memory: clearing touches none that the search did not.
const CHUNK_WORDS: usize = 512;

#[derive(Default)]
pub struct Plane {
    bits: BitVec<u64>,
    /// 1 for each chunk that has been written.
    dirty: Vec<u8>,
}

impl Plane {
    /// Makes it all zeros, and at least `words` long.
    pub fn reset(&mut self, words: usize) -> Result<(), Error> {
        if self.words().len() < words {
            *self = Plane::default();
            let chunks = words.div_ceil(CHUNK_WORDS);
            *self = Plane { bits: clear_bits(chunks * CHUNK_WORDS)?, dirty: zeros(chunks)? };
            return Ok(());
        }
        for chunk in memchr::memchr_iter(1, &self.dirty) {
            self.bits.as_raw_mut_slice()[chunk * CHUNK_WORDS..][..CHUNK_WORDS].fill(0);
        }
        self.dirty.fill(0);
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.bits[bit]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.bits.as_raw_slice()
    }

    #[inline(always)]
    pub fn pen(&mut self) -> Pen<'_> {
        Pen { words: self.bits.as_raw_mut_slice(), dirty: &mut self.dirty }
    }
}

/// A plane that is open for writing, as raw words for the hot loops.
pub struct Pen<'a> {
    words: &'a mut [u64],
    dirty: &'a mut [u8],
}

impl Pen<'_> {
    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    /// Sets `bits`, counted from the bit `first`. They all lie in its word.
    #[inline(always)]
    pub fn set(&mut self, first: usize, bits: u64) {
        self.words_mut::<1>(first / 64)[0] |= bits << (first % 64);
    }

    /// `N` words from `first`, which is a multiple of `N`.
    #[inline(always)]
    pub fn words_mut<const N: usize>(&mut self, first: usize) -> &mut [u64; N] {
        self.dirty[first / CHUNK_WORDS] = 1;
        (&mut self.words[first..first + N]).try_into().unwrap()
    }
}
