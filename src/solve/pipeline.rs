//! The loop of read, scan and commit, on one thread or on several.
//!
//! Each thread carries its own block through all three steps, so the block stays in that core's
//! cache. Reads take turns, and so do commits; scans overlap with both, and reads with commits.

use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{hint, thread};

use super::Cause;
use super::ledger::Ledger;
use super::report::clock;
use crate::input::{Block, Framer};

pub fn alone<R: Read, W: Write>(mut framer: Framer<R>, ledger: &mut Ledger<W>) -> Result<(), Cause> {
    let mut block = Block::new().map_err(Cause::Setup)?;
    loop {
        let stats = &mut ledger.report.stats;
        clock(ledger.timed, &mut stats.read, || framer.read_block(&mut block)).map_err(Cause::Read)?;
        clock(ledger.timed, &mut stats.scan, || block.scan(ledger.cpu));
        if let ControlFlow::Break(outcome) = ledger.commit(&mut block) {
            return outcome;
        }
    }
}

/// Threads read ahead of the last case, so the input must be one that never blocks.
pub fn together<R: Read + Send, W: Write + Send>(
    framer: Framer<R>,
    ledger: &mut Ledger<W>,
    threads: usize,
) -> Result<(), Cause> {
    let (cpu, timed) = (ledger.cpu, ledger.timed);
    let mut outcome = Ok(());
    let tickets = AtomicU64::new(0);
    let (reads, commits) = (Turns::new(framer), Turns::new((&mut *ledger, &mut outcome)));
    let work = |mut block: Block| {
        // However this thread leaves, even by a panic in the caller's writer, no other may wait on it.
        let _closers = (Closer(&reads), Closer(&commits));
        loop {
            let ticket = tickets.fetch_add(1, Ordering::Relaxed);
            let (mut reading, mut scanning) = (Duration::ZERO, Duration::ZERO);
            let read = reads.take(ticket, |framer| {
                ControlFlow::Continue(clock(timed, &mut reading, || framer.read_block(&mut block)))
            })?;
            if read.is_ok() {
                clock(timed, &mut scanning, || block.scan(cpu));
            }
            commits.take(ticket, |(ledger, outcome)| {
                ledger.report.stats.read += reading;
                ledger.report.stats.scan += scanning;
                let flow = read.map_or_else(
                    |error| ControlFlow::Break(Err(Cause::Read(error))),
                    |()| ledger.commit(&mut block),
                );
                flow.map_break(|last| **outcome = last)
            })?;
        }
    };

    let own_block = Block::new().map_err(Cause::Setup)?;
    let started = thread::scope(|scope| {
        // A thread that cannot be had only leaves more blocks to the others.
        let start = |_| {
            let block = Block::new().ok()?;
            thread::Builder::new().spawn_scoped(scope, move || work(block)).ok()
        };
        let helpers = (1..threads).map_while(start).count();
        let _: ControlFlow<()> = work(own_block);
        helpers + 1
    });
    ledger.report.stats.threads = started;
    outcome
}

/// A value that threads use in the order of their tickets, until one of them closes it.
struct Turns<T> {
    now: AtomicU64,
    /// The value, and how many threads sleep.
    state: Mutex<(T, usize)>,
    changed: Condvar,
}

const CLOSED: u64 = u64::MAX;
/// A turn lasts tens of microseconds, and so does waking a thread: the next in line stays awake.
const SPINS_BEFORE_SLEEP: u32 = 1 << 13;
const SPINS_BETWEEN_YIELDS: u32 = 1 << 7;

impl<T> Turns<T> {
    fn new(value: T) -> Self {
        Turns { now: AtomicU64::new(0), state: Mutex::new((value, 0)), changed: Condvar::new() }
    }

    /// Waits for the turn of `ticket`, and runs `step`. A break closes the turns.
    fn take<U>(&self, ticket: u64, step: impl FnOnce(&mut T) -> ControlFlow<(), U>) -> ControlFlow<(), U> {
        for spin in 1..SPINS_BEFORE_SLEEP {
            if self.now.load(Ordering::Acquire).checked_add(1) != Some(ticket) {
                break;
            }
            // The thread whose turn it is may be waiting for this very core.
            if spin % SPINS_BETWEEN_YIELDS == 0 { thread::yield_now() } else { hint::spin_loop() }
        }
        let mut state = self.lock();
        while self.now.load(Ordering::Acquire) < ticket {
            state.1 += 1;
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.1 -= 1;
        }
        if self.now.load(Ordering::Acquire) == CLOSED {
            return ControlFlow::Break(());
        }
        let flow = step(&mut state.0);
        self.pass(state, if flow.is_break() { CLOSED } else { ticket + 1 });
        flow
    }

    fn lock(&self) -> MutexGuard<'_, (T, usize)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass(&self, state: MutexGuard<'_, (T, usize)>, next: u64) {
        self.now.store(next, Ordering::Release);
        if state.1 > 0 {
            self.changed.notify_all();
        }
    }
}

struct Closer<'a, T>(&'a Turns<T>);

impl<T> Drop for Closer<'_, T> {
    fn drop(&mut self) {
        self.0.pass(self.0.lock(), CLOSED);
    }
}
