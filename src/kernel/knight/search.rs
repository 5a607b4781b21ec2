//! Breadth-first search on frontier bitboards, pruned by a bound that rises until it is enough.
//!
//! A level's frontier is every square that the knight can stand on after that many moves, and from
//! which the target is not provably too far. The next is the union of eight shifted copies, masked
//! by the edges of the board. The window (see `window`) is cut into tiles of four rows by 64 bits.
//! No visited set is needed: a square seen before lags more when it is seen again.

use std::convert::TryInto;

use super::super::simd::{self, Rows, Simd};
use super::window::{Edge, LAGS, Window, axes};
use super::{Trip, UNREACHABLE, lower_bound};

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;

/// The words of frontier that any search fits in. A long trip ends at its first bound, in one row
/// of tiles; the bound rises only on short trips, whose windows are a few tiles in all.
pub const FRONTIER_WORDS: usize = 4 * (MAX_SIDE as usize / 64 + 2);

/// How much searching has been done.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub levels: u64,
    pub words: u64,
}

dispatch! {
    /// The level at which the search meets the target, or [`UNREACHABLE`].
    pub fn fewest_moves(trip: Trip, frontier: &mut [u64], effort: &mut Effort) -> u32 = fewest_moves_on;
}

#[inline(always)]
fn fewest_moves_on<S: Simd>(simd: S, trip: Trip, frontier: &mut [u64], effort: &mut Effort) -> u32 {
    let (x, y) = axes(trip);
    let mut bound = lower_bound(x.target as u32, y.target as u32);
    // A shortest route visits no square twice.
    while bound < (trip.last + 1) * (trip.last + 1) {
        let window = Window::new(x, y, bound);
        effort.levels += u64::from(bound);
        effort.words +=
            u64::from(bound) * 4 * ((window.last_row / 4 + 1) * (window.last_bit / 64 + 1)) as u64;
        let last_tile = if window.rows_are_axis_lags {
            sweep::<S, true>(simd, &window, bound, frontier)
        } else {
            sweep::<S, false>(simd, &window, bound, frontier)
        };
        if last_tile.words()[window.last_row % 4] >> (window.last_bit % 64) & 1 == 1 {
            return bound;
        }
        bound += 2;
    }
    UNREACHABLE
}

/// Expands `levels` levels from the start, and gives the tile that holds the target.
#[inline(always)]
fn sweep<S: Simd, const AXIS_ROWS: bool>(
    simd: S,
    window: &Window,
    levels: u32,
    frontier: &mut [u64],
) -> S::Rows {
    let (tall, wide) = (window.last_row / 4 + 1, window.last_bit / 64 + 1);
    let (empty, start) = (simd.rows([0; 4]), [1, 0, 0, 0]);
    let mut board = Board::new(simd, &window.edges);
    if tall * wide == 1 {
        // The usual case never leaves its register.
        let mut here = simd.rows(start);
        for _ in 0..levels {
            board.next_level();
            let tiles = Tiles { here, left: empty, below: empty, below_left: empty };
            here = tiles.expand::<AXIS_ROWS>() & board.mask(0, 0);
        }
        return here;
    }
    let frontier = &mut frontier[..4 * tall * wide];
    frontier.fill(0);
    frontier[..4].copy_from_slice(&start);
    for _ in 0..levels {
        board.next_level();
        // Bits only move up and to the right, so the tiles can be replaced from the last one back.
        for row in (0..tall).rev() {
            for column in (0..wide).rev() {
                let at = row * wide + column;
                let tiles = Tiles {
                    here: load(simd, frontier, at),
                    left: if column > 0 { load(simd, frontier, at - 1) } else { empty },
                    below: if row > 0 { load(simd, frontier, at - wide) } else { empty },
                    below_left: if row > 0 && column > 0 {
                        load(simd, frontier, at - wide - 1)
                    } else {
                        empty
                    },
                };
                let next = tiles.expand::<AXIS_ROWS>() & board.mask(row, column);
                frontier[4 * at..4 * at + 4].copy_from_slice(&next.words());
            }
        }
    }
    load(simd, frontier, tall * wide - 1)
}

#[inline(always)]
fn load<S: Simd>(simd: S, frontier: &[u64], tile: usize) -> S::Rows {
    simd.rows(frontier[4 * tile..4 * tile + 4].try_into().unwrap())
}

/// A tile of the frontier, and the three from which a move can enter it.
struct Tiles<R> {
    here: R,
    left: R,
    below: R,
    below_left: R,
}

impl<R: Rows> Tiles<R> {
    /// Every square of this tile that is one move from the frontier.
    #[inline(always)]
    fn expand<const AXIS_ROWS: bool>(&self) -> R {
        // Spelled out, because old compilers keep a loop and with it shifts by variable amounts.
        self.shifted(LAGS[0], AXIS_ROWS)
            | self.shifted(LAGS[1], AXIS_ROWS)
            | self.shifted(LAGS[2], AXIS_ROWS)
            | self.shifted(LAGS[3], AXIS_ROWS)
            | self.shifted(LAGS[4], AXIS_ROWS)
            | self.shifted(LAGS[5], AXIS_ROWS)
            | self.shifted(LAGS[6], AXIS_ROWS)
            | self.shifted(LAGS[7], AXIS_ROWS)
    }

    #[inline(always)]
    fn shifted(&self, (axis_lag, sum_lag): (u32, u32), axis_rows: bool) -> R {
        let (rows, bits) = if axis_rows { (axis_lag, sum_lag) } else { (sum_lag, axis_lag) };
        let own = self.here.shift_lanes(self.below, rows);
        if bits == 0 {
            return own;
        }
        own.shift_left(bits) | self.left.shift_lanes(self.below_left, rows).shift_right(64 - bits)
    }
}

/// The edges of the board, as they slide through the window from level to level.
struct Board<'a, S: Simd> {
    simd: S,
    edges: &'a [Edge; 4],
    /// Each edge in the first four rows.
    at: [S::Rows; 4],
}

impl<'a, S: Simd> Board<'a, S> {
    #[inline(always)]
    fn new(simd: S, edges: &'a [Edge; 4]) -> Self {
        let mut at = [simd.rows([0; 4]); 4];
        for (rows, edge) in at.iter_mut().zip(edges) {
            let in_row = |row: i64| (edge.at + row * edge.per_row) as u64;
            *rows = simd.rows([in_row(0), in_row(1), in_row(2), in_row(3)]);
        }
        Board { simd, edges, at }
    }

    #[inline(always)]
    fn next_level(&mut self) {
        for (rows, edge) in self.at.iter_mut().zip(self.edges) {
            *rows = rows.plus(self.simd.rows([edge.per_level as u64; 4]));
        }
    }

    /// The squares of a tile that are on the board.
    #[inline(always)]
    fn mask(&self, row: usize, column: usize) -> S::Rows {
        let mut at = self.at;
        for (rows, edge) in at.iter_mut().zip(self.edges) {
            let offset = 4 * row as i64 * edge.per_row - 128 * column as i64;
            *rows = rows.plus(self.simd.rows([offset as u64; 4]));
        }
        let zero = self.simd.rows([0; 4]);
        let first = at[0].larger(at[1]).larger(zero).shift_right(1);
        first.bits_up_to(at[2].smaller(at[3]).larger(zero).shift_right(1))
    }
}
