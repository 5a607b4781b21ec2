//! A block's knight cases, answered by the chosen engine, on several cores if they are worth it.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::helper::Helper;
use super::{Options, Stats, cores};
use crate::kernel::format::knight::{self as format, FIELDS};
use crate::kernel::simd::Cpu;
use crate::knight::{Engine, Solver};

/// The work, in rough nanoseconds, that pays for starting a thread.
const WORK_PER_THREAD: u64 = 400_000;
/// Several shares a thread, so that one slow share does not leave the others idle.
const SHARES_PER_THREAD: usize = 16;
/// No search gives this many moves.
const UNSOLVED: u32 = u32::MAX - 1;

pub struct Searchers {
    engine: Engine,
    cpu: Cpu,
    threads: Option<usize>,
    /// One for each thread that has been used.
    solvers: Vec<Solver>,
}

impl Searchers {
    pub fn new(options: &Options, cpu: Cpu) -> Searchers {
        let solvers = vec![Solver::on(options.engine, cpu)];
        Searchers { engine: options.engine, cpu, threads: options.threads.map(NonZeroUsize::get), solvers }
    }

    pub fn add_to(&self, stats: &mut Stats) {
        stats.threads = stats.threads.max(self.solvers.len());
        stats.levels = self.solvers.iter().map(|solver| solver.effort.levels).sum();
        stats.words = self.solvers.iter().map(|solver| solver.effort.words).sum();
    }

    fn threads_for(&mut self, cases: &[u32]) -> usize {
        let sides = cases.iter().step_by(FIELDS).map(|&side| u64::from(side));
        let work: u64 = match self.engine {
            Engine::Queue => sides.map(|side| side * side).sum(),
            _ => sides.map(|side| side + side * side / 2048).sum(),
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
                search(solver, cases, moves);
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

impl format::Engine for Searchers {
    fn max_side(&self) -> u32 {
        self.engine.max_side()
    }

    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize {
        if self.engine == Engine::Formula {
            format::by_formula(self.cpu, cases, moves);
            return moves.len();
        }
        moves.fill(UNSOLVED);
        let threads = self.threads_for(cases);
        if threads > 1 {
            self.spread(threads, cases, moves);
            if moves.contains(&UNSOLVED) {
                // Memory ran out. One thread alone may still have enough.
                self.solvers.truncate(1);
            }
        }
        search(&mut self.solvers[0], cases, moves)
    }
}

/// Fills in the unsolved cases in order, and gives how many are done when memory runs out.
fn search(solver: &mut Solver, cases: &[u32], moves: &mut [u32]) -> usize {
    for (done, (case, moves)) in cases.chunks_exact(FIELDS).zip(moves.iter_mut()).enumerate() {
        if *moves == UNSOLVED {
            let Ok(found) = solver.solve(format::trip(case)) else { return done };
            *moves = found;
        }
    }
    moves.len()
}
