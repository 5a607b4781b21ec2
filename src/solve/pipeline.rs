//! The loop of reading, scanning and answering, on one thread or on several.
//!
//! ```text
//! each thread, again and again:
//!     read the next block                          in turn
//!     scan it
//!     claim its cases                              in turn: a little arithmetic on the block before
//!     answer them
//! the calling thread, for each block in order:     write its answers
//! ```
//!
//! A room spans many blocks and has no claim, so the calling thread answers it as it writes. `rooms` gives
//! whole rooms to threads where it can.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::answer::{Job, Progress, answer};
use super::problem::Cases;
use super::report::clock;
use super::workers::{Work, Workers, receive, spin};
use super::writer::OrderedWriter;
use super::{Cause, Options, Problem};
use crate::input::Blocks;
use crate::kernel::simd::cpu::Cpu;

pub fn alone<'a, W: Write>(mut blocks: impl Blocks<'a>, writer: &mut OrderedWriter<W>) -> Result<(), Cause> {
    let mut job = Job::new().map_err(Cause::Setup)?;
    loop {
        clock(writer.timed, &mut job.read, || blocks.next_block(&mut job.block)).map_err(Cause::Read)?;
        clock(writer.timed, &mut job.scan, || job.block.scan(writer.cpu));
        if let ControlFlow::Break(outcome) = writer.enter(&mut job) {
            return outcome;
        }
    }
}

/// Threads read ahead of the last case, so the input must be one that never blocks.
pub fn together<'a, W: Write>(
    blocks: impl Blocks<'a> + Send,
    writer: &mut OrderedWriter<W>,
    (problem, options): (Problem, &Options),
    threads: usize,
) -> Result<(), Cause> {
    if threads < 2 {
        return alone(blocks, writer);
    }
    let (to_first_block, claimed) = mpsc::sync_channel(1);
    let _ = to_first_block.send(writer.progress);
    let turn = Mutex::new(Turn { blocks, number: 0, claimed });
    let source = Source { turn, problem, options, cpu: writer.cpu };
    thread::scope(|scope| {
        let mut workers = Workers::start(scope, &source, threads).map_err(Cause::Setup)?;
        writer.report.stats.threads = workers.count();
        loop {
            let (job, read) = workers.next_done();
            read.map_err(Cause::Read)?;
            if let ControlFlow::Break(outcome) = writer.enter(job) {
                return outcome;
            }
        }
    })
}

struct Source<'o, B> {
    turn: Mutex<Turn<B>>,
    problem: Problem,
    options: &'o Options,
    cpu: Cpu,
}

/// What the thread that reads the next block takes.
struct Turn<B> {
    blocks: B,
    number: u64,
    /// The block before sends its progress here, as soon as it has claimed its cases.
    claimed: Receiver<Progress>,
}

impl<'a, B: Blocks<'a> + Send> Work<'a> for Source<'_, B> {
    type Outcome = io::Result<()>;

    fn cases(&self) -> Box<dyn Cases> {
        self.problem.cases(self.options, self.cpu)
    }

    /// Takes the next block as far as a thread can by itself.
    fn run(&self, job: &mut Job<'a>, cases: &mut dyn Cases, _: &AtomicBool) -> (u64, io::Result<()>) {
        let timed = self.options.timed;
        let (to_next_block, claimed) = mpsc::sync_channel(1);
        let soon = spin(|| self.turn.try_lock().ok());
        let mut turn = soon.unwrap_or_else(|| self.turn.lock().unwrap_or_else(PoisonError::into_inner));
        let from_block_before = std::mem::replace(&mut turn.claimed, claimed);
        let number = turn.number;
        turn.number += 1;
        let read = clock(timed, &mut job.read, || turn.blocks.next_block(&mut job.block));
        drop(turn);

        if read.is_ok() {
            clock(timed, &mut job.scan, || job.block.scan(self.cpu));
            // If the block before has failed, nothing comes from it, and the run ends there.
            if let Some(fields) = self.problem.fields(self.options)
                && let Some(before) = receive(&from_block_before)
            {
                let _ = to_next_block.send(before.after(&mut job.block, fields));
                let reply = || answer(cases, before, &mut job.block, &mut job.printer);
                job.reply = Some(clock(timed, &mut job.solve, reply));
            }
        }
        (number, read)
    }
}
