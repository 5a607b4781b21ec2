//! Takes blocks in input order: writes their answers, and gives each warning and fault its place.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::answer::{Job, Progress, Reply, answer};
use super::options::Options;
use super::problem::{Cases, Problem};
use super::report::{Cause, Report, SolveError, Warning, clock};
use crate::error::Error;
use crate::input::{Block, Location, Opening, Position};
use crate::kernel::simd::cpu::Cpu;
use crate::knight::origin::Doubt;

pub struct OrderedWriter<W> {
    pub cpu: Cpu,
    pub timed: bool,
    pub report: Report,
    pub progress: Progress,
    cases: Box<dyn Cases>,
    output: W,
    /// Where the next block starts.
    position: Position,
    /// Whether to read on after the last case: that cannot block, or the title makes it matter.
    reads_to_end: bool,
    title_has_digit: bool,
    packer: Option<&'static str>,
    has_met_zero: bool,
    /// The first knight's case whose answer would change if the squares counted from 1.
    origin_doubt: Option<Cause>,
}

impl<W: Write> OrderedWriter<W> {
    pub fn new(problem: Problem, output: W, options: &Options, stored: bool) -> Result<Self, SolveError> {
        let tier = options.tier.unwrap_or_else(crate::tier::Tier::best);
        let cause = Cause::Setup(Error::UnsupportedTier(tier));
        let cpu = tier.cpu().ok_or_else(|| SolveError { cause, report: Box::default(), detail: None })?;
        Ok(OrderedWriter {
            cpu,
            timed: options.timed,
            report: Report::default(),
            cases: problem.cases(options, cpu),
            progress: Progress::default(),
            output,
            position: Position::START,
            reads_to_end: stored,
            title_has_digit: false,
            packer: None,
            has_met_zero: false,
            origin_doubt: None,
        })
    }

    /// Reads up to the count of cases.
    pub fn open<B>(&mut self, open: impl FnOnce() -> io::Result<(B, Opening)>) -> Result<B, Cause> {
        let (blocks, opening) = clock(self.timed, &mut self.report.stats.read, open).map_err(Cause::Read)?;
        self.position = opening.position;
        self.packer = opening.packer;
        self.title_has_digit = opening.title_has_digit;
        self.reads_to_end |= opening.title_has_digit;
        self.report.warnings.extend(opening.title.map(Warning::Title));
        Ok(blocks)
    }

    /// Takes the next block, and tells whether another is wanted. It answers one that has no reply yet.
    pub fn enter(&mut self, job: &mut Job) -> ControlFlow<Result<(), Cause>> {
        let Job { block, printer, reply, solve, .. } = job;
        let own_reply =
            || clock(self.timed, solve, || answer(&mut *self.cases, self.progress, block, printer));
        let reply = reply.take().unwrap_or_else(own_reply);
        self.progress = reply.progress;
        let written = self.write(job);
        let block = &job.block;
        match written.and_then(|()| self.heed(block, reply)).and_then(|used| self.is_final(block, used)) {
            Ok(false) => {
                block.pass(&mut self.position);
                ControlFlow::Continue(())
            }
            outcome => ControlFlow::Break(outcome.map(drop)),
        }
    }

    /// Takes the answers of whole cases with nothing odd in them, which lead to `progress`. `end` is the
    /// position after their text, counted from its start.
    pub fn enter_whole_cases(
        &mut self,
        job: &mut Job,
        progress: Progress,
        end: Position,
    ) -> Result<(), Cause> {
        self.progress = progress;
        self.position.advance_to(end);
        self.write(job)
    }

    /// Writes the answers of `job`, and counts its times.
    fn write(&mut self, job: &mut Job) -> Result<(), Cause> {
        let stats = &mut self.report.stats;
        stats.bytes = job.block.bytes_read;
        stats.read += std::mem::take(&mut job.read);
        stats.scan += std::mem::take(&mut job.scan);
        stats.solve += std::mem::take(&mut job.solve);
        let text = job.printer.take();
        if text.is_empty() {
            return Ok(());
        }
        stats.bytes_written += text.len() as u64;
        let write = || self.output.write_all(text).and_then(|()| self.output.flush());
        clock(self.timed, &mut stats.write, write).map_err(Cause::Write)
    }

    /// Reports what `reply` says of `block`, and returns how many of its numbers the cases took.
    fn heed(&mut self, block: &Block, reply: Reply) -> Result<usize, Cause> {
        self.report.stats.levels += reply.notes.effort.levels;
        self.report.stats.words += reply.notes.effort.words;
        // Each thread notes the first widened board that it meets. Only the first of all is reported.
        if let Some((case, followers)) = reply.notes.widened.filter(|_| !self.has_widened()) {
            let location = self.locate_number(block, block.count - 1 - followers);
            self.report.warnings.push(Warning::BoardWidened { location, case });
        }
        self.has_met_zero |= reply.notes.has_met_zero;
        if let Some(Doubt { case, followers, error }) =
            reply.notes.doubt.filter(|_| self.origin_doubt.is_none())
        {
            let location = self.locate_number(block, block.count - 1 - followers);
            self.origin_doubt = Some(Cause::Input { location, case, error });
        }
        reply.used.map_err(|(at, fault)| self.fault(self.locate_number(block, at), Error::from_fault(fault)))
    }

    fn has_widened(&self) -> bool {
        self.report.warnings.iter().any(|warning| matches!(warning, Warning::BoardWidened { .. }))
    }

    /// Judges what `block` holds after its first `used` numbers, and whether the run ends with it.
    fn is_final(&mut self, block: &Block, used: usize) -> Result<bool, Cause> {
        if self.progress.is_complete() {
            if let Some(doubt) = self.origin_doubt.take().filter(|_| self.has_widened() && !self.has_met_zero)
            {
                return Err(doubt);
            }
            let more = used < block.count || block.fault.is_some() || block.digit_follows;
            let starts_with_digit = |at| block.text().get(at).map_or(block.digit_follows, u8::is_ascii_digit);
            if more && self.title_has_digit && starts_with_digit(block.offset_after(used)) {
                return Err(self.fault(self.locate_number(block, used), Error::CountInTitle));
            }
            if more {
                self.report.warnings.push(Warning::TrailingText(self.locate_number(block, used)));
            }
            return Ok(more || block.is_last || !self.reads_to_end);
        }
        let (offset, error) = match (block.fault, self.progress.promised) {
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
        Cause::Input { location, case: self.progress.given + 1, error }
    }

    pub fn close(mut self, outcome: Result<(), Cause>) -> Result<Report, SolveError> {
        self.report.cases = self.progress.given;
        self.report.stats.threads = self.report.stats.threads.max(1);
        let Err(cause) = outcome else { return Ok(self.report) };
        let detail = match (&cause, self.packer) {
            (Cause::Input { .. }, Some(packer)) => {
                self.report.warnings.clear();
                Some(format!("the input looks compressed with {packer}: unpack it first"))
            }
            (Cause::Input { error: Error::CutShort { .. }, .. }, _) => self.cases.unfinished(),
            (&Cause::Input { error: Error::TwoReadings { .. }, case, .. }, _) => {
                self.report
                    .warnings
                    .retain(|one| !matches!(*one, Warning::BoardWidened { case: own, .. } if own == case));
                None
            }
            _ => None,
        };
        Err(SolveError { cause, report: Box::new(self.report), detail })
    }
}
