//! The study: ladders with one rung a technique, whole inputs, size sweeps, and route's shapes.
//!
//! A rung is one way to do a job, and a ladder the rungs that share an input. Every input is seeded.
//! Before a rung is timed, it answers that input, and traps that would expose a wrong method.

mod knight;
mod parser;
mod rivals;
mod room;
mod route;
mod solve;
mod steps;
mod sweep;

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};

const SEED: u64 = 1;

/// Benchmarks that share an input.
struct Ladder<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Ladder<'a> {
    fn new(criterion: &'a mut Criterion, name: &str, throughput: Throughput) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(throughput).sampling_mode(SamplingMode::Flat);
        Ladder(group)
    }

    /// Times `work` on the state that `prepare` makes. A filter that skips it skips that too.
    fn rung<S, A>(
        &mut self,
        name: &str,
        prepare: impl Fn() -> S,
        work: impl Fn(&mut S) -> A,
        is_right: impl Fn(&mut S, A) -> bool,
    ) {
        let mut state = None;
        self.0.bench_function(name, |bencher| {
            let state = state.get_or_insert_with(|| {
                let mut state = prepare();
                let answer = work(&mut state);
                assert!(is_right(&mut state, answer), "{name} gave a wrong answer");
                state
            });
            bencher.iter(|| work(black_box(state)));
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .nresamples(2000)
        .configure_from_args();
    for part in [
        parser::ladder,
        knight::ladder,
        room::ladder,
        solve::whole_inputs,
        route::shapes,
        steps::maps,
        sweep::sizes,
    ] {
        part(&mut criterion);
    }
    criterion.final_summary();
}
