//! Answers the cases of one block.
//!
//! All that a block needs of those before it is a [`Progress`]. Where each case has the same count of
//! numbers, the next block's follows from counting alone, so the blocks can be answered at the same time.

use std::time::Duration;

use super::problem::{Cases, Notes};
use crate::error::Error;
use crate::input::Block;
use crate::kernel::format::{Answers, Fault, MAX_UNUSED};
use crate::kernel::print::printer::Printer;

/// How far the cases have come, between two blocks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    pub promised: Option<u32>,
    pub given: u32,
    /// The start of a case that is still incomplete: the first `unused_count` of these.
    unused: [u32; MAX_UNUSED],
    unused_count: usize,
}

impl Progress {
    pub fn between_cases(promised: u32, given: u32) -> Progress {
        Progress::new(Some(promised), given, &[])
    }

    pub fn is_complete(&self) -> bool {
        self.promised == Some(self.given)
    }

    /// The progress after `block`, if its cases have so many `fields` each, and are all valid.
    pub fn after(&self, block: &mut Block, fields: usize) -> Progress {
        let (promised, numbers) = match (self.promised, self.numbers(block)) {
            (Some(promised), numbers) => (promised, numbers),
            (None, [promised, numbers @ ..]) => (*promised, numbers),
            (None, []) => return *self,
        };
        let cases = (numbers.len() / fields).min((promised - self.given) as usize);
        Progress::new(Some(promised), self.given + cases as u32, &numbers[cases * fields..])
    }

    fn new(promised: Option<u32>, given: u32, rest: &[u32]) -> Progress {
        let mut progress = Progress { promised, given, ..Progress::default() };
        if !progress.is_complete() {
            progress.unused_count = rest.len();
            progress.unused[..rest.len()].copy_from_slice(rest);
        }
        progress
    }

    fn numbers<'b>(&self, block: &'b mut Block) -> &'b [u32] {
        block.numbers_after(&self.unused[..self.unused_count])
    }
}

/// A block on its way from the input to the output.
pub struct Job<'a> {
    pub block: Block<'a>,
    /// Holds the block's answers.
    pub printer: Printer,
    /// Set once its cases are answered.
    pub reply: Option<Reply>,
    pub read: Duration,
    pub scan: Duration,
    pub solve: Duration,
}

pub struct Reply {
    pub progress: Progress,
    /// How many of the block's own numbers the cases took, or which of them is at fault.
    pub used: Result<usize, (usize, Fault)>,
    pub notes: Notes,
}

impl Job<'_> {
    pub fn new() -> Result<Self, Error> {
        let (printer, reply, read, scan, solve) = Default::default();
        Ok(Job { block: Block::new()?, printer, reply, read, scan, solve })
    }
}

/// Prints the answers that `block` completes.
pub fn answer(cases: &mut dyn Cases, before: Progress, block: &mut Block, printer: &mut Printer) -> Reply {
    let mut answers =
        Answers { printer: std::mem::take(printer), promised: before.promised, given: before.given };
    let numbers = before.numbers(block);
    let fed = answers.feed(cases, numbers);
    let rest = &numbers[fed.unwrap_or(numbers.len())..];
    *printer = answers.printer;
    // The unused numbers were checked with their own block, so a fault lies in this one.
    let own = |offset: usize| offset.saturating_sub(before.unused_count);
    Reply {
        progress: Progress::new(answers.promised, answers.given, rest),
        used: fed.map(own).map_err(|(at, fault)| (own(at), fault)),
        notes: cases.take_notes(),
    }
}
