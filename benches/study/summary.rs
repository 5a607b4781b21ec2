//! What a run found: a ranked table for each ladder, on standard output, as a page, and as JSON.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{machine, page};

pub const NOISE: &str = "On a busy machine, the time of unchanged code can double from one run to the next. Trust \
                         ratios within a ladder. To judge a change, see docs/profiling.md.";

#[derive(Deserialize, Serialize)]
pub struct Results {
    pub name: String,
    pub about: String,
    /// What one time is for.
    pub item: String,
    /// The CPU, the compiler and the date.
    pub machine: String,
    /// The rung that the others are compared with.
    pub baseline: Option<String>,
    /// The rungs that gridhop itself uses.
    pub used: Vec<String>,
    /// Those that ran.
    pub rungs: Vec<Timed>,
}

#[derive(Deserialize, Serialize)]
pub struct Timed {
    pub name: String,
    pub about: String,
    pub seconds: f64,
    /// The range of the middle half of the samples, as a share of their median.
    pub spread: f64,
    /// The baseline's time over this one's.
    pub speed_up: f64,
    /// In the run that `--baseline` names, if that has this rung.
    pub saved_seconds: Option<f64>,
    /// The file of the study, and the line that adds the rung.
    pub source: (String, usize),
}

impl Timed {
    fn change(&self) -> String {
        self.saved_seconds
            .map_or("new".into(), |saved| format!("{:+.0}%", 100.0 * (self.seconds / saved - 1.0)))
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
        format!("time of one {}, and speed-up over {baseline}{mark}", self.item)
    }

    pub fn mark(&self, rung: &Timed) -> char {
        if self.used.contains(&rung.name) { '*' } else { ' ' }
    }
}

pub fn report(ladders: Vec<Results>, home: &Path, saved: Option<&str>) -> io::Result<()> {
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
    let mut ladders = Vec::from_iter(ladders.into_iter().filter_map(|ladder| ladder.compared(&machine)));
    let path = home.join("summary.html");
    writeln!(output, "{NOISE}\n\nThe tables below, with charts: {}", path.display())?;
    ladders.iter().try_for_each(|ladder| table(&mut output, ladder, saved))?;

    // The page keeps the ladders that a filter left out of this run.
    let earlier: Option<Vec<Results>> =
        fs::read(home.join("summary.json")).ok().and_then(|text| serde_json::from_slice(&text).ok());
    ladders.extend(earlier.unwrap_or_default());
    let ladders =
        Vec::from_iter(order.iter().filter_map(|name| ladders.iter().find(|ladder| ladder.name == *name)));
    fs::create_dir_all(home)?;
    fs::write(&path, page::html(&ladders))?;
    fs::write(home.join("summary.json"), serde_json::to_vec_pretty(&ladders)?)
}

fn table(output: &mut impl Write, ladder: &Results, saved: Option<&str>) -> io::Result<()> {
    let since = saved.map_or(String::new(), |saved| format!("; then the change in time since {saved}"));
    writeln!(output, "\n{}: {}\n  {}{since}", ladder.name, ladder.about, ladder.legend())?;
    for rung @ Timed { name, about, .. } in ladder.ranked() {
        let (time, speed_up) = (duration(rung.seconds), rounded(rung.speed_up, 2));
        let change = saved.map_or(String::new(), |_| format!("{:>7}", rung.change()));
        writeln!(output, "{} {name:23}{time:>8}{speed_up:>8}×{change}  {about}", ladder.mark(rung))?;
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
