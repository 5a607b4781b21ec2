//! Ladders and rungs. Every time is that of one item, so that plots compare equal work.

use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::panic::Location;
use std::path::Path;
use std::time::Instant;

use criterion::BenchmarkGroup;
use gridhop::Tier;

use crate::arguments::has_flag;
use crate::per_item::PerItem;
use crate::summary::{Results, Source, Timed, duration};
use crate::turns::{self, Rounds};

const SHOWN_CHARACTERS: usize = 400;

/// The tiers that have code of their own for a job, the fastest first. For most jobs, `avx512` has that of `avx2`.
pub fn tiers(avx512_has_its_own: bool) -> Vec<Tier> {
    Tier::supported().filter(|&tier| tier != Tier::Avx512 || avx512_has_its_own).collect()
}

pub enum Timer<'a> {
    Criterion(BenchmarkGroup<'a, PerItem>),
    Turns { old_build: &'a Path, chosen: &'a [String] },
    Serve(&'a str),
}

pub struct Ladder<'a> {
    timer: Timer<'a>,
    results: &'a mut Results,
    next_source: Option<Source>,
    pub items: usize,
}

impl<'a> Ladder<'a> {
    pub fn new(timer: Timer<'a>, results: &'a mut Results, items: usize) -> Self {
        Ladder { timer, results, next_source: None, items }
    }

    /// Marks a rung as the way that gridhop itself takes on this machine.
    pub fn used(&mut self, name: impl Display) {
        self.results.used.push(name.to_string());
    }

    /// Makes the page link the next rung to this `function`, in a `file` of the repository.
    pub fn link(&mut self, file: &str, function: &str) {
        let source = Source { file: file.into(), function: function.into(), line: 1 };
        assert!(!has_flag("--test") || source.line_of_function().is_some(), "{file} has no fn {function}");
        self.next_source = Some(source);
    }

    /// Times `work` on the state that `prepare` makes. A filter that skips it skips that too.
    #[track_caller]
    pub fn rung<S, A>(
        &mut self,
        name: &str,
        about: &str,
        prepare: impl Fn() -> S,
        work: impl Fn(&mut S) -> A,
        check: impl Fn(&mut S, A) -> Checked,
    ) {
        let mut state = None;
        let mut calls = |count: u64| {
            let state = state.get_or_insert_with(&prepare);
            (0..count).for_each(|_| drop(black_box(work(black_box(state)))));
        };
        let checked = || {
            let mut state = prepare();
            let answer = work(&mut state);
            check(&mut state, answer)
        };
        self.add(name, about, Location::caller(), &mut calls, &checked);
    }

    /// `calls` makes so many calls of the rung. It is not generic, so that it is compiled once.
    fn add(
        &mut self,
        name: &str,
        about: &str,
        caller: &Location,
        calls: &mut dyn FnMut(u64),
        checked: &dyn Fn() -> Checked,
    ) {
        let (id, items) = (format!("{}/{name}", self.results.name), self.items);
        let check = || {
            if let Err(mismatch) = checked() {
                eprintln!("\n{id} gave a wrong answer.\n{mismatch}");
                std::process::exit(1);
            }
        };
        let time = |calls: &mut dyn FnMut(u64), count: u64| {
            let started = Instant::now();
            timed_calls(&mut || calls(count));
            started.elapsed().as_secs_f64() / count as f64 / items as f64
        };
        let mut rounds = Rounds::default();
        match &mut self.timer {
            Timer::Criterion(group) => {
                let mut last_count = None;
                group.bench_function(name, |bencher| {
                    if last_count.is_none() {
                        check();
                        calls(1);
                        if has_flag("--test") {
                            // For whoever divides a profiler's counts by them.
                            println!("{items} items");
                        }
                    }
                    bencher.iter_custom(|count| {
                        // The samples after the warm-up all make the same count of calls.
                        if last_count.replace(count) != Some(count) {
                            rounds.new.clear();
                        }
                        let seconds = time(calls, count);
                        rounds.new.push(seconds);
                        seconds * count as f64 * 1e9
                    });
                });
            }
            Timer::Turns { old_build, chosen } if chosen.contains(&id) => {
                rounds = turns::take_turns(old_build, &id).unwrap_or_else(|error| {
                    eprintln!("{id} cannot be timed: {error}");
                    std::process::exit(1)
                });
            }
            Timer::Serve(wanted) if *wanted == id => {
                has_flag(turns::CHECK).then(check);
                turns::serve(|count| time(calls, count))
            }
            _ => {}
        }

        let (file, line) = (caller.file().replace('\\', "/"), caller.line() as usize);
        let source = self.next_source.take().unwrap_or(Source { file, function: name.into(), line });
        let timed = Timed::of(name, about, source, &rounds);
        if let (Timer::Turns { .. }, Some(timed)) = (&self.timer, &timed) {
            println!("{id:47} {:>8}", duration(timed.seconds));
        }
        self.results.baseline.get_or_insert(name.into());
        self.results.is_partial |= timed.is_none();
        self.results.rungs.extend(timed);
    }
}

/// All that is timed runs inside this function, so a profiler can be told to count nothing else.
#[inline(never)]
fn timed_calls(calls: &mut dyn FnMut()) {
    black_box(calls)();
    // Or the call would be a jump, and callgrind would see no return from here.
    black_box(());
}

/// What a rung got wrong, if anything.
pub type Checked = Result<(), String>;

pub fn same<T: PartialEq + Debug>(input: impl Display, gave: T, right: T) -> Checked {
    if gave == right {
        Ok(())
    } else {
        Err(mismatch([input.to_string(), format!("{gave:?}"), format!("{right:?}")]))
    }
}

fn mismatch(texts: [String; 3]) -> String {
    let [input, gave, right] = texts.map(|text| String::from_iter(text.chars().take(SHOWN_CHARACTERS)));
    format!("  input: {input}\n  gave:  {gave}\n  right: {right}")
}

/// As [`same`], for the first place at which two lists differ. `input` describes that place's.
pub fn all_same<T: PartialEq + Debug>(input: impl Fn(usize) -> String, gave: &[T], right: &[T]) -> Checked {
    let differs = |&index: &usize| gave.get(index) != right.get(index);
    let Some(index) = (0..gave.len().max(right.len())).find(differs) else { return Ok(()) };
    let shown = |list: &[T]| list.get(index).map_or("nothing".to_owned(), |item| format!("{item:?}"));
    Err(mismatch([input(index), shown(gave), shown(right)]))
}
