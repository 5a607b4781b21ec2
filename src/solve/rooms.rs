//! Gives whole rooms to threads, each with an engine of its own.
//!
//! ```text
//! each thread, again and again:
//!     take the next stretch of rooms from the forecast      in turn
//!     read, scan and answer it, as if it were a whole input
//! the calling thread, for each stretch in order:            write its answers, if it held just its rooms
//! ```
//!
//! The first stretch starts at the count, and each one that held just its rooms proves the start of the
//! next. At any other, this module stops, and leaves the rest to `pipeline`. So a wrong forecast costs only
//! time, and every message comes from the same code at any count of threads.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::answer::{Job, answer};
use super::forecast::{Forecast, Stretch};
use super::problem::Cases;
use super::report::clock;
use super::workers::{Work, Workers};
use super::writer::OrderedWriter;
use super::{Cause, Options, Problem};
use crate::input::{Blocks, Position, Stored};
use crate::kernel::simd::cpu::Cpu;

/// Small rooms go to a thread together, so that handing them over costs next to nothing.
const STRETCH_BYTES: u64 = 256 << 10;
/// A small input has shorter stretches, so that each thread gets about this many.
const STRETCHES_PER_THREAD: u64 = 4;

/// Answers the rooms in that `range` as far as they can be foreseen, and returns where it stopped.
pub fn answer_foreseen<W: Write>(
    stored: Stored,
    range: Range<u64>,
    writer: &mut OrderedWriter<W>,
    options: &Options,
    threads: usize,
) -> Result<u64, Cause> {
    let share = range.end.saturating_sub(range.start) / (STRETCHES_PER_THREAD * threads as u64);
    let mut forecast = Forecast::new(stored, range.start, share.min(STRETCH_BYTES));
    // A single room gains more from threads that scan its blocks.
    if forecast.count().is_none_or(|(rooms, _)| rooms < 2) {
        return Ok(range.start);
    }
    let turn = Mutex::new(Turn { forecast: Some(forecast), number: 0 });
    let source = Source { turn, stored, options, cpu: writer.cpu };
    thread::scope(|scope| {
        let mut workers = Workers::start(scope, &source, threads).map_err(Cause::Setup)?;
        writer.report.stats.threads = workers.count();
        let mut certain = range.start;
        while let (job, Some((stretch, end))) = workers.next_done() {
            writer.enter_whole_cases(job, stretch.after, end)?;
            certain = stretch.bytes.end;
            // The thread may have brought back pages that the one ahead of it had passed.
            stored.pass(stretch.bytes);
        }
        Ok(certain)
    })
}

struct Source<'a, 'o> {
    turn: Mutex<Turn<'a>>,
    stored: Stored<'a>,
    options: &'o Options,
    cpu: Cpu,
}

struct Turn<'a> {
    /// It is taken away at the first miss, which leaves an engine in the middle of a room.
    forecast: Option<Forecast<'a>>,
    number: u64,
}

impl<'a> Work<'a> for Source<'a, '_> {
    /// A stretch that held just its rooms, and the position of its end, counted from its start.
    type Outcome = Option<(Stretch, Position)>;

    fn cases(&self) -> Box<dyn Cases> {
        Problem::Room.cases(self.options, self.cpu)
    }

    fn run(&self, job: &mut Job<'a>, cases: &mut dyn Cases, is_stopped: &AtomicBool) -> (u64, Self::Outcome) {
        let mut turn = self.turn();
        let number = turn.number;
        turn.number += 1;
        let stretch = clock(self.options.timed, &mut job.read, || turn.forecast.as_mut()?.next_stretch());
        drop(turn);

        let end = stretch.as_ref().and_then(|stretch| self.answer(stretch, job, cases, is_stopped));
        if end.is_none() {
            self.turn().forecast = None;
        }
        (number, stretch.zip(end))
    }
}

impl<'a> Source<'a, '_> {
    fn turn(&self) -> MutexGuard<'_, Turn<'a>> {
        self.turn.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Prints the answers of `stretch`, and returns the position of its end, if it holds just its rooms.
    fn answer(
        &self,
        stretch: &Stretch,
        job: &mut Job<'a>,
        cases: &mut dyn Cases,
        is_stopped: &AtomicBool,
    ) -> Option<Position> {
        let Job { block, printer, read, scan, solve, .. } = job;
        let timed = self.options.timed;
        let mut blocks = self.stored.slicer(stretch.bytes.clone());
        let mut progress = stretch.before;
        let mut position = Position::START;
        while !is_stopped.load(Relaxed) {
            clock(timed, read, || blocks.next_block(block)).ok()?;
            clock(timed, scan, || block.scan(self.cpu));
            let reply = clock(timed, solve, || answer(cases, progress, block, printer));
            if block.fault.is_some() || reply.used != Ok(block.count) {
                break;
            }
            progress = reply.progress;
            block.pass(&mut position);
            if block.is_last {
                return (progress == stretch.after && cases.unfinished().is_none()).then_some(position);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;
    use crate::workload::{self, Shape};

    #[test]
    fn threads_answer_every_room_up_to_the_first_that_was_not_foreseen() {
        let cases = Shape::cases(Problem::Room, "wander", 9, 120, 1);
        let clean = workload::input(&cases);
        let mut uneven = clean.clone();
        uneven.insert(clean.len() - 1000, b'0');
        for (bytes, rooms) in [(clean, 9), (uneven, 8)] {
            let (mut output, options) = (Vec::new(), Options::new());
            let mut writer = OrderedWriter::new(Problem::Room, &mut output, &options, true).unwrap();
            let stored = Stored::Bytes { bytes: &bytes, passed: &|_| () };
            answer_foreseen(stored, 0..bytes.len() as u64, &mut writer, &options, 3).unwrap();
            drop(writer);
            assert_eq!(output, reference::answers(&cases[..rooms]).as_bytes());
        }
    }
}
