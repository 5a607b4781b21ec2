//! Searches a batch of trips, under a bound that rises until it is enough.
//!
//! ```text
//! while some trips have no answer:
//!     make their windows, eight at a time, and sort them by shape and by how long they will take
//!     search them a vector at a time: one that lights its target has its bound for an answer
//!     allow the others two more moves
//! ```
//!
//! The searches in one vector last as long as the longest, and need one shape. The sort is for that.

use std::ops::Range;

use super::format::{Batches, Knights};
use super::frontier::{AxisRows, Effort, Orientation, Strips, SumRows, search};
use super::trip::{FIELDS, Trips, UNREACHABLE};
use super::window::{LENGTHS, MAX_ROWS, Packed, SHAPES, Windows};
use crate::kernel::bits::SetBits;
use crate::kernel::buffer::piece_mut;
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{MOST_LANES, Simd, U32_LANES as LANES};
use crate::kernel::submission;

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;
/// The most cases that are sorted together. A packed window has 16 bits for its case.
const MOST_CASES: usize = 1 << 13;

/// The engine, with its memory from batch to batch.
pub struct Bitboards {
    pub effort: Effort,
    cpu: Cpu,
    strips: Strips,
    /// The windows to search, as they were made, and by bucket. `made` has a vector to spare.
    made: Vec<Packed>,
    sorted: Vec<Packed>,
    /// The cases that need a higher bound.
    missed: Vec<usize>,
}

impl Bitboards {
    pub fn new(cpu: Cpu) -> Bitboards {
        let (strips, made, sorted, missed) = Default::default();
        Bitboards { effort: Effort::default(), cpu, strips, made, sorted, missed }
    }

    fn solve_batch(&mut self, cases: &[u32], moves: &mut [u32]) {
        let mut count = moves.len();
        if self.sorted.len() < count {
            self.made.resize(count + LANES, Packed::default());
            self.sorted.resize(count, Packed::default());
        }
        make_windows(self.cpu, cases, 0, 0, &mut self.made);
        for slack in (2..).step_by(2) {
            let mut start = 0;
            for (search, end) in SEARCHES.iter().zip(sort(&self.made[..count], &mut self.sorted)) {
                if start < end {
                    search(self.cpu, self, start..end, moves);
                }
                start = end;
            }
            count = self.missed.len();
            if count == 0 {
                break;
            }
            // So few trips miss that each may have a vector to itself, of which one lane is kept.
            for (place, case) in self.missed.drain(..).enumerate() {
                make_windows(
                    self.cpu,
                    &cases[case * FIELDS..][..FIELDS],
                    case,
                    slack,
                    &mut self.made[place..],
                );
            }
        }
    }
}

dispatch! {
    /// Makes the window of each of `cases`, which count from `first`. It spoils up to seven after them.
    pub fn make_windows(cases: &[u32], first: usize, slack: u32, made: &mut [Packed]) -> () = make_windows_on;
}

#[inline(always)]
fn make_windows_on<S: Simd>(simd: S, cases: &[u32], first: usize, slack: u32, made: &mut [Packed]) {
    let mut case = simd.u32s(&[0, 1, 2, 3, 4, 5, 6, 7]) + simd.splat_u32(first as u32);
    for (eight, made) in cases.chunks(LANES * FIELDS).zip(made.chunks_exact_mut(LANES)) {
        Windows::new(simd, Trips::load(simd, eight), case, slack).pack(simd, piece_mut(made, 0));
        case = case + simd.splat_u32(LANES as u32);
    }
}

/// Sorts by counting, and gives where each shape ends.
#[inline(never)]
fn sort(windows: &[Packed], sorted: &mut [Packed]) -> [usize; SHAPES] {
    let mut next = [0u32; SHAPES * LENGTHS];
    for window in windows {
        next[window.bucket()] += 1;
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
    for window in windows {
        let next = &mut next[window.bucket()];
        sorted[*next as usize] = *window;
        *next += 1;
    }
    ends
}

/// Searches the windows at these `places` of `sorted`, which have one shape.
#[inline(always)]
fn search_shape<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    engine: &mut Bitboards,
    places: Range<usize>,
    moves: &mut [u32],
) {
    for group in engine.sorted[places].chunks(S::WIDEST_LANES) {
        let mut padded;
        let lanes = if group.len() == S::WIDEST_LANES {
            group
        } else {
            padded = [group[0]; MOST_LANES];
            padded[..group.len()].copy_from_slice(group);
            &padded[..S::WIDEST_LANES]
        };
        let (misses, effort) = search::<S, O, ROWS>(simd, &Windows::unpack(simd, lanes), &mut engine.strips);
        for window in lanes {
            moves[window.case()] = window.bound();
        }
        for window in SetBits(misses.into()).filter_map(|lane| group.get(lane)) {
            moves[window.case()] = UNREACHABLE;
            // A shortest route visits no square twice, so past that no bound can help.
            if window.bound() + 2 < window.side() * window.side() {
                engine.missed.push(window.case());
            }
        }
        engine.effort.levels += group.len() as u64 * effort.levels;
        engine.effort.words += group.len() as u64 * effort.words;
    }
}

type ShapeSearch = fn(Cpu, &mut Bitboards, Range<usize>, &mut [u32]);

/// A function for each shape. Inlined into one, they take four times as long to compile.
macro_rules! searches {
    ($($name:ident: $orientation:ident, $rows:expr;)*) => {
        $(dispatch! {
            fn $name(engine: &mut Bitboards, places: Range<usize>, moves: &mut [u32]) -> () =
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

impl Batches for Bitboards {
    fn max_side(&self) -> u32 {
        MAX_SIDE
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        for (cases, moves) in cases.chunks(MOST_CASES * FIELDS).zip(moves.chunks_mut(MOST_CASES)) {
            self.solve_batch(cases, moves);
        }
        moves.len()
    }
}

impl std::fmt::Debug for Bitboards {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Bitboards").field("cpu", &self.cpu).finish_non_exhaustive()
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(scanner(cpu), Knights::new(cpu, Bitboards::new(cpu)))
}
