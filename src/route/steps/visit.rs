//! One visit of the search by detours: fill a patch by free steps, and wake the patches beside it.
//!
//! Away from the pivot's row and column of patches, two directions are free all over a patch and
//! the other two nowhere. Each such quadrant gets its own copy of the code, with half the work.

#![allow(unsafe_code)]

use std::cmp::Ordering::{Greater, Less};

use super::patches::{EAST_EDGE, Patch, Spot, WEST_EDGE};
use crate::Square;

pub struct Layers<'a> {
    pub patches: &'a mut [Patch],
    pub stride: usize,
    pub now: Layer<'a>,
    pub later: Layer<'a>,
}

/// The patches that a layer has still to visit.
pub struct Layer<'a> {
    pub slots: &'a mut [Spot],
    pub tail: usize,
    /// Which of a patch's entries are this layer's.
    pub parity: usize,
}

impl Layer<'_> {
    /// Without a branch: whether any square lands, and whether the patch is listed, is unpredictable.
    ///
    /// # Safety
    /// There is a slot at `tail`.
    #[inline(always)]
    unsafe fn enter(&mut self, patch: &mut Patch, spot: Spot, squares: u64) {
        debug_assert!(self.tail < self.slots.len());
        let entries = &mut patch.entries[self.parity & 1];
        // SAFETY: the caller's promise.
        unsafe { *self.slots.get_unchecked_mut(self.tail) = spot };
        self.tail += usize::from((squares != 0) & (*entries == 0));
        *entries |= squares;
    }
}

/// Which steps are free: those toward the pivot, or those away from it.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Toward,
    Away,
}

/// The squares of a patch from which a step each way is free.
#[derive(Clone, Copy)]
struct Free {
    south: u64,
    north: u64,
    east: u64,
    west: u64,
    /// Each of the four is all squares or none.
    is_quadrant: bool,
}

impl Free {
    /// `southward` and `eastward` are all squares or none.
    #[inline(always)]
    fn quadrant(southward: u64, eastward: u64) -> Free {
        Free { south: southward, north: !southward, east: eastward, west: !eastward, is_quadrant: true }
    }
}

/// Fills the patch at `index` from its `entries`, and gives the fill.
///
/// # Safety
/// The patches at `index - stride` and `index + stride` exist, and `stride` is not 0. `now` has four
/// spare slots, and `later` five.
#[inline(always)]
pub unsafe fn visit(
    layers: &mut Layers,
    index: usize,
    spot: Spot,
    entries: u64,
    pivot: Square,
    heading: Heading,
) -> u64 {
    let flip = if heading == Heading::Away { u64::MAX } else { 0 };
    // SAFETY: the caller's promises.
    unsafe {
        match (spot.row.cmp(&(pivot.0 / 8)), spot.column.cmp(&(pivot.1 / 8))) {
            (Less, Less) => fill(layers, index, spot, entries, Free::quadrant(!flip, !flip)),
            (Less, Greater) => fill(layers, index, spot, entries, Free::quadrant(!flip, flip)),
            (Greater, Less) => fill(layers, index, spot, entries, Free::quadrant(flip, !flip)),
            (Greater, Greater) => fill(layers, index, spot, entries, Free::quadrant(flip, flip)),
            _ => {
                let down = pivot.0 as i32 - 8 * spot.row as i32;
                let across = pivot.1 as i32 - 8 * spot.column as i32;
                let free = Free {
                    south: rows_before(down) ^ flip,
                    north: !rows_before(down + 1) ^ flip,
                    east: columns_before(across) ^ flip,
                    west: !columns_before(across + 1) ^ flip,
                    is_quadrant: false,
                };
                fill(layers, index, spot, entries, free)
            }
        }
    }
}

#[inline(always)]
fn rows_before(row: i32) -> u64 {
    !u64::MAX.unbounded_shl(8 * row.clamp(0, 8) as u32)
}

#[inline(always)]
fn columns_before(column: i32) -> u64 {
    WEST_EDGE * ((1 << column.clamp(0, 8)) - 1)
}

/// ```text
/// spread `fill` by free steps, until it stops growing
/// what any other step reaches, in this patch or beside it, enters the next layer
/// what a free step reaches beside this patch enters this layer
/// ```
///
/// # Safety
/// That of [`visit`].
#[inline(always)]
unsafe fn fill(layers: &mut Layers, index: usize, spot: Spot, mut fill: u64, free: Free) -> u64 {
    let Layers { patches, stride, now, later } = layers;
    let Free { south, north, east, west, is_quadrant } = free;
    let here = &mut patches[index];
    let unseen = here.unseen;
    let by_south = south << 8 & unseen;
    let by_north = north >> 8 & unseen;
    let by_east = (east & !EAST_EDGE) << 1 & unseen;
    let by_west = (west & !WEST_EDGE) >> 1 & unseen;
    loop {
        let before = fill;
        for _ in 0..2 {
            fill |= fill << 8 & by_south | fill >> 8 & by_north;
            fill |= fill << 1 & by_east | fill >> 1 & by_west;
        }
        if fill == before {
            break;
        }
    }
    here.unseen = unseen & !fill;
    let beside = (fill & !east & !EAST_EDGE) << 1
        | (fill & !west & !WEST_EDGE) >> 1
        | (fill & !south) << 8
        | (fill & !north) >> 8;
    // SAFETY: the caller's promise.
    unsafe { later.enter(here, spot, beside & unseen & !fill) };

    macro_rules! cross {
        ($index:expr, $spot:expr, $landings:expr, $free:expr) => {
            debug_assert!($index < patches.len());
            // SAFETY: the caller answers for the patches beside this one, and for the slots.
            unsafe {
                let patch = patches.get_unchecked_mut($index);
                let landings = $landings & patch.unseen;
                if !is_quadrant || $free != 0 {
                    now.enter(patch, $spot, landings & $free);
                }
                if !is_quadrant || $free == 0 {
                    later.enter(patch, $spot, landings & !$free);
                }
            }
        };
    }
    cross!(index + 1, Spot { column: spot.column + 1, ..spot }, (fill & EAST_EDGE) >> 7, east >> 7);
    cross!(
        index - 1,
        Spot { column: spot.column.wrapping_sub(1), ..spot },
        (fill & WEST_EDGE) << 7,
        west << 7
    );
    cross!(index + *stride, Spot { row: spot.row + 1, ..spot }, fill >> 56, south >> 56);
    cross!(index - *stride, Spot { row: spot.row.wrapping_sub(1), ..spot }, fill << 56, north << 56);
    fill
}

/// Adds `base` and the straight distance from `pivot` to each of the `squares` of the patch that
/// starts at `corner`. A row is one vector; where it overhangs the board, it adds nothing.
#[inline(always)]
pub fn record(table: &mut [u32], stride: usize, squares: u64, corner: Square, pivot: Square, base: u32) {
    let mut across = [0; 8];
    let mut down = [0; 8];
    for line in 0..8 {
        across[line] = ((corner.1 + line as u32).wrapping_sub(pivot.1) as i32).unsigned_abs() + base;
        down[line] = ((corner.0 + line as u32).wrapping_sub(pivot.0) as i32).unsigned_abs();
    }
    let table = &mut table[..7 * stride + 8];
    for row in 0..8 {
        let cells = &mut table[row * stride..row * stride + 8];
        let chosen = &CHOSEN[usize::from((squares >> (8 * row)) as u8)];
        let mut sums = [0; 8];
        for column in 0..8 {
            sums[column] = cells[column] | (across[column] + down[row]) & chosen[column] as u32;
        }
        cells.copy_from_slice(&sums);
    }
}

/// For each byte, its bits as 0 or -1.
static CHOSEN: [[i8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut bit = 0;
    while bit < 8 * 256 {
        table[bit / 8][bit % 8] = -(((bit / 8) >> (bit % 8) & 1) as i8);
        bit += 1;
    }
    table
};
