//! The set bits of a word, from the lowest up.

/// Iterates over the places of its ones.
#[derive(Clone, Copy)]
pub struct SetBits(pub u64);

impl SetBits {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// As `next`, with no branch: with no bit left, it gives 64.
    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        let place = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        place
    }
}

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 { None } else { Some(self.pop()) }
    }
}
