//! Searches a batch of trips, under a bound that rises until it is enough.
//!
//! ```text
//! while some trips have no answer:
//!     make their windows, and sort them by shape and by how long they will take
//!     search them eight at a time: one that lights its target has its bound for an answer
//!     allow the others two more moves
//! ```

use super::format::{Batches, FIELDS, Knights, trip};
use super::sweep::{AxisRows, Effort, LANES, Orientation, Strips, SumRows, search};
use super::trip::UNREACHABLE;
use super::window::{FEW_ROWS, MAX_ROWS, Window};
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;
use crate::kernel::submission;

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;

/// A shape is an orientation and a count of rows, up to `FEW_ROWS`. The last takes all taller windows.
const SHAPES: usize = 2 * FEW_ROWS;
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
}

impl Pending {
    /// Whether two more moves could help. A shortest route visits no square twice.
    #[inline(always)]
    fn may_take_longer(&self) -> bool {
        let side = self.window.x.behind + self.window.x.ahead + 1;
        self.window.bound + 2 < side * side
    }

    #[inline(always)]
    fn new(fields: &[u32], case: u32, slack: u32) -> Pending {
        let window = Window::new(trip(fields), slack);
        let shape =
            usize::from(!window.rows_are_axis_lags) * FEW_ROWS + (FEW_ROWS - 1).min(window.last_row as usize);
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
    for (case, (one, fields)) in sweeper.pending.iter_mut().zip(cases.chunks_exact(FIELDS)).enumerate() {
        *one = Pending::new(fields, case as u32, 0);
    }
    let mut slack = 0;
    while !sweeper.pending.is_empty() {
        let ends = sweeper.sort();
        sweeper.search_shape::<S, AxisRows, 1>(simd, 0..ends[0], moves);
        sweeper.search_shape::<S, AxisRows, 2>(simd, ends[0]..ends[1], moves);
        sweeper.search_shape::<S, AxisRows, 3>(simd, ends[1]..ends[2], moves);
        sweeper.search_shape::<S, AxisRows, 4>(simd, ends[2]..ends[3], moves);
        sweeper.search_shape::<S, SumRows, 1>(simd, ends[3]..ends[4], moves);
        sweeper.search_shape::<S, SumRows, 2>(simd, ends[4]..ends[5], moves);
        sweeper.search_shape::<S, SumRows, 3>(simd, ends[5]..ends[6], moves);
        // Four rows of sum lags come only after a miss, so they go with the tall windows.
        sweeper.search_shape::<S, SumRows, MAX_ROWS>(simd, ends[6]..ends[7], moves);

        slack += 2;
        if !moves.contains(&UNREACHABLE) {
            break;
        }
        sweeper.pending.retain(|one| moves[one.case as usize] == UNREACHABLE && one.may_take_longer());
        for one in &mut sweeper.pending {
            *one = Pending::new(&cases[one.case as usize * FIELDS..], one.case, slack);
        }
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(cpu, Knights::new(cpu, Sweeper::new(cpu)))
}
