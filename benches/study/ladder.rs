//! Ladders and rungs, on criterion. Every time is that of one item, so that plots compare equal work.

use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use criterion::measurement::{Measurement, ValueFormatter, WallTime};
use criterion::{BenchmarkGroup, Criterion, SamplingMode};

use crate::summary::{self, Results, Timed};

const SHOWN_CHARACTERS: usize = 400;

/// Nanoseconds as a float, since an item often takes less than one.
pub struct PerItem;

impl Measurement for PerItem {
    type Intermediate = Instant;
    type Value = f64;

    fn start(&self) -> Instant {
        Instant::now()
    }

    fn end(&self, started: Instant) -> f64 {
        started.elapsed().as_secs_f64() * 1e9
    }

    fn add(&self, a: &f64, b: &f64) -> f64 {
        a + b
    }

    fn zero(&self) -> f64 {
        0.0
    }

    fn to_f64(&self, nanoseconds: &f64) -> f64 {
        *nanoseconds
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}

pub struct Study {
    criterion: Criterion<PerItem>,
    /// Where criterion writes its pages.
    home: PathBuf,
    /// The saved run to compare with.
    saved: Option<String>,
    ladders: Vec<Results>,
}

impl Study {
    pub fn new() -> Study {
        let usual = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
        let home = env::var_os("CRITERION_HOME").map_or(usual, PathBuf::from);
        let mut criterion = Criterion::default()
            .with_measurement(PerItem)
            .output_directory(&home)
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(700))
            .nresamples(2000)
            .configure_from_args();
        let saved = saved_run();
        if let Some(name) = &saved {
            // Or criterion would panic at a rung that was added since.
            criterion = criterion.retain_baseline(name.clone(), false);
        }
        Study { criterion, home, saved, ladders: Vec::new() }
    }

    /// Each rung does `items` of `item` a call. The first rung is the baseline.
    pub fn ladder(&mut self, name: &str, about: &str, items: usize, item: &'static str) -> Ladder<'_> {
        let mut group = self.criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        let results = self.ladders.len();
        self.ladders.push(Results {
            name: name.into(),
            about: about.into(),
            item: item.into(),
            machine: String::new(),
            baseline: None,
            used: Vec::new(),
            rungs: Vec::new(),
        });
        // Criterion's folders have no slashes.
        let saved = self.saved.as_deref().map(|saved| (self.home.join(name.replace('/', "_")), saved));
        Ladder { group, results: &mut self.ladders[results], saved, items }
    }

    pub fn finish(self) -> io::Result<()> {
        self.criterion.final_summary();
        // `cargo test` runs each rung once, and without this flag.
        if has_flag("--bench") && !has_flag("--test") && !has_flag("--list") {
            summary::report(self.ladders, &self.home, self.saved.as_deref())
        } else {
            Ok(())
        }
    }
}

fn has_flag(flag: &str) -> bool {
    env::args().any(|argument| argument == flag)
}

/// The name after `--baseline`.
fn saved_run() -> Option<String> {
    let arguments = Vec::from_iter(env::args());
    let mut words = arguments.iter().flat_map(|argument| argument.splitn(2, '='));
    words.find(|word| ["--baseline", "--baseline-lenient", "-b"].contains(word))?;
    words.next().map(String::from)
}

pub struct Ladder<'a> {
    group: BenchmarkGroup<'a, PerItem>,
    results: &'a mut Results,
    /// Criterion's folder for this ladder, and the saved run in it.
    saved: Option<(PathBuf, &'a str)>,
    pub items: usize,
}

impl Ladder<'_> {
    /// Marks a rung as the way that gridhop itself takes on this machine.
    pub fn used(&mut self, name: impl Display) {
        self.results.used.push(name.to_string());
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
        let mut samples = Vec::new();
        self.results.baseline.get_or_insert(name.into());
        self.group.bench_function(name, |bencher| {
            let state = state.get_or_insert_with(|| {
                let mut state = prepare();
                let answer = work(&mut state);
                if let Err(mismatch) = check(&mut state, answer) {
                    eprintln!("\n{}/{name} gave a wrong answer.\n{mismatch}", self.results.name);
                    std::process::exit(1);
                }
                if has_flag("--test") {
                    // For whoever divides a profiler's counts by them.
                    println!("{} items", self.items);
                }
                state
            });
            bencher.iter_custom(|calls| {
                let started = PerItem.start();
                timed_calls(&mut || (0..calls).for_each(|_| drop(black_box(work(black_box(state))))));
                let nanoseconds = PerItem.end(started) / self.items as f64;
                samples.push(Sample { calls, seconds: nanoseconds / calls as f64 / 1e9 });
                nanoseconds
            });
        });
        let caller = Location::caller();
        let timed = quartiles(samples).map(|[low, seconds, high]| Timed {
            name: name.into(),
            about: about.into(),
            seconds,
            spread: (high - low) / seconds,
            speed_up: 1.0,
            saved_seconds: self.saved_seconds(name),
            source: (caller.file().rsplit(['/', '\\']).next().unwrap_or("").into(), caller.line() as usize),
        });
        self.results.rungs.extend(timed);
    }

    fn saved_seconds(&self, rung: &str) -> Option<f64> {
        let (folder, saved) = self.saved.as_ref()?;
        let text = fs::read(folder.join(rung).join(saved).join("estimates.json")).ok()?;
        let estimates: serde_json::Value = serde_json::from_slice(&text).ok()?;
        Some(estimates["median"]["point_estimate"].as_f64()? / 1e9)
    }
}

/// All that is timed runs inside this function, so a profiler can be told to count nothing else.
#[inline(never)]
fn timed_calls(calls: &mut dyn FnMut()) {
    black_box(calls)();
    // Or the call would be a jump, and callgrind would see no return from here.
    black_box(());
}

struct Sample {
    calls: u64,
    seconds: f64,
}

/// Of the samples after the warm-up, which all make the same count of calls.
fn quartiles(samples: Vec<Sample>) -> Option<[f64; 3]> {
    let calls = samples.last()?.calls;
    let mut times =
        Vec::from_iter(samples.iter().rev().take_while(|one| one.calls == calls).map(|one| one.seconds));
    times.sort_by(f64::total_cmp);
    let last = times.len() - 1;
    Some([1, 2, 3].map(|quarters| times[quarters * last / 4].midpoint(times[(quarters * last).div_ceil(4)])))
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
