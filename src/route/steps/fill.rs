//! A component for steps: the patches of the search by detours, filled with every step free.

use super::patches::{EAST_EDGE, Patches, Spot, WEST_EDGE, locate};
use crate::Square;
use crate::error::Error;
use crate::memory::reserve;
use crate::route::board::Board;
use crate::route::components::Stretch;
use crate::route::effort::Work;

#[derive(Default)]
pub struct Fill {
    /// Patches to visit, each with the squares by which it is entered.
    pending: Vec<(Spot, u64)>,
}

impl Fill {
    /// Gives `record` the unseen squares that `start` reaches, and marks them as seen for good.
    #[inline]
    pub fn run(
        &mut self,
        patches: &mut Patches,
        board: &Board,
        start: Square,
        work: &mut Work,
        mut record: impl FnMut(Stretch),
    ) -> Result<(), Error> {
        patches.spoil();
        self.pending.clear();
        let mut next = Some(locate(start));
        while let Some((spot, entries)) = next {
            if !patches.is_surrounded(spot) {
                patches.surround(board, spot)?;
            }
            let index = patches.index(spot);
            let stride = patches.stride;
            let all = &mut *patches.all;
            let mut fill = spread(entries, all[index].unseen);
            all[index].unseen &= !fill;
            work.words += 1;

            reserve(&mut self.pending, 4)?;
            let Spot { row, column } = spot;
            let mut cross = |index: usize, spot, landings: u64| {
                if landings & all[index].unseen != 0 {
                    self.pending.push((spot, landings));
                }
            };
            cross(index - stride, Spot { row: row.wrapping_sub(1), column }, fill << 56);
            cross(index + stride, Spot { row: row + 1, column }, fill >> 56);
            cross(index - 1, Spot { row, column: column.wrapping_sub(1) }, (fill & WEST_EDGE) << 7);
            cross(index + 1, Spot { row, column: column + 1 }, (fill & EAST_EDGE) >> 7);
            while fill != 0 {
                let line = fill.trailing_zeros() / 8;
                record(Stretch { first: (8 * row + line, 8 * column), bits: fill >> (8 * line) & 0xff });
                fill &= !(0xff << (8 * line));
            }
            next = self.pending.pop();
        }
        Ok(())
    }
}

/// The squares of `free` that steps within the patch join to `entries`.
#[inline(always)]
fn spread(entries: u64, free: u64) -> u64 {
    let mut fill = entries & free;
    loop {
        let before = fill;
        fill |= (fill << 8 | fill >> 8) & free;
        fill |= ((fill & !EAST_EDGE) << 1 | (fill & !WEST_EDGE) >> 1) & free;
        if fill == before {
            return fill;
        }
    }
}
