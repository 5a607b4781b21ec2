//! The loop of reading, scanning and answering, on one thread or on several.
//!
//! The calling thread enters every block, so the solver's memory stays in one core's cache. Helpers
//! read and scan, and so does the caller while the next block is not ready. Reads take turns.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::Cause;
use super::helper::Helper;
use super::ledger::Ledger;
use super::report::clock;
use crate::input::{Block, Blocks};
use crate::kernel::simd::cpu::Cpu;

/// Enough that a helper keeps busy while the caller scans a block of its own.
const BLOCKS_PER_THREAD: usize = 3;
/// A read lasts less than it takes to wake a thread, so try this often before sleeping.
const TRIES_BEFORE_SLEEP: u32 = 64;

pub fn alone<'a, W: Write>(mut blocks: impl Blocks<'a>, ledger: &mut Ledger<W>) -> Result<(), Cause> {
    let mut block = Block::new().map_err(Cause::Setup)?;
    loop {
        let stats = &mut ledger.report.stats;
        clock(ledger.timed, &mut stats.read, || blocks.next_block(&mut block)).map_err(Cause::Read)?;
        clock(ledger.timed, &mut stats.scan, || block.scan(ledger.cpu));
        if let ControlFlow::Break(outcome) = ledger.enter(&mut block) {
            return outcome;
        }
    }
}

/// Threads read ahead of the last case, so the input must be one that never blocks.
pub fn together<'a, W: Write>(
    blocks: impl Blocks<'a> + Send,
    ledger: &mut Ledger<W>,
    threads: usize,
) -> Result<(), Cause> {
    if threads < 2 {
        return alone(blocks, ledger);
    }
    let source = &Source { blocks: Mutex::new((blocks, 0)), cpu: ledger.cpu, timed: ledger.timed };
    let new_blocks = || (0..BLOCKS_PER_THREAD).map(|_| Block::new()).collect::<Result<Vec<_>, _>>();
    let mut own_blocks = new_blocks().map_err(Cause::Setup)?;
    thread::scope(|scope| {
        let (sender, from_helpers) = mpsc::channel();
        let start = |helper| {
            let blocks = new_blocks().ok()?;
            let (give_back, given_back) = mpsc::channel();
            let sender = sender.clone();
            let help = move || {
                // Even a panic is sent on: the caller would wait for that block for ever.
                let fill = |block| panic::catch_unwind(AssertUnwindSafe(|| source.fill(block, Some(helper))));
                let _ =
                    blocks.into_iter().chain(given_back).try_for_each(|block| sender.send(fill(block)).ok());
            };
            Some((give_back, Helper::start(scope, help)?))
        };
        // Returning drops each channel, which ends its helper, and then waits for that helper.
        let to_helpers: Vec<_> = (0..threads - 1).map_while(start).collect();
        ledger.report.stats.threads = to_helpers.len() + 1;

        let mut waiting = BTreeMap::<u64, Scanned>::new();
        let mut next = 0;
        loop {
            let Some(Scanned { mut block, helper, read, times }) = waiting.remove(&next) else {
                let own = || own_blocks.pop().map(|block| Ok(source.fill(block, None)));
                let arrived = from_helpers.try_recv().ok().or_else(own).or_else(|| from_helpers.recv().ok());
                let (number, scanned) =
                    arrived.expect("a sender is in hand").unwrap_or_else(|cause| panic::resume_unwind(cause));
                waiting.insert(number, scanned);
                continue;
            };
            ledger.report.stats.read += times[0];
            ledger.report.stats.scan += times[1];
            read.map_err(Cause::Read)?;
            if let ControlFlow::Break(outcome) = ledger.enter(&mut block) {
                return outcome;
            }
            match helper {
                Some(helper) => drop(to_helpers[helper].0.send(block)),
                None => own_blocks.push(block),
            }
            next += 1;
        }
    })
}

struct Source<B> {
    /// With the number of the next block.
    blocks: Mutex<(B, u64)>,
    cpu: Cpu,
    timed: bool,
}

struct Scanned<'a> {
    block: Block<'a>,
    /// Whom the block goes back to.
    helper: Option<usize>,
    read: io::Result<()>,
    /// Of reading and of scanning.
    times: [Duration; 2],
}

impl<'a, B: Blocks<'a>> Source<B> {
    /// Reads and scans the next block, and gives its number.
    fn fill(&self, mut block: Block<'a>, helper: Option<usize>) -> (u64, Scanned<'a>) {
        let mut times = [Duration::ZERO; 2];
        let mut turn = self.turn();
        let number = turn.1;
        turn.1 += 1;
        let read = clock(self.timed, &mut times[0], || turn.0.next_block(&mut block));
        drop(turn);
        if read.is_ok() {
            clock(self.timed, &mut times[1], || block.scan(self.cpu));
        }
        (number, Scanned { block, helper, read, times })
    }

    fn turn(&self) -> MutexGuard<'_, (B, u64)> {
        let soon = (0..TRIES_BEFORE_SLEEP)
            .find_map(|_| self.blocks.try_lock().inspect_err(|_| thread::yield_now()).ok());
        soon.unwrap_or_else(|| self.blocks.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
