//! Searches a batch of trips, under a bound that rises until it is enough.
//!
//! ```text
//! while some trips have no answer:
//!     make their windows, and sort them by shape and by how long they will take
//!     search them eight at a time: one that lights its target has its bound for an answer
//!     allow the others two more moves
//! ```

use std::ops::Range;

use super::format::{Batches, FIELDS, Knights, trip};
use super::sweep::{AxisRows, Effort, LANES, Orientation, Strips, SumRows, search};
use super::trip::UNREACHABLE;
use super::window::{FEW_ROWS, MAX_ROWS, Window};
use crate::kernel::scan::cursor::{Cursor, Unaudited};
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
    bucket: Bucket,
}

/// A shape and a class by length, packed so that they sort in that order.
#[derive(Clone, Copy, Default)]
struct Bucket(u16);

impl Bucket {
    #[inline(always)]
    fn new(shape: usize, length: usize) -> Bucket {
        Bucket((shape * LENGTHS + length.min(LENGTHS - 1)) as u16)
    }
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
            next[usize::from(one.bucket.0)] += 1;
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
            let next = &mut next[usize::from(one.bucket.0)];
            self.order[*next as usize] = index;
            *next += 1;
        }
        ends
    }
}

/// Searches the trips at `places` of the sweeper's `order`, which have one shape.
#[inline(always)]
fn search_shape<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    sweeper: &mut Sweeper,
    places: Range<usize>,
    moves: &mut [u32],
) {
    for group in sweeper.order[places].chunks(LANES) {
        // Spare lanes repeat the first trip.
        let mut trips = [&sweeper.pending[group[0] as usize]; LANES];
        for (lane, &index) in trips.iter_mut().zip(group) {
            *lane = &sweeper.pending[index as usize];
        }
        let mut windows = [&trips[0].window; LANES];
        for (window, one) in windows.iter_mut().zip(trips) {
            *window = &one.window;
        }
        let (met, effort) = search::<S, O, ROWS>(simd, &windows, &mut sweeper.strips);
        for (lane, one) in trips.iter().enumerate() {
            moves[one.case as usize] = if met >> lane & 1 == 1 { one.window.bound } else { UNREACHABLE };
        }
        sweeper.effort.levels += group.len() as u64 * effort.levels;
        sweeper.effort.words += group.len() as u64 * effort.words;
    }
}

type ShapeSearch = fn(Cpu, &mut Sweeper, Range<usize>, &mut [u32]);

/// A function for each shape. Inlined into one, they take four times as long to compile.
macro_rules! searches {
    ($($name:ident: $orientation:ident, $rows:expr;)*) => {
        $(dispatch! {
            fn $name(sweeper: &mut Sweeper, places: Range<usize>, moves: &mut [u32]) -> () =
                search_shape::<_, $orientation, { $rows }>;
        })*
        const SEARCHES: [ShapeSearch; SHAPES] = [$($name),*];
    };
}

searches! {
    axis_rows_1: AxisRows, 1;
    axis_rows_2: AxisRows, 2;
    axis_rows_3: AxisRows, 3;
    axis_rows_4: AxisRows, 4;
    sum_rows_1: SumRows, 1;
    sum_rows_2: SumRows, 2;
    sum_rows_3: SumRows, 3;
    // Four rows of sum lags come only after a miss, so they go with the tall windows.
    tall: SumRows, MAX_ROWS;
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
        Pending { window, case, bucket: Bucket::new(shape, length as usize) }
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
        let mut start = 0;
        for (search, end) in SEARCHES.iter().zip(sweeper.sort()) {
            if start < end {
                search(simd.cpu(), sweeper, start..end, moves);
            }
            start = end;
        }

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
    // The search takes most of the time, so the simplest scanner will do.
    let scan = |text: &[u8], numbers: &mut [u32]| {
        let mut cursor = Cursor::new(text, numbers);
        while cursor.one(&mut Unaudited) {}
        cursor.count
    };
    submission::run(scan, Knights::new(cpu, Sweeper::new(cpu)))
}
