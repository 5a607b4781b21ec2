//! A block's knight cases, answered by the chosen engine, on several cores if they are worth it.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::helper::Helper;
use super::{Options, Stats, cores};
use crate::kernel::knight::format::{Batches, FIELDS};
use crate::kernel::simd::cpu::Cpu;
use crate::knight::{Engine, Solver};

/// The work, in rough nanoseconds, that pays for starting a thread.
const WORK_PER_THREAD: u64 = 400_000;
/// Several shares a thread, so that one slow share does not leave the others idle.
const SHARES_PER_THREAD: usize = 4;
/// No search gives this many moves.
const UNSOLVED: u32 = u32::MAX - 1;

pub struct Searchers {
    engine: Engine,
    max_side: u32,
    cpu: Cpu,
    threads: Option<usize>,
    /// One for each thread that has been used.
    solvers: Vec<Solver>,
}

impl Searchers {
    pub fn new(options: &Options, cpu: Cpu) -> Searchers {
        let mut solvers = vec![Solver::on(options.engine, cpu)];
        let max_side = solvers[0].batches().max_side();
        Searchers {
            engine: options.engine,
            max_side,
            cpu,
            threads: options.threads.map(NonZeroUsize::get),
            solvers,
        }
    }

    pub fn add_to(&self, stats: &mut Stats) {
        stats.threads = stats.threads.max(self.solvers.len());
        stats.levels = self.solvers.iter().map(|solver| solver.effort().levels).sum();
        stats.words = self.solvers.iter().map(|solver| solver.effort().words).sum();
    }

    fn threads_for(&mut self, cases: &[u32]) -> usize {
        let sides = cases.iter().step_by(FIELDS).map(|&side| u64::from(side));
        let work: u64 = match self.engine {
            Engine::Queue => sides.map(|side| side * side).sum(),
            Engine::Bitboard => sides.map(|side| 30 + side / 10 + side * side / 16_384).sum(),
            Engine::Formula => 0,
        };
        let worth = ((work / WORK_PER_THREAD) as usize).min(cases.len() / FIELDS);
        if worth < 2 { 1 } else { worth.min(*self.threads.get_or_insert_with(cores)) }
    }

    fn spread(&mut self, threads: usize, cases: &[u32], moves: &mut [u32]) {
        self.solvers.resize_with(threads.max(self.solvers.len()), || Solver::on(self.engine, self.cpu));
        let share = moves.len().div_ceil(threads * SHARES_PER_THREAD);
        let shares = Mutex::new(cases.chunks(share * FIELDS).zip(moves.chunks_mut(share)));
        let next_share = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |solver: &mut Solver| {
            while let Some((cases, moves)) = next_share() {
                solver.batches().solve(cases, moves);
            }
        };
        let (own, others) = self.solvers[..threads].split_at_mut(1);
        thread::scope(|scope| {
            let _helpers: Vec<_> =
                others.iter_mut().map(|solver| Helper::start(scope, || work(solver))).collect();
            work(&mut own[0]);
        });
    }
}

impl Batches for Searchers {
    fn max_side(&self) -> u32 {
        self.max_side
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        let threads = self.threads_for(cases);
        if threads > 1 {
            moves.fill(UNSOLVED);
            self.spread(threads, cases, moves);
            if !moves.contains(&UNSOLVED) {
                return moves.len();
            }
            // Memory ran out. One thread alone may still have enough.
            self.solvers.truncate(1);
        }
        self.solvers[0].batches().solve(cases, moves)
    }
}
