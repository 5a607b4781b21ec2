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
use crate::kernel::simd::vector::{Simd, Vector};

/// The cells that are compared at a time.
pub const GROUP: usize = 64;

/// The cells whose neighbour in one direction is one more, and one less.
#[derive(Clone, Copy, Default)]
struct Links {
    rising: u64,
    falling: u64,
}

/// Some cells of a row, with their links.
pub struct Group<'a> {
    pub values: &'a [u32; GROUP],
    /// The cells that are in the row. The others' values and links mean nothing.
    pub cells: u64,
    /// For each direction, the cells with the next value there.
    pub links_out: [u64; 4],
    /// For each direction, the cells with the value before there.
    pub links_in: [u64; 4],
}

/// The cells with a link in any direction.
#[inline(always)]
pub fn any(links: [u64; 4]) -> u64 {
    links[0] | links[1] | links[2] | links[3]
}

/// What is kept of a grid's chains.
pub trait Ends {
    /// Takes the next group, whose values are all in range.
    fn note(&mut self, group: &Group);

    /// Whether to stop comparing rows, as if the grid ended with the last whole one.
    #[inline(always)]
    fn has_enough(&self) -> bool {
        false
    }
}

/// The last two rows.
#[derive(Default)]
pub struct Neighbours {
    side: usize,
    /// An even row and an odd one, each with a group of spare cells.
    rows: Vec<u32>,
    /// The links from the row before the last whole one, down to that.
    from_above: Vec<Links>,
    /// Where the next value goes.
    row: usize,
    column: usize,
}

impl Neighbours {
    pub fn begin(&mut self, side: u32) {
        self.side = side as usize;
        self.row = 0;
        self.column = 0;
        self.rows.resize(2 * self.stride(), 0);
        self.from_above.clear();
        self.from_above.resize((self.side + GROUP - 1) / GROUP, Links::default());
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
        ends: &mut impl Ends,
        values: &[u32],
    ) -> Result<usize, (usize, Fault)> {
        let cells = self.cells() as u32;
        let mut done = 0;
        while done < values.len() {
            let count = (values.len() - done).min(self.side - self.column);
            let start = self.row % 2 * self.stride() + self.column;
            let mut largest = 0;
            for (kept, &value) in self.rows[start..start + count].iter_mut().zip(&values[done..]) {
                *kept = value;
                largest = value.wrapping_sub(1).max(largest);
            }
            if largest >= cells {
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
    fn close_row<S: Simd>(&mut self, simd: S, ends: &mut impl Ends) -> bool {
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
    fn compare<S: Simd>(&mut self, simd: S, row: usize, below: usize, ends: &mut impl Ends) {
        let stride = self.stride();
        let row = &self.rows[row % 2 * stride..][..stride];
        let below = &self.rows[below % 2 * stride..][..stride];
        let side = self.side;
        let mut left = Links::default();
        for (index, above) in self.from_above.iter_mut().enumerate() {
            let first = GROUP * index;
            let here: &[u32; GROUP + 1] = piece(row, first);
            let values = piece(here, 0);
            let mut right = links(simd, values, piece(here, 1));
            let mut cells = u64::MAX;
            if first + GROUP >= side {
                cells >>= first + GROUP - side;
                right = Links { rising: right.rising & cells >> 1, falling: right.falling & cells >> 1 };
            }
            let down = links(simd, values, piece(below, first));
            ends.note(&Group {
                values,
                cells,
                links_out: [
                    right.rising,
                    right.falling << 1 | left.falling >> 63,
                    down.rising,
                    above.falling,
                ],
                links_in: [right.falling, right.rising << 1 | left.rising >> 63, down.falling, above.rising],
            });
            left = right;
            *above = down;
        }
    }
}

#[inline(always)]
fn links<S: Simd>(simd: S, values: &[u32; GROUP], neighbours: &[u32; GROUP]) -> Links {
    let low = differences(simd, values, neighbours);
    let high = differences(simd, &values[32..], &neighbours[32..]);
    let one = simd.splat_u8(1);
    let minus_one = simd.splat_u8(u8::MAX);
    Links {
        rising: simd.bits(low.equals(one), high.equals(one)),
        falling: simd.bits(low.equals(minus_one), high.equals(minus_one)),
    }
}

/// 32 neighbours less their cells' values, clamped to bytes.
#[inline(always)]
fn differences<S: Simd>(simd: S, values: &[u32], neighbours: &[u32]) -> S::U8s {
    simd.narrow([
        simd.u32s(neighbours) - simd.u32s(values),
        simd.u32s(&neighbours[8..]) - simd.u32s(&values[8..]),
        simd.u32s(&neighbours[16..]) - simd.u32s(&values[16..]),
        simd.u32s(&neighbours[24..]) - simd.u32s(&values[24..]),
    ])
}
