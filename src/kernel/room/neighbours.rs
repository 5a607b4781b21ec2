//! Where chains begin and end, from comparing each row with the next.
//!
//! ```text
//! for each 64 cells of a row:
//!     subtract them from the cells to their right, and from those below
//!     differences of 1 and of -1 are links: a bit mask for each direction
//!     a cell with a link in and a link out is inside a chain; hand on the others, which end one
//! ```
//!
//! Only the ends are stored, a bit each, which stays in the cache where a position index does not.

use super::format::check_values;
use crate::kernel::buffer::piece;
use crate::kernel::format::Fault;
use crate::kernel::simd::vector::{BYTES, Simd, U32_LANES, U32s, Vector};

/// The cells that are compared at a time.
pub const GROUP: usize = 64;

/// The cells whose neighbour in one direction is one more, and one less.
#[derive(Clone, Copy, Default)]
pub struct Links {
    pub rising: u64,
    pub falling: u64,
}

/// Some cells of a row, with their links.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub values: &'a [u32; GROUP],
    /// The cells that are in the row. The others' values and links mean nothing.
    pub cells: u64,
    /// The links to the right from the group before, and from this one.
    across: &'a [Links; 2],
    /// The links down from the row before, and from this one.
    above: &'a Links,
    down: &'a Links,
}

impl Group<'_> {
    /// For each direction, the cells with the next value there.
    #[inline(always)]
    pub fn links_out(&self) -> [u64; 4] {
        let [left, right] = self.across;
        [right.rising, right.falling << 1 | left.falling >> 63, self.down.rising, self.above.falling]
    }

    /// For each direction, the cells with the value before there.
    #[inline(always)]
    pub fn links_in(&self) -> [u64; 4] {
        let [left, right] = self.across;
        [right.falling, right.rising << 1 | left.rising >> 63, self.down.falling, self.above.rising]
    }
}

/// The cells with a link in any direction.
#[inline(always)]
pub fn any(links: [u64; 4]) -> u64 {
    links[0] | links[1] | links[2] | links[3]
}

/// What is kept of a grid's chains.
pub trait EndStore {
    /// Takes the next group, whose values are all in range.
    fn note(&mut self, group: Group);

    /// Whether to stop comparing rows, as if the grid ended with the last whole one.
    #[inline(always)]
    fn has_enough(&mut self) -> bool {
        false
    }
}

/// Compares a group of `values` with as many `neighbours`.
#[inline(always)]
fn links<S: Simd>(simd: S, values: &[u32], neighbours: &[u32]) -> Links {
    let low = differences(simd, values, neighbours);
    let high = differences(simd, &values[BYTES..], &neighbours[BYTES..]);
    let one = simd.splat_u8(1);
    let minus_one = simd.splat_u8(u8::MAX);
    Links {
        rising: simd.bits(low.equals(one), high.equals(one)),
        falling: simd.bits(low.equals(minus_one), high.equals(minus_one)),
    }
}

/// The last two rows.
#[derive(Default)]
pub struct Neighbours {
    side: usize,
    /// An even row and an odd one, each with a group of spare cells.
    rows: Vec<u32>,
    /// Where they start: on a cache line, so that few loads straddle two.
    first: usize,
    /// An empty group, and then the links to the right in the row that is being compared.
    to_right: Vec<Links>,
    /// For each group, the links down from an even row, and from an odd one.
    to_below: [Vec<Links>; 2],
    /// Where the next value goes.
    row: usize,
    column: usize,
}

impl Neighbours {
    pub fn begin(&mut self, side: u32) {
        self.side = side as usize;
        self.row = 0;
        self.column = 0;
        self.rows.resize(2 * self.stride() + GROUP, 0);
        self.first = self.rows.as_ptr().align_offset(2 * BYTES) % GROUP;
        let groups = (self.side + GROUP - 1) / GROUP;
        self.to_right.resize(groups + 1, Links::default());
        for links in &mut self.to_below {
            links.clear();
            links.resize(groups, Links::default());
        }
    }

    pub fn cells(&self) -> usize {
        self.side * self.side
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        (self.side / GROUP + 2) * GROUP
    }

    /// Takes the next values, and gives how many: all of them, unless `ends` has had enough.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        ends: &mut impl EndStore,
        values: &[u32],
    ) -> Result<usize, (usize, Fault)> {
        let cells = self.cells() as u32;
        let mut done = 0;
        while done < values.len() {
            let count = (values.len() - done).min(self.side - self.column);
            let start = self.first + self.row % 2 * self.stride() + self.column;
            if !copy_in_range(simd, &values[done..][..count], &mut self.rows[start..][..count], cells) {
                check_values(values, cells)?;
            }
            done += count;
            self.column += count;
            if self.column == self.side {
                self.column = 0;
                self.row += 1;
                if self.close_row(simd, ends) {
                    break;
                }
            }
        }
        Ok(done)
    }

    /// A row is compared once the one below it has come, or is known not to. Tells whether the
    /// row that has just come was the last.
    #[inline(always)]
    fn close_row<S: Simd>(&mut self, simd: S, ends: &mut impl EndStore) -> bool {
        let newest = self.row - 1;
        for row in newest.saturating_sub(1)..self.row {
            if row == newest && self.row < self.side && !ends.has_enough() {
                return false;
            }
            // The last row stands in for the one below it: no value is linked to itself.
            self.compare(simd, row, newest, ends);
        }
        true
    }

    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, row: usize, below: usize, ends: &mut impl EndStore) {
        let stride = self.stride();
        let [even, odd] = &mut self.to_below;
        let (to_below, from_above) = if row % 2 == 0 { (even, odd) } else { (odd, even) };
        let row = &self.rows[self.first + row % 2 * stride..][..stride];
        let below = &self.rows[self.first + below % 2 * stride..][..stride];

        // Two loops, because the vectors and the masks together do not fit the registers.
        let groups = row.chunks_exact(GROUP).zip(row[1..].chunks_exact(GROUP)).zip(below.chunks_exact(GROUP));
        for ((right, down), ((values, next), below)) in
            self.to_right[1..].iter_mut().zip(&mut *to_below).zip(groups)
        {
            let found = [links(simd, values, next), links(simd, values, below)];
            *right = found[0];
            *down = found[1];
        }
        let last_cells = u64::MAX >> (to_below.len() * GROUP - self.side);
        if let Some(last) = self.to_right.last_mut() {
            *last = Links { rising: last.rising & last_cells >> 1, falling: last.falling & last_cells >> 1 };
        }

        let mut groups_left = to_below.len();
        let vertical = to_below.iter().zip(&*from_above);
        for ((values, across), (down, above)) in
            row.chunks_exact(GROUP).zip(self.to_right.windows(2)).zip(vertical)
        {
            groups_left -= 1;
            let cells = if groups_left == 0 { last_cells } else { u64::MAX };
            ends.note(Group { values: piece(values, 0), cells, across: piece(across, 0), above, down });
        }
    }
}

/// Copies `values`, and tells whether all are from 1 to `cells`.
#[inline(always)]
fn copy_in_range<S: Simd>(simd: S, values: &[u32], kept: &mut [u32], cells: u32) -> bool {
    // Negated, the values in range are the largest that there are.
    let mut least = simd.splat_u32(u32::MAX);
    const STEP: usize = 4 * U32_LANES;
    for (values, kept) in values.chunks_exact(STEP).zip(kept.chunks_exact_mut(STEP)) {
        for at in [0, U32_LANES, 2 * U32_LANES, 3 * U32_LANES] {
            let eight = simd.u32s(&values[at..]);
            kept[at..at + U32_LANES].copy_from_slice(&eight.to_array());
            least = least.min(simd.splat_u32(0) - eight);
        }
    }
    let whole = values.len() / STEP * STEP;
    kept[whole..].copy_from_slice(&values[whole..]);
    let rest = values[whole..].iter().map(|value| value.wrapping_neg());
    rest.fold(least.to_array().iter().copied().fold(u32::MAX, u32::min), u32::min) >= cells.wrapping_neg()
}

/// 32 neighbours less their cells' values, clamped to bytes.
#[inline(always)]
fn differences<S: Simd>(simd: S, values: &[u32], neighbours: &[u32]) -> S::U8s {
    simd.narrow([
        simd.u32s(neighbours) - simd.u32s(values),
        simd.u32s(&neighbours[U32_LANES..]) - simd.u32s(&values[U32_LANES..]),
        simd.u32s(&neighbours[2 * U32_LANES..]) - simd.u32s(&values[2 * U32_LANES..]),
        simd.u32s(&neighbours[3 * U32_LANES..]) - simd.u32s(&values[3 * U32_LANES..]),
    ])
}
