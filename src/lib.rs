//! Fast solvers for three judge problems on grids, which check everything that they read.
//!
//! | module | problem |
//! | --- | --- |
//! | [`knight`] | the fewest knight moves on a square board |
//! | [`room`] | the longest chain of consecutive numbers through adjacent cells |
//! | [`torus`] | the fewest steps on a board that wraps around |
//!
//! Each has one function on numbers:
//!
//! ```
//! assert_eq!(gridhop::knight::fewest_moves(8, (0, 0), (7, 0))?, Some(5));
//! assert_eq!(gridhop::room::longest_chain(2, &[1, 2, 4, 3])?.length, 4);
//! assert_eq!(gridhop::torus::fewest_steps(3, 3, (0, 0), (2, 2))?, 2);
//! # Ok::<(), gridhop::Error>(())
//! ```
//!
//! A program that holds many cases in memory gets the command's speed from two more calls:
//!
//! ```
//! use gridhop::knight::{Solver, Trip};
//!
//! let mut numbers = Vec::new();
//! gridhop::parse_numbers(b"8 0 0 7 0\n3 0 0 1 1\n", &mut numbers)?;
//! let trip = |case: &[u32]| Trip { side: case[0], from: (case[1], case[2]), to: (case[3], case[4]) };
//! let trips: Vec<Trip> = numbers.chunks(5).map(trip).collect();
//! assert_eq!(Solver::default().fewest_moves_each(&trips)?, [Some(5), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solve`], [`solve_file`] and [`solve_bytes`] take a judge's input, and write the judge's output. [`route`] goes
//! beyond the judges: any leaper on any board, with walls. [`io`] is a reader and a writer for any
//! other judge problem.
//!
//! # The three ideas
//!
//! `docs/how-it-works.md` explains each, step by step.
//!
//! | idea | on one page | tuned |
//! | --- | --- | --- |
//! | frontier bitboards: a bit for each square, all moved by a few shifts | `src/small/knight.rs` | `src/kernel/knight/frontier.rs` |
//! | successor flags over a position index: whether each value's next stands beside it | `src/small/room.rs` | `src/kernel/room/index.rs` and `flags.rs` |
//! | the parser: a mask finds the numbers, and three multiplies convert them | `benches/study/slots.rs` | `src/kernel/scan/bulk.rs` |
//!
//! memchr cuts the input into blocks between two numbers, and finds and counts lines. bitvec owns the
//! bit sets, such as successor flags, visited squares and walls; the hot loops borrow their raw words.

#[macro_use]
#[clippy::msrv = "1.63"]
mod kernel;

mod error;
mod input;
mod interval;
pub mod io;
pub mod knight;
mod memory;
pub mod room;
pub mod route;
mod solve;
mod tier;
pub mod torus;

// It needs the kernel's own types.
#[cfg(test)]
#[path = "../tests/guide/mod.rs"]
mod guide;

#[doc(hidden)]
pub mod reference;
#[doc(hidden)]
pub mod workload;

pub use error::Error;
pub use input::{Location, ParseError, parse_numbers};
pub use solve::{
    Cause, Options, Problem, Report, SolveError, UnknownProblem, Warning, solve, solve_bytes, solve_file,
};
pub use tier::Tier;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// A row and a column, both counted from 0.
pub type Square = (u32, u32);

/// What the command, the tests and the benches need. Like `reference` and `workload`, it is no
/// part of the API, and may change in any release.
#[doc(hidden)]
pub mod internals {
    pub use crate::input::needs_no_decoding;
    pub use crate::interval::{FEWEST_ROUNDS, interval, shown_order};
    use crate::kernel::simd::vector::Simd;
    pub use crate::memory::refusal_is_handled;
    pub use crate::solve::{
        Stats, check_unchanged, solve_numbers, solve_passing, solve_to_end, solve_watched,
    };

    /// [`parse_numbers`](crate::parse_numbers) on one tier.
    pub fn parse_numbers(
        tier: crate::Tier,
        text: &[u8],
        numbers: &mut Vec<u32>,
    ) -> Result<(), crate::ParseError> {
        crate::input::parse_numbers_on(tier.cpu().expect("a tier of this CPU"), text, numbers)
    }

    /// The scan phase alone: it counts the numbers of a valid `text`, and copies none.
    pub fn count_numbers(text: &[u8]) -> usize {
        let mut count = 0;
        let mut take = |block: &[u32]| {
            count += block.len();
            Ok(())
        };
        crate::input::scan_blocks(crate::kernel::simd::cpu::Cpu::best(), text, &mut take)
            .expect("a valid text");
        count
    }

    /// The scanner's first stage alone: for each 64 bytes of `text`, a bit for each digit.
    pub fn digit_masks(tier: crate::Tier, text: &[u8], masks: &mut [u64]) {
        masks_of(tier.cpu().expect("a tier of this CPU"), text, masks);
    }

    dispatch! {
        fn masks_of(text: &[u8], masks: &mut [u64]) -> () = masks_on;
    }

    #[inline(always)]
    fn masks_on<S: Simd>(simd: S, text: &[u8], masks: &mut [u64]) {
        let (windows, rest) = text.as_chunks();
        let mut last = [b' '; 64];
        last[..rest.len()].copy_from_slice(rest);
        for (mask, window) in masks.iter_mut().zip(windows.iter().chain([&last])) {
            *mask = simd.digit_bits(window);
        }
    }

    /// UTF-8 without a byte order mark, from UTF-8 or from UTF-16 with one.
    pub fn decoded(source: impl std::io::Read) -> impl std::io::Read {
        crate::input::decoder(source, Default::default())
    }

    /// The public reader on one tier.
    pub fn reader<R: std::io::Read>(tier: crate::Tier, input: R) -> Option<crate::io::Reader<R>> {
        let mut reader = crate::io::Reader::new(input);
        reader.cursor.source.scanner.cpu = tier.cpu()?;
        Some(reader)
    }

    /// The tiers that a test runs. Under an emulator, only the best is worth its time.
    pub fn tested_tiers() -> impl Iterator<Item = crate::Tier> {
        let is_emulated = std::env::var_os("GRIDHOP_BEST_TIER_ONLY").is_some();
        crate::Tier::supported().take(if is_emulated { 1 } else { usize::MAX })
    }

    #[cfg(test)]
    pub(crate) fn tested_cpus() -> impl Iterator<Item = crate::kernel::simd::cpu::Cpu> {
        tested_tiers().filter_map(crate::Tier::cpu)
    }
}
