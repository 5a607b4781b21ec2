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
//! Rooms have no claim, so the calling thread answers them as it writes. Each thread has a few blocks,
//! and waits for one of them to be written, so a slow output bounds the memory.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::answer::{Job, Progress, answer};
use super::problem::Cases;
use super::report::clock;
use super::worker::Worker;
use super::writer::OrderedWriter;
use super::{Cause, Options, Problem};
use crate::input::Blocks;
use crate::kernel::simd::cpu::Cpu;

/// Enough that a worker keeps busy while the caller is at a block of its own.
const BLOCKS_PER_THREAD: usize = 3;
/// A turn lasts less than it takes to wake a thread, so a thread tries this often before it sleeps.
const TRIES_BEFORE_SLEEP: u32 = 256;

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
    let _ = to_first_block.send(Progress::default());
    let turn = Mutex::new(Turn { blocks, number: 0, claimed });
    let source = &Source { turn, cpu: writer.cpu, timed: writer.timed, fields: problem.fields(options) };
    let new_jobs = || (0..BLOCKS_PER_THREAD).map(|_| Job::new().map(Box::new)).collect::<Result<Vec<_>, _>>();
    let mut own_jobs = new_jobs().map_err(Cause::Setup)?;
    let mut own_cases = problem.cases(options, source.cpu);
    thread::scope(|scope| {
        let (sender, from_workers) = mpsc::channel();
        let start = |worker| {
            let jobs = new_jobs().ok()?;
            let (give_back, given_back) = mpsc::channel();
            let sender = sender.clone();
            let work = move || {
                let mut cases = problem.cases(options, source.cpu);
                // Even a panic is sent on: the caller would wait for that block for ever.
                let mut run = |job| {
                    panic::catch_unwind(AssertUnwindSafe(|| source.run(job, &mut *cases, Some(worker))))
                };
                let written = std::iter::from_fn(|| receive(&given_back));
                let _ = jobs.into_iter().chain(written).try_for_each(|job| sender.send(run(job)).ok());
            };
            Some((give_back, Worker::start(scope, work)?))
        };
        // Returning drops each channel, which ends its worker, and then waits for that worker.
        let to_workers: Vec<_> = (0..threads - 1).map_while(start).collect();
        writer.report.stats.threads = to_workers.len() + 1;

        let mut waiting = BTreeMap::<u64, Done>::new();
        let mut next = 0;
        loop {
            let Some(Done { mut job, worker, read, .. }) = waiting.remove(&next) else {
                let own = || own_jobs.pop().map(|job| Ok(source.run(job, &mut *own_cases, None)));
                let arrived = from_workers.try_recv().ok().or_else(own).or_else(|| receive(&from_workers));
                let done =
                    arrived.expect("a sender is in hand").unwrap_or_else(|cause| panic::resume_unwind(cause));
                waiting.insert(done.number, done);
                continue;
            };
            read.map_err(Cause::Read)?;
            if let ControlFlow::Break(outcome) = writer.enter(&mut job) {
                return outcome;
            }
            match worker {
                Some(worker) => drop(to_workers[worker].0.send(job)),
                None => own_jobs.push(job),
            }
            next += 1;
        }
    })
}

struct Source<B> {
    turn: Mutex<Turn<B>>,
    cpu: Cpu,
    timed: bool,
    /// The numbers in each case, if blocks claim their cases.
    fields: Option<usize>,
}

/// What the thread that reads the next block takes.
struct Turn<B> {
    blocks: B,
    number: u64,
    /// The block before sends its progress here, as soon as it has claimed its cases.
    claimed: Receiver<Progress>,
}

struct Done<'a> {
    /// Boxed, since a job holds the scanner's slots, and channels copy what they carry.
    job: Box<Job<'a>>,
    number: u64,
    /// Whom the job goes back to.
    worker: Option<usize>,
    read: io::Result<()>,
}

impl<'a, B: Blocks<'a>> Source<B> {
    /// Takes the next block as far as a thread can by itself.
    fn run(&self, mut job: Box<Job<'a>>, cases: &mut dyn Cases, worker: Option<usize>) -> Done<'a> {
        let (to_next_block, claimed) = mpsc::sync_channel(1);
        let soon = spin(|| self.turn.try_lock().ok());
        let mut turn = soon.unwrap_or_else(|| self.turn.lock().unwrap_or_else(PoisonError::into_inner));
        let from_block_before = std::mem::replace(&mut turn.claimed, claimed);
        let number = turn.number;
        turn.number += 1;
        let read = clock(self.timed, &mut job.read, || turn.blocks.next_block(&mut job.block));
        drop(turn);

        if read.is_ok() {
            clock(self.timed, &mut job.scan, || job.block.scan(self.cpu));
            // If the block before has failed, nothing comes from it, and the run ends there.
            if let Some((fields, before)) =
                self.fields.and_then(|fields| Some((fields, receive(&from_block_before)?)))
            {
                let _ = to_next_block.send(before.after(&mut job.block, fields));
                job.reply = Some(clock(self.timed, &mut job.solve, || {
                    answer(cases, before, &mut job.block, &mut job.printer)
                }));
            }
        }
        Done { job, number, worker, read }
    }
}

fn receive<T>(channel: &Receiver<T>) -> Option<T> {
    spin(|| channel.try_recv().ok()).or_else(|| channel.recv().ok())
}

/// It does not yield: two threads that yield to each other are left on one core.
fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..TRIES_BEFORE_SLEEP).find_map(|_| {
        std::hint::spin_loop();
        attempt()
    })
}
