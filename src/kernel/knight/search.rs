//! Searches a batch of trips, under a bound that rises until it is enough.
//!
//! Trips are sorted, so that those which share a vector have windows of one size and end at about
//! the same level. Any that misses its target is tried again, with two more moves.

use super::format::{Batches, FIELDS, Knights, trip};
use super::lanes::{MAX_LANES, Searches};
use super::sweep::{Effort, MAX_ROWS, sweep};
use super::trip::{Trip, UNREACHABLE};
use super::window::Window;
use crate::kernel::scan::reader::Reader;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::submission;

/// The largest side that a search takes.
pub const MAX_SIDE: u32 = 10_000;

/// The memory of the search, kept from batch to batch.
#[derive(Debug)]
pub struct Sweeper {
    pub effort: Effort,
    cpu: Cpu,
    frontier: Vec<[[u64; MAX_LANES]; MAX_ROWS]>,
    /// For each trip without an answer, from the top bits down: its window's size, its bound, and
    /// its number.
    open: Vec<u64>,
}

impl Sweeper {
    pub fn new(cpu: Cpu) -> Sweeper {
        Sweeper { effort: Effort::default(), cpu, frontier: Vec::new(), open: Vec::new() }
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

dispatch! {
    fn fewest_moves(search: &mut Sweeper, cases: &[u32], moves: &mut [u32]) -> () = fewest_moves_on;
}

#[inline(always)]
fn fewest_moves_on<S: Searches>(simd: S, search: &mut Sweeper, cases: &[u32], moves: &mut [u32]) {
    let Sweeper { effort, frontier, open, .. } = search;
    let trip_of = |key: u64| trip(&cases[key as u32 as usize * FIELDS..]);
    moves.fill(UNREACHABLE);
    open.extend(0..moves.len() as u64);
    let mut slack = 0;
    while !open.is_empty() {
        open.retain_mut(|key| refresh(key, trip_of(*key), slack));
        open.sort_unstable();
        let mut rest = &open[..];
        while let Some(&first) = rest.first() {
            let count = rest.iter().take(S::LANES).take_while(|&&key| key >> 48 == first >> 48).count();
            let mut windows = [Window::new(trip_of(first), slack); MAX_LANES];
            for lane in 1..count {
                windows[lane] = Window::new(trip_of(rest[lane]), slack);
            }
            if frontier.len() <= windows[0].last_bit / 64 {
                frontier.resize(windows[0].last_bit / 64 + 1, Default::default());
            }
            let met = sweep(simd, &windows[..count], frontier, effort);
            for lane in (0..count).filter(|&lane| met[lane]) {
                moves[rest[lane] as u32 as usize] = windows[lane].bound;
            }
            rest = &rest[count..];
        }
        open.retain(|&key| moves[key as u32 as usize] == UNREACHABLE);
        slack += 2;
    }
}

/// Makes `key` that of the trip's next window, and tells whether that is worth a search.
#[inline(always)]
fn refresh(key: &mut u64, trip: Trip, slack: u32) -> bool {
    let window = Window::new(trip, slack);
    let size =
        (window.last_bit / 64) << 5 | (window.last_row / 2) << 1 | usize::from(window.rows_are_axis_lags);
    *key = (size as u64) << 48 | u64::from(window.bound) << 32 | u64::from(*key as u32);
    // A shortest route visits no square twice.
    window.bound < (trip.last + 1) * (trip.last + 1)
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    // The search takes nine tenths of the time, so the simplest reader will do.
    submission::run(
        cpu,
        |_, text, numbers| Reader::new(text, numbers).finish(),
        Knights::new(cpu, Sweeper::new(cpu)),
    )
}
