//! What a run found: a ranked table for each ladder, on standard output, as a page, and as JSON.

use std::cmp::Ordering;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use gridhop::internals::shown_order;
use serde::{Deserialize, Serialize};

use crate::turns::{LAYOUT_NOISE, Rounds};
use crate::{machine, page};

pub const NOISE: &str = "On a busy machine, the time of unchanged code can double from one run to the next. To \
                         judge a change, use --save-baseline NAME before it, and --baseline NAME after it.";
const FEWEST_SAMPLES_FOR_A_SPREAD: usize = 4;

#[derive(Default, Deserialize, Serialize)]
pub struct Results {
    pub name: String,
    pub about: String,
    /// What one time is for.
    pub item: String,
    /// The CPU, the compiler and the date.
    pub machine: String,
    /// The rung that the others are compared with.
    pub baseline: Option<String>,
    /// The saved build that each rung took turns with.
    pub compared_with: Option<String>,
    /// The rungs that gridhop itself uses.
    pub used: Vec<String>,
    /// Those that ran, and whether a filter left others out.
    pub rungs: Vec<Timed>,
    pub is_partial: bool,
}

#[derive(Deserialize, Serialize)]
pub struct Timed {
    pub name: String,
    pub about: String,
    pub seconds: f64,
    /// The range of the middle half of the samples, as a share of their median.
    pub spread: Option<f64>,
    /// The baseline's time over this one's.
    pub speed_up: f64,
    /// The bounds of its time over the saved build's, if that has this rung.
    pub interval: Option<[f64; 2]>,
    pub source: Source,
}

#[derive(Deserialize, Serialize)]
pub struct Source {
    /// From the root of the repository.
    pub file: String,
    pub function: String,
    /// Where the rung is added, in case the file has no such function.
    pub line: usize,
}

impl Source {
    pub fn text(&self) -> String {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("");
        fs::read_to_string(root.join(&self.file)).unwrap_or_default()
    }

    pub fn line_of_function(&self) -> Option<usize> {
        let start = format!("fn {}", self.function.split('<').next()?);
        let is_it =
            |line: &str| line.split_once(&start).is_some_and(|(_, rest)| rest.starts_with(['(', '<']));
        self.text().lines().position(is_it).map(|index| index + 1)
    }
}

impl Timed {
    /// `None` if the rung did not run.
    pub fn of(name: &str, about: &str, source: Source, rounds: &Rounds) -> Option<Timed> {
        let mut times = rounds.new.clone();
        times.sort_by(f64::total_cmp);
        let last = times.len().checked_sub(1)?;
        let quartile = |which: usize| times[which * last / 4].midpoint(times[(which * last).div_ceil(4)]);
        let [low, seconds, high] = [1, 2, 3].map(quartile);
        let spread = (times.len() >= FEWEST_SAMPLES_FOR_A_SPREAD).then_some((high - low) / seconds);
        let interval = rounds.interval();
        Some(Timed {
            name: name.into(),
            about: about.into(),
            seconds,
            spread,
            speed_up: 1.0,
            interval,
            source,
        })
    }

    pub fn shown_spread(&self) -> String {
        self.spread.map_or("?".into(), |spread| format!("{:.0}%", 100.0 * spread))
    }

    /// The change in its time since the saved build, and what that shows.
    pub fn change(&self) -> String {
        let Some(interval) = self.interval else { return "new".into() };
        let verdict = match shown_order(interval, LAYOUT_NOISE) {
            Ordering::Less => "faster",
            Ordering::Greater => "slower",
            Ordering::Equal => "no difference that this run can show",
        };
        let [low, high] = interval.map(|ratio| (100.0 * (ratio - 1.0)).round() as i64);
        format!("{low:+3}% to {high:+3}%: {verdict}")
    }
}

impl Results {
    /// The slowest rung stands in for a baseline that did not run. `None` if no rung did.
    fn compared(mut self, machine: &str) -> Option<Results> {
        let slowest = self.rungs.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
        let baseline =
            self.rungs.iter().find(|rung| Some(&rung.name) == self.baseline.as_ref()).unwrap_or(slowest);
        let seconds = baseline.seconds;
        self.baseline = Some(baseline.name.clone());
        self.machine = machine.into();
        self.rungs.iter_mut().for_each(|rung| rung.speed_up = seconds / rung.seconds);
        Some(self)
    }

    /// The fastest first.
    pub fn ranked(&self) -> Vec<&Timed> {
        let mut ranked = Vec::from_iter(&self.rungs);
        ranked.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        ranked
    }

    pub fn legend(&self) -> String {
        let baseline = self.baseline.as_deref().unwrap_or("");
        let is_marked = self.rungs.iter().any(|rung| self.used.contains(&rung.name));
        let mark = if is_marked { "; * marks what gridhop uses" } else { "" };
        let change = self.compared_with.iter().map(|name| format!("; then the change in time since {name}"));
        format!(
            "time of one {}, its spread, and speed-up over {baseline}{}{mark}",
            self.item,
            String::from_iter(change)
        )
    }

    pub fn mark(&self, rung: &Timed) -> char {
        if self.used.contains(&rung.name) { '*' } else { ' ' }
    }
}

/// Prints the tables, and puts them on the page in `home`, if that is given.
pub fn report(ladders: Vec<Results>, home: Option<&Path>) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if ladders.iter().all(|ladder| ladder.rungs.is_empty()) {
        writeln!(
            output,
            "No rung matches that filter, which is a regular expression for GROUP/RUNG. The groups are:"
        )?;
        return ladders.iter().try_for_each(|ladder| writeln!(output, "  {}", ladder.name));
    }
    let order = Vec::from_iter(ladders.iter().map(|ladder| ladder.name.clone()));
    let machine = machine::described();
    let ladders = Vec::from_iter(ladders.into_iter().filter_map(|ladder| ladder.compared(&machine)));
    let page = home.map_or("This run leaves the page as it is.".into(), |home| {
        format!("The tables below, with charts: {}", home.join("summary.html").display())
    });
    writeln!(output, "\n{NOISE}\n\n{page}")?;
    ladders.iter().try_for_each(|ladder| table(&mut output, ladder))?;
    home.map_or(Ok(()), |home| update_page(home, ladders, &order))
}

/// The page has the last whole run of each ladder, and below it any later run of a part.
fn update_page(home: &Path, latest: Vec<Results>, order: &[String]) -> io::Result<()> {
    let saved = fs::read(home.join("summary.json")).unwrap_or_default();
    let mut ladders: Vec<Results> = serde_json::from_slice(&saved).unwrap_or_default();
    let replaces = |new: &Results, old: &Results| new.name == old.name && (old.is_partial || !new.is_partial);
    ladders.retain(|old| order.contains(&old.name) && !latest.iter().any(|new| replaces(new, old)));
    ladders.extend(latest);
    ladders.sort_by_key(|ladder| order.iter().position(|name| *name == ladder.name));
    fs::create_dir_all(home)?;
    fs::write(home.join("summary.html"), page::html(home, &ladders))?;
    fs::write(home.join("summary.json"), serde_json::to_vec_pretty(&ladders)?)
}

fn table(output: &mut impl Write, ladder: &Results) -> io::Result<()> {
    writeln!(output, "\n{}: {}\n  {}", ladder.name, ladder.about, ladder.legend())?;
    for rung @ Timed { name, about, .. } in ladder.ranked() {
        let (time, spread, speed_up) =
            (duration(rung.seconds), rung.shown_spread(), rounded(rung.speed_up, 2));
        let remark = if ladder.compared_with.is_some() { rung.change() } else { about.clone() };
        writeln!(output, "{} {name:23}{time:>8}{spread:>6}{speed_up:>8}×  {remark}", ladder.mark(rung))?;
    }
    Ok(())
}

/// It has a digit more than a ratio, so that a ratio agrees with the times beside it.
pub fn duration(seconds: f64) -> String {
    // Rounded first, since that may reach the next unit.
    let seconds = shortened(seconds, 3);
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    format!("{} {unit}", rounded(seconds / size, 3))
}

fn shortened(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().expect("a float")
}

pub fn rounded(number: f64, digits: usize) -> String {
    let short = shortened(number, digits);
    format!("{short:.*}", (digits as f64 - 1.0 - short.log10().floor()).clamp(0.0, 9.0) as usize)
}
