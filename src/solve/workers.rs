//! Threads that take pieces of an input in turn, and hand them back in input order.
//!
//! Each thread has a few jobs, and waits for one of them to come back, so a slow output bounds the
//! memory. The calling thread is one of them: it works whenever the next piece is not done yet.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, Scope, ScopedJoinHandle};

use super::answer::Job;
use super::problem::Cases;
use crate::error::Error;

/// Enough that a worker keeps busy while the caller is at a piece of its own.
const JOBS_PER_THREAD: usize = 3;
/// A turn lasts less than it takes to wake a thread, so a thread tries this often before it sleeps.
const TRIES_BEFORE_SLEEP: u32 = 256;

/// An input in pieces, and what to do with one.
pub trait Work<'a>: Sync {
    type Outcome: Send;

    /// Returns an engine for one thread.
    fn cases(&self) -> Box<dyn Cases>;

    /// Takes the next piece, and returns its number and its outcome. The numbers count from 0, in input
    /// order. Once `is_stopped` is set, nobody will look at the outcome.
    fn run(&self, job: &mut Job<'a>, cases: &mut dyn Cases, is_stopped: &AtomicBool) -> (u64, Self::Outcome);
}

/// Boxed, since a job holds the scanner's slots, and channels copy what they carry.
type Boxed<'a> = Box<Job<'a>>;

struct Done<'a, O> {
    job: Boxed<'a>,
    /// The worker that the job goes back to, unless it is the caller's.
    worker: Option<usize>,
    number: u64,
    outcome: O,
}

pub struct Workers<'scope, 'a, W: Work<'a>> {
    work: &'scope W,
    is_stopped: Arc<AtomicBool>,
    threads: Vec<ScopedJoinHandle<'scope, ()>>,
    to_workers: Vec<Sender<Boxed<'a>>>,
    from_workers: Receiver<thread::Result<Done<'a, W::Outcome>>>,
    own_jobs: Vec<Boxed<'a>>,
    own_cases: Box<dyn Cases>,
    /// The pieces that were done early, and the number of the next to hand out.
    waiting: BTreeMap<u64, Done<'a, W::Outcome>>,
    next: u64,
    /// The job that was handed out last, and its worker.
    lent: Option<(Boxed<'a>, Option<usize>)>,
}

impl<'scope, 'a: 'scope, W: Work<'a>> Workers<'scope, 'a, W> {
    /// Starts `threads - 1` workers. If the system refuses one, that only leaves more to the others.
    pub fn start(scope: &'scope Scope<'scope, '_>, work: &'scope W, threads: usize) -> Result<Self, Error> {
        let new_jobs =
            || (0..JOBS_PER_THREAD).map(|_| Job::new().map(Box::new)).collect::<Result<Vec<_>, _>>();
        let own_jobs = new_jobs()?;
        let is_stopped = Arc::new(AtomicBool::new(false));
        let (to_caller, from_workers) = mpsc::channel();
        let (is_starting, all_started) = mpsc::channel::<()>();
        let start = |worker| {
            let jobs = new_jobs().ok()?;
            let (give_back, given_back) = mpsc::channel();
            let (to_caller, is_stopped) = (to_caller.clone(), Arc::clone(&is_stopped));
            let is_starting = is_starting.clone();
            let serve = move || {
                drop(is_starting);
                let mut cases = work.cases();
                let jobs = jobs.into_iter().chain(std::iter::from_fn(|| receive(&given_back)));
                for job in jobs.take_while(|_| !is_stopped.load(Relaxed)) {
                    // Even a panic is sent on: the caller would wait for that piece for ever.
                    let done = AssertUnwindSafe(|| run(work, job, Some(worker), &mut *cases, &is_stopped));
                    let _ = to_caller.send(panic::catch_unwind(done));
                }
            };
            Some((give_back, thread::Builder::new().spawn_scoped(scope, serve).ok()?))
        };
        let (to_workers, threads) = (0..threads - 1).map_while(start).unzip();
        // Linux may start a worker on the caller's core, and leave both there for 10 ms. A thread that wakes
        // goes to an idle core, so the caller sleeps until every worker runs.
        drop(is_starting);
        let _ = all_started.recv();
        let (own_cases, waiting) = (work.cases(), BTreeMap::new());
        Ok(Workers {
            work,
            is_stopped,
            threads,
            to_workers,
            from_workers,
            own_jobs,
            own_cases,
            waiting,
            next: 0,
            lent: None,
        })
    }

    /// The threads that work, the caller's included.
    pub fn count(&self) -> usize {
        self.threads.len() + 1
    }

    /// Returns the next piece in input order. The job of the piece before goes back to work.
    pub fn next_done(&mut self) -> (&mut Job<'a>, W::Outcome) {
        match self.lent.take() {
            Some((job, Some(worker))) => drop(self.to_workers[worker].send(job)),
            Some((job, None)) => self.own_jobs.push(job),
            None => {}
        }
        loop {
            if let Some(Done { job, worker, outcome, .. }) = self.waiting.remove(&self.next) {
                self.next += 1;
                return (&mut self.lent.insert((job, worker)).0, outcome);
            }
            let own = || {
                let job = self.own_jobs.pop()?;
                Some(Ok(run(self.work, job, None, &mut *self.own_cases, &self.is_stopped)))
            };
            let arrived =
                self.from_workers.try_recv().ok().or_else(own).or_else(|| receive(&self.from_workers));
            let done =
                arrived.expect("a worker has the piece").unwrap_or_else(|cause| panic::resume_unwind(cause));
            self.waiting.insert(done.number, done);
        }
    }
}

impl<'a, W: Work<'a>> Drop for Workers<'_, 'a, W> {
    /// No worker takes another piece, and each has really ended when this returns. A scope alone returns
    /// while its threads are still exiting, and a leak checker then blames the caller for their thread-locals.
    fn drop(&mut self) {
        self.is_stopped.store(true, Relaxed);
        // This wakes those that wait for a job.
        self.to_workers.clear();
        for thread in self.threads.drain(..) {
            if let Err(cause) = thread.join()
                && !thread::panicking()
            {
                panic::resume_unwind(cause);
            }
        }
    }
}

fn run<'a, W: Work<'a>>(
    work: &W,
    mut job: Boxed<'a>,
    worker: Option<usize>,
    cases: &mut dyn Cases,
    is_stopped: &AtomicBool,
) -> Done<'a, W::Outcome> {
    let (number, outcome) = work.run(&mut job, cases, is_stopped);
    Done { job, worker, number, outcome }
}

pub fn receive<T>(channel: &Receiver<T>) -> Option<T> {
    spin(|| channel.try_recv().ok()).or_else(|| channel.recv().ok())
}

/// It does not yield: two threads that yield to each other are left on one core.
pub fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..TRIES_BEFORE_SLEEP).find_map(|_| {
        std::hint::spin_loop();
        attempt()
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU64;

    use super::*;
    use crate::kernel::simd::cpu::Cpu;
    use crate::{Options, Problem};

    /// Counts the pieces that are taken. Each lasts until the run is stopped.
    struct Endless(AtomicU64);

    impl Work<'_> for Endless {
        type Outcome = ();

        fn cases(&self) -> Box<dyn Cases> {
            Problem::Torus.cases(&Options::new(), Cpu::best())
        }

        fn run(&self, _: &mut Job, _: &mut dyn Cases, is_stopped: &AtomicBool) -> (u64, ()) {
            let number = self.0.fetch_add(1, Relaxed);
            while !is_stopped.load(Relaxed) {
                thread::yield_now();
            }
            (number, ())
        }
    }

    #[test]
    fn workers_that_are_dropped_take_no_further_piece() {
        let work = Endless(AtomicU64::new(0));
        thread::scope(|scope| {
            let _workers = Workers::start(scope, &work, 4).unwrap();
            while work.0.load(Relaxed) < 3 {
                thread::yield_now();
            }
        });
        assert_eq!(work.0.into_inner(), 3);
    }
}
