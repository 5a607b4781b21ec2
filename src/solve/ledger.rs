//! Takes scanned blocks in input order: solves their cases, writes the answers, and finds fault.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::options::Options;
use super::problem::{Cases, Problem};
use super::report::{Cause, Report, SolveError, Warning, clock};
use crate::error::Error;
use crate::input::{Block, Location, Opening, Position};
use crate::kernel::format::{Answers, MAX_UNUSED};
use crate::kernel::simd::cpu::Cpu;

pub struct Ledger<W> {
    pub cpu: Cpu,
    pub timed: bool,
    pub report: Report,
    cases: Box<dyn Cases>,
    answers: Answers,
    output: W,
    /// The start of a case that the last block left incomplete.
    unused: Vec<u32>,
    /// Where the next block starts.
    position: Position,
    /// Whether reading on after the last case is sure not to block.
    stored: bool,
    packer: Option<&'static str>,
}

impl<W: Write> Ledger<W> {
    pub fn new(problem: Problem, output: W, options: &Options, stored: bool) -> Result<Self, SolveError> {
        let tier = options.tier.unwrap_or_else(crate::tier::Tier::best);
        let cause = Cause::Setup(Error::UnsupportedTier(tier));
        let cpu = tier.cpu().ok_or_else(|| SolveError { cause, report: Box::default(), detail: None })?;
        Ok(Ledger {
            cpu,
            timed: options.timed,
            report: Report::default(),
            cases: problem.cases(options, cpu),
            answers: Answers::default(),
            output,
            unused: Vec::with_capacity(MAX_UNUSED),
            position: Position::START,
            stored,
            packer: None,
        })
    }

    /// Reads up to the count of cases.
    pub fn open<B>(&mut self, open: impl FnOnce() -> io::Result<(B, Opening)>) -> Result<B, Cause> {
        let (blocks, opening) = clock(self.timed, &mut self.report.stats.read, open).map_err(Cause::Read)?;
        self.position = opening.position;
        self.packer = opening.packer;
        self.report.warnings.extend(opening.title.map(Warning::Title));
        Ok(blocks)
    }

    /// Takes the next block, and tells whether another is wanted.
    pub fn enter(&mut self, block: &mut Block) -> ControlFlow<Result<(), Cause>> {
        self.report.stats.bytes = block.bytes_read;
        let used = if self.answers.complete() { Ok(0) } else { self.answer(block) };
        match used.and_then(|used| self.is_final(block, used)) {
            Ok(false) => {
                block.pass(&mut self.position);
                ControlFlow::Continue(())
            }
            outcome => ControlFlow::Break(outcome.map(drop)),
        }
    }

    /// Writes the answers that `block` completes, and gives how many of its numbers they took.
    fn answer(&mut self, block: &mut Block) -> Result<usize, Cause> {
        // Earlier numbers were checked with their own block, so a fault lies in this one.
        let earlier = self.unused.len();
        let numbers = block.numbers_after(&self.unused);
        let stats = &mut self.report.stats;
        let fed = clock(self.timed, &mut stats.solve, || self.answers.feed(&mut *self.cases, numbers));
        self.unused.clear();
        if let (Ok(used), false) = (fed, self.answers.complete()) {
            self.unused.extend_from_slice(&numbers[used..]);
        }

        let text = self.answers.printer.take();
        if !text.is_empty() {
            stats.bytes_written += text.len() as u64;
            let write = || self.output.write_all(text).and_then(|()| self.output.flush());
            clock(self.timed, &mut stats.write, write).map_err(Cause::Write)?;
        }

        let locate = |followers| block.locate(self.position, block.offset_after(block.count - 1 - followers));
        self.report.warnings.extend(self.cases.warning(&locate));
        match fed {
            Ok(used) => Ok(used.saturating_sub(earlier)),
            Err((at, fault)) => {
                Err(self.fault(self.locate_number(block, at - earlier), Error::from_fault(fault)))
            }
        }
    }

    /// Judges what `block` holds after its first `used` numbers, and whether the run ends with it.
    fn is_final(&mut self, block: &Block, used: usize) -> Result<bool, Cause> {
        if self.answers.complete() {
            let more = used < block.count || block.fault.is_some() || block.digit_follows;
            if more {
                self.report.warnings.push(Warning::TrailingText(self.locate_number(block, used)));
            }
            return Ok(more || block.is_last || !self.stored);
        }
        let (offset, error) = match (block.fault, self.answers.promised) {
            (Some(fault), _) => fault,
            _ if !block.is_last => return Ok(false),
            (None, Some(promised)) => (block.text().len(), Error::CutShort { promised }),
            (None, None) => (block.text().len(), Error::Empty),
        };
        Err(self.fault(block.locate(self.position, offset), error))
    }

    fn locate_number(&self, block: &Block, index: usize) -> Location {
        block.locate(self.position, block.offset_after(index))
    }

    fn fault(&self, location: Location, error: Error) -> Cause {
        Cause::Input { location, case: self.answers.given + 1, error }
    }

    pub fn close(mut self, outcome: Result<(), Cause>) -> Result<Report, SolveError> {
        self.report.cases = self.answers.given;
        let stats = &mut self.report.stats;
        stats.threads = stats.threads.max(1);
        self.cases.add_effort(stats);
        let Err(cause) = outcome else { return Ok(self.report) };
        let detail = match (&cause, self.packer) {
            (Cause::Input { .. }, Some(packer)) => {
                self.report.warnings.clear();
                Some(format!("the input looks compressed with {packer}: unpack it first"))
            }
            (Cause::Input { error: Error::CutShort { .. }, .. }, _) => self.cases.unfinished(),
            _ => None,
        };
        Err(SolveError { cause, report: Box::new(self.report), detail })
    }
}
