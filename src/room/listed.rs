//! The ends of chains on the `avx512` tier: a compress lists those of a row, and a second loop stores them.
//!
//! That loop's length is then mispredicted once a row, and not once a group.

use super::marked::{Sets, Unstored};
use crate::kernel::buffer::piece_mut;
use crate::kernel::format::Fault;
use crate::kernel::room::neighbours::{Ends, GROUP, Group, Links, Neighbours};
use crate::kernel::simd::avx512::Avx512;
use crate::kernel::simd::vector::Simd;
use crate::kernel::wide::links::{self, Raise};

const MOST_LISTED: usize = 1024;

struct Listed<'a> {
    token: Avx512,
    sets: Sets<'a>,
    /// The bits of the sets that are still to be stored.
    bits: [u32; MOST_LISTED + GROUP],
    count: usize,
}

/// As [`Neighbours::fill`].
#[inline(always)]
pub fn fill(
    token: Avx512,
    rows: &mut Neighbours,
    sets: Sets,
    values: &[u32],
) -> Result<usize, (usize, Fault)> {
    let mut listed = Listed { token, sets, bits: [0; MOST_LISTED + GROUP], count: 0 };
    let filled = rows.fill(token, &mut listed, values);
    listed.store();
    filled
}

impl Listed<'_> {
    #[inline(always)]
    fn store(&mut self) {
        for &bit in &self.bits[..std::mem::take(&mut self.count)] {
            self.sets.store(bit as usize);
        }
    }
}

impl Ends for Listed<'_> {
    #[inline(always)]
    fn note(&mut self, group: Group) {
        let Some(Unstored { cells, has_out, has_in }) = self.sets.sift(group) else { return };
        if cells == 0 {
            return;
        }
        if self.count > MOST_LISTED {
            self.store();
        }
        let set = self.sets.bits_each as u32;
        let raises = [Raise { cells: has_in, by: 2 * set }, Raise { cells: has_out, by: set }];
        links::list(self.token, group.values, cells, raises, piece_mut(&mut self.bits, self.count));
        self.count += cells.count_ones() as usize;
    }

    #[inline(always)]
    fn has_enough(&mut self) -> bool {
        self.store();
        self.sets.has_enough()
    }

    #[inline(always)]
    fn links<S: Simd>(&self, _: S, values: &[u32], neighbours: &[u32]) -> Links {
        links::links(self.token, values, neighbours)
    }
}
