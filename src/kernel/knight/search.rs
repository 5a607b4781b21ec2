//! Searches a batch of trips, each under the lowest bound that could be enough.
//!
//! ```text
//! make the trips' windows, eight at a time, and sort them by orientation and by how long they will take
//! search them sixteen at a time: one that lights its target has its bound for an answer
//! a short trip that misses has searched its whole window, so search it again with two more moves
//! any other miss proves nothing, and goes to the exact search
//! ```
//!
//! The searches in one vector last as long as the longest, and need one orientation. The sort is for that.

use std::convert::TryFrom;

use super::edges::{AxisRows, Orientation, SumRows};
use super::format::{Batches, Knights};
use super::frontier::{self, Effort, ROW_BITS, Targets};
use super::trip::{FIELDS, Trip, Trips};
use super::window::{AXIS_ROWS, BUCKETS, LENGTHS, MAX_SIDE, Packed, SUM_ROWS, Windows};
use super::{exact, slide};
use crate::kernel::bits::SetBits;
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, U16_LANES, U32_LANES, Vector};
use crate::kernel::submission;

/// The most cases that are sorted together.
const MOST_CASES: usize = 1 << 12;
const _: () = assert!(MOST_CASES <= Packed::MOST_CASES);

/// The levels for which all rows of a window are searched. A trip with no higher bound is *short*.
pub const WHOLE_LEVELS: u32 = 4;
// A target lags by at most twice its bound, so a short trip's window fits one word a row.
const _: () = assert!(2 * WHOLE_LEVELS < ROW_BITS as u32);
/// The rows of a short trip's window with two more moves.
pub const RETRY_ROWS: usize = 7;

/// The engine, with its memory from batch to batch.
pub struct Bitboards {
    pub effort: Effort,
    /// The bits that make a row slide.
    pub trigger: u16,
    cpu: Cpu,
    /// The windows to search, as they were made, and by bucket.
    made: Vec<Packed>,
    sorted: Vec<Packed>,
    /// The windows of the last batch that need a higher bound, and those that the exact search decided.
    too_low: Vec<Packed>,
    pub in_doubt: Vec<Packed>,
}

impl Bitboards {
    pub fn new(cpu: Cpu) -> Bitboards {
        let (effort, made, sorted, too_low, in_doubt) = Default::default();
        Bitboards { effort, trigger: slide::HIGH_HALF, cpu, made, sorted, too_low, in_doubt }
    }

    fn solve_batch(&mut self, cases: &[u32], moves: &mut [u32]) {
        let Bitboards { effort, trigger, cpu, made, sorted, too_low, in_doubt } = self;
        let count = moves.len();
        if sorted.len() < count {
            made.resize(count + U32_LANES - 1, Packed::default());
            sorted.resize(count, Packed::default());
        }
        too_low.clear();
        in_doubt.clear();
        make_windows(*cpu, cases, made);
        for (moves, window) in moves.iter_mut().zip(&*made) {
            *moves = window.bound();
        }

        let (by_axis, by_sum) = match &made[..count] {
            one @ [window] => one.split_at(usize::from(window.bucket() < LENGTHS)),
            many => {
                let axis_count = sort(many, sorted);
                sorted[..count].split_at(axis_count)
            }
        };
        axis_rows(*cpu, by_axis, *trigger, in_doubt, effort);
        sum_rows(*cpu, by_sum, *trigger, in_doubt, effort);
        if in_doubt.is_empty() {
            return;
        }

        too_low.extend(in_doubt.iter().filter(|window| window.bound() <= WHOLE_LEVELS));
        in_doubt.retain(|window| window.bound() > WHOLE_LEVELS);
        too_low.iter().for_each(|window| moves[window.case()] += 2);
        retry(*cpu, too_low, in_doubt, effort);
        for case in in_doubt.iter().map(Packed::case) {
            moves[case] = exact::fewest_moves(Trip::of(&cases[case * FIELDS..]));
        }
    }
}

dispatch! {
    /// Makes the window of each of `cases`. It writes groups of eight, so `made` needs seven spare entries.
    pub fn make_windows(cases: &[u32], made: &mut [Packed]) -> () = make_windows_on;
}

#[inline(always)]
fn make_windows_on<S: Simd>(simd: S, cases: &[u32], made: &mut [Packed]) {
    let mut case = simd.u32s(&[0, 1, 2, 3, 4, 5, 6, 7]);
    for (eight, made) in cases.chunks(U32_LANES * FIELDS).zip(made.chunks_exact_mut(U32_LANES)) {
        Windows::new(simd, Trips::load(simd, eight)).pack(simd, case, piece_mut(made, 0));
        case = case + simd.splat_u32(U32_LANES as u32);
    }
}

/// Sorts by counting, and returns how many windows have axis lags for rows.
#[inline(never)]
fn sort(windows: &[Packed], sorted: &mut [Packed]) -> usize {
    let mut next = [0; BUCKETS];
    take_places(windows, &mut next, |_, _| ());
    let mut total = 0;
    next.iter_mut().for_each(|count| total += std::mem::replace(count, total));
    let axis_count = next[LENGTHS];
    take_places(windows, &mut next, |place, window| sorted[place as usize] = window);
    axis_count as usize
}

/// Hands each window to `put`, with the `next` place of its bucket.
#[inline(always)]
fn take_places(windows: &[Packed], next: &mut [u32; BUCKETS], mut put: impl FnMut(u32, Packed)) {
    let mut take = |bucket: usize| {
        next[bucket] += 1;
        next[bucket] - 1
    };
    // A CPU may hold a load back until it knows the places of the stores before it. So each step
    // is done for eight windows before the next begins.
    let mut eights = windows.chunks_exact(8);
    for eight in &mut eights {
        let eight: &[Packed; 8] = piece(eight, 0);
        let places = eight.map(|window| window.bucket()).map(&mut take);
        places.iter().zip(eight).for_each(|(&place, &window)| put(place, window));
    }
    eights.remainder().iter().for_each(|&window| put(take(window.bucket()), window));
}

dispatch! {
    fn axis_rows(windows: &[Packed], trigger: u16, missed: &mut Vec<Packed>, effort: &mut Effort) -> () =
        search_on::<_, AxisRows, AXIS_ROWS>;
}

dispatch! {
    fn sum_rows(windows: &[Packed], trigger: u16, missed: &mut Vec<Packed>, effort: &mut Effort) -> () =
        search_on::<_, SumRows, SUM_ROWS>;
}

/// Searches `windows` of one orientation, and lists those that miss their targets.
#[inline(always)]
fn search_on<S: Simd, O: Orientation, const ROWS: usize>(
    simd: S,
    windows: &[Packed],
    trigger: u16,
    missed: &mut Vec<Packed>,
    total: &mut Effort,
) {
    for group in windows.chunks(U16_LANES) {
        let windows = unpacked(simd, group);
        let mut targets = Targets::new::<S, O>(simd, &windows);
        let mut effort = Effort::default();
        let whole = frontier::search::<S, O, ROWS>(simd, &windows, &mut targets, WHOLE_LEVELS, &mut effort);
        slide::search(simd, &whole, &mut targets, trigger, &mut effort);
        record(group, targets.is_dark.bits(), effort, missed, total);
    }
}

dispatch! {
    /// Searches the `windows` of short trips with two more moves, and lists those that miss again.
    fn retry(windows: &[Packed], missed: &mut Vec<Packed>, effort: &mut Effort) -> () = retry_on;
}

#[inline(always)]
fn retry_on<S: Simd>(simd: S, windows: &[Packed], missed: &mut Vec<Packed>, total: &mut Effort) {
    for group in windows.chunks(U16_LANES) {
        let windows = unpacked(simd, group).with_two_more_moves(simd);
        let mut targets = Targets::new::<S, SumRows>(simd, &windows);
        let mut effort = Effort::default();
        frontier::search::<S, SumRows, RETRY_ROWS>(
            simd,
            &windows,
            &mut targets,
            WHOLE_LEVELS + 2,
            &mut effort,
        );
        record(group, targets.is_dark.bits(), effort, missed, total);
    }
}

/// Returns the windows of `group`. If they are too few for a vector, the spare lanes repeat the first.
#[inline(always)]
fn unpacked<S: Simd>(simd: S, group: &[Packed]) -> Windows<S::U16s> {
    let mut padded;
    let lanes = match <&[Packed; U16_LANES]>::try_from(group) {
        Ok(lanes) => lanes,
        Err(_) => {
            padded = [group[0]; U16_LANES];
            padded[..group.len()].copy_from_slice(group);
            &padded
        }
    };
    Windows::unpack(simd, lanes)
}

/// Lists the windows of `group` whose lanes are `dark`, and adds the effort of each lane to the `total`.
#[inline(always)]
fn record(group: &[Packed], dark: u32, each: Effort, missed: &mut Vec<Packed>, total: &mut Effort) {
    for &window in SetBits(dark.into()).filter_map(|lane| group.get(lane)) {
        missed.push(window);
    }
    total.levels += group.len() as u64 * each.levels;
    total.words += group.len() as u64 * each.words;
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
