//! Takes scanned blocks in input order: solves their cases, writes the answers, and finds fault.

use std::io::{Read, Write};
use std::ops::ControlFlow;

use super::report::clock;
use super::searchers::Searchers;
use super::{Cause, Options, Problem, Report, SolveError, Warning};
use crate::input::{Block, Framer, Location, Position};
use crate::kernel::format::knight::Knights;
use crate::kernel::format::room::Rooms;
use crate::kernel::format::torus::Tori;
use crate::kernel::format::{Answers, Fed, MAX_UNUSED};
use crate::kernel::simd::Cpu;
use crate::{Error, Tier, room};

enum Cases {
    Knights(Knights<Searchers>),
    Rooms(Rooms<room::Memory>),
    Tori(Tori),
}

impl Cases {
    fn feed(&mut self, answers: &mut Answers, numbers: &[u32]) -> Fed {
        match self {
            Cases::Knights(format) => answers.feed(format, numbers),
            Cases::Rooms(format) => answers.feed(format, numbers),
            Cases::Tori(format) => answers.feed(format, numbers),
        }
    }
}

pub struct Ledger<W> {
    pub cpu: Cpu,
    pub timed: bool,
    pub report: Report,
    cases: Cases,
    answers: Answers,
    output: W,
    /// The start of a case that the last block left incomplete.
    unused: Vec<u32>,
    /// Where the next block starts.
    position: Position,
    /// Whether reading on after the last case is sure not to block.
    stored: bool,
    warned_of_widening: bool,
}

impl<W: Write> Ledger<W> {
    pub fn new(problem: Problem, output: W, options: &Options, stored: bool) -> Result<Self, SolveError> {
        let cpu = options.tier.map_or(Ok(Cpu::best()), Tier::cpu);
        let cpu = cpu.map_err(|error| SolveError { cause: Cause::Setup(error), report: Box::default() })?;
        let cases = match problem {
            Problem::Knight => Cases::Knights(Knights::new(cpu, Searchers::new(options, cpu))),
            Problem::Room => Cases::Rooms(Rooms::new(cpu, room::Memory::default())),
            Problem::Torus => Cases::Tori(Tori::new(cpu)),
        };
        Ok(Ledger {
            cpu,
            timed: options.timed,
            report: Report::default(),
            cases,
            answers: Answers::default(),
            output,
            unused: Vec::with_capacity(MAX_UNUSED),
            position: Position::START,
            stored,
            warned_of_widening: false,
        })
    }

    /// Reads up to the count of cases.
    pub fn open<R: Read>(&mut self, input: R) -> Result<Framer<R>, Cause> {
        let opened = clock(self.timed, &mut self.report.stats.read, || Framer::open(input));
        let (framer, position, title) = opened.map_err(Cause::Read)?;
        self.position = position;
        self.report.warnings.extend(title.map(Warning::Title));
        Ok(framer)
    }

    /// Takes the next block, and tells whether another is wanted.
    pub fn commit(&mut self, block: &mut Block) -> ControlFlow<Result<(), Cause>> {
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
        let fed = clock(self.timed, &mut stats.solve, || self.cases.feed(&mut self.answers, numbers));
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

        if let Cases::Knights(Knights { first_widened: Some((case, followers)), .. }) = self.cases
            && !std::mem::replace(&mut self.warned_of_widening, true)
        {
            let location = self.locate_number(block, block.count - 1 - followers);
            self.report.warnings.push(Warning::BoardWidened { location, case });
        }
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
        if let Cases::Knights(knights) = &self.cases {
            knights.engine.add_to(stats);
        }
        match outcome {
            Ok(()) => Ok(self.report),
            Err(cause) => Err(SolveError { cause, report: Box::new(self.report) }),
        }
    }
}
