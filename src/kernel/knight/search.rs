//! Searches a batch of trips, under a bound that rises until it is enough.
//!
//! ```text
//! while some trips have no answer:
//!     make their windows, and sort them by shape and by how long they will take
//!     search them eight at a time: one that lights its target has its bound for an answer
//!     allow the others two more moves
//! ```

use super::format::{Batches, FIELDS, Knights, trip};
use super::sweep::{AxisRows, Effort, LANES, MAX_ROWS, Orientation, Strips, SumRows, search};
use super::trip::UNREACHABLE;
use super::window::Window;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;
use crate::kernel::submission;

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;

/// Windows of up to this many rows get code of their own. At the lowest bound, that is all of them.
const FEW_ROWS: usize = 4;
/// A shape is an orientation and a count of rows, where all counts past `FEW_ROWS` are one.
const SHAPES: usize = 2 * (FEW_ROWS + 1);
/// The classes by length within a shape.
const LENGTHS: usize = 32;

/// A trip that has no answer yet.
#[derive(Clone, Copy, Default)]
struct Pending {
    window: Window,
    case: u32,
    /// Its shape, and then its class by length.
    bucket: u16,
}

/// The memory of the search, kept from batch to batch.
pub struct Sweeper {
    pub effort: Effort,
    cpu: Cpu,
    strips: Strips,
    pending: Vec<Pending>,
    /// Indices into `pending`, by bucket.
    order: Vec<u32>,
}

impl Sweeper {
    pub fn new(cpu: Cpu) -> Sweeper {
        Sweeper { effort: Effort::default(), cpu, strips: Vec::new(), pending: Vec::new(), order: Vec::new() }
    }

    /// Sorts by counting, and gives where each shape ends in `order`.
    #[inline(always)]
    fn sort(&mut self) -> [usize; SHAPES] {
        let mut next = [0; SHAPES * LENGTHS];
        for one in &self.pending {
            next[usize::from(one.bucket)] += 1;
        }
        let mut ends = [0; SHAPES];
        let mut total = 0;
        for (counts, end) in next.chunks_exact_mut(LENGTHS).zip(&mut ends) {
            // Most shapes of a small batch are empty.
            if counts.iter().sum::<u32>() > 0 {
                counts.iter_mut().for_each(|count| total += std::mem::replace(count, total));
            }
            *end = total as usize;
        }
        self.order.resize(self.pending.len(), 0);
        for (one, index) in self.pending.iter().zip(0..) {
            let next = &mut next[usize::from(one.bucket)];
            self.order[*next as usize] = index;
            *next += 1;
        }
        ends
    }

    /// Searches the trips at `places` of `order`, which have one shape.
    #[inline(always)]
    fn search_shape<S: Simd, O: Orientation, const ROWS: usize>(
        &mut self,
        simd: S,
        places: std::ops::Range<usize>,
        moves: &mut [u32],
    ) {
        for group in self.order[places].chunks(LANES) {
            // Spare lanes repeat the first trip.
            let mut trips = [&self.pending[group[0] as usize]; LANES];
            for (lane, &index) in trips.iter_mut().zip(group) {
                *lane = &self.pending[index as usize];
            }
            let mut windows = [&trips[0].window; LANES];
            for (window, one) in windows.iter_mut().zip(trips) {
                *window = &one.window;
            }
            let (met, effort) = search::<S, O, ROWS>(simd, &windows, &mut self.strips);
            for (lane, one) in trips.iter().enumerate() {
                moves[one.case as usize] = if met >> lane & 1 == 1 { one.window.bound } else { UNREACHABLE };
            }
            self.effort.levels += group.len() as u64 * effort.levels;
            self.effort.words += group.len() as u64 * effort.words;
        }
    }

    /// Searches the shapes of one orientation, which start at `start` of `order` and have these `ends`.
    #[inline(always)]
    fn search_shapes<S: Simd, O: Orientation>(
        &mut self,
        simd: S,
        start: usize,
        ends: &[usize],
        moves: &mut [u32],
    ) {
        self.search_shape::<S, O, 1>(simd, start..ends[0], moves);
        self.search_shape::<S, O, 2>(simd, ends[0]..ends[1], moves);
        self.search_shape::<S, O, 3>(simd, ends[1]..ends[2], moves);
        self.search_shape::<S, O, FEW_ROWS>(simd, ends[2]..ends[3], moves);
        self.search_shape::<S, O, MAX_ROWS>(simd, ends[3]..ends[FEW_ROWS], moves);
    }
}

impl Pending {
    #[inline(always)]
    fn new(cases: &[u32], case: u32, slack: u32) -> Pending {
        let window = Window::new(trip(&cases[case as usize * FIELDS..][..FIELDS]), slack);
        let shape =
            usize::from(window.rows_are_axis_lags) * (FEW_ROWS + 1) + FEW_ROWS.min(window.last_row as usize);
        // Four classes to each doubling, as in a floating-point number.
        let exponent = 29 - (window.likely_levels() / 2 + 4).leading_zeros();
        let length = 4 * exponent + ((window.likely_levels() / 2 + 4) >> exponent) % 4;
        Pending { window, case, bucket: (shape * LENGTHS + (length as usize).min(LENGTHS - 1)) as u16 }
    }
}

impl Batches for Sweeper {
    fn max_side(&self) -> u32 {
        MAX_SIDE
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        fewest_moves(self.cpu, self, cases, moves);
        moves.len()
    }
}

impl std::fmt::Debug for Sweeper {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Sweeper").field("cpu", &self.cpu).finish_non_exhaustive()
    }
}

dispatch! {
    fn fewest_moves(sweeper: &mut Sweeper, cases: &[u32], moves: &mut [u32]) -> () = fewest_moves_on;
}

#[inline(always)]
fn fewest_moves_on<S: Simd>(simd: S, sweeper: &mut Sweeper, cases: &[u32], moves: &mut [u32]) {
    sweeper.pending.resize(moves.len(), Pending::default());
    for (one, case) in sweeper.pending.iter_mut().zip(0..) {
        *one = Pending::new(cases, case, 0);
    }
    let mut slack = 0;
    while !sweeper.pending.is_empty() {
        let ends = sweeper.sort();
        let (sum_rows, axis_rows) = ends.split_at(FEW_ROWS + 1);
        sweeper.search_shapes::<S, SumRows>(simd, 0, sum_rows, moves);
        sweeper.search_shapes::<S, AxisRows>(simd, sum_rows[FEW_ROWS], axis_rows, moves);

        slack += 2;
        sweeper.pending.retain_mut(|one| {
            let side = one.window.x.behind + one.window.x.ahead + 1;
            // A shortest route visits no square twice.
            let is_open = moves[one.case as usize] == UNREACHABLE && one.window.bound + 2 < side * side;
            if is_open {
                *one = Pending::new(cases, one.case, slack);
            }
            is_open
        });
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(cpu, Knights::new(cpu, Sweeper::new(cpu)))
}
