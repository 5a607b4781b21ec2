//! What a run found: a ranked table for each ladder, on standard output, as a page, and as JSON.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::page;

pub const NOISE: &str = "On a busy machine, criterion reports changes of up to 45% either way in code that has not \
                         changed. To judge a small change, count instructions: cargo bench --features counts --bench counts";

#[derive(Serialize)]
pub struct Results {
    pub name: String,
    pub about: String,
    /// What one time is for.
    pub item: &'static str,
    /// The rung that the others are compared with.
    pub baseline: Option<String>,
    /// The rungs that gridhop itself uses.
    pub used: Vec<String>,
    /// Those that ran.
    pub rungs: Vec<Timed>,
}

#[derive(Serialize)]
pub struct Timed {
    pub name: String,
    pub about: String,
    pub seconds: f64,
    /// The baseline's time over this one's.
    pub speed_up: f64,
}

impl Results {
    /// The slowest rung stands in for a baseline that did not run. `None` if no rung did.
    fn compared(mut self) -> Option<Results> {
        let slowest = self.rungs.iter().max_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
        let baseline =
            self.rungs.iter().find(|rung| Some(&rung.name) == self.baseline.as_ref()).unwrap_or(slowest);
        let seconds = baseline.seconds;
        self.baseline = Some(baseline.name.clone());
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

pub fn report(ladders: Vec<Results>, home: &Path) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if ladders.iter().all(|ladder| ladder.rungs.is_empty()) {
        writeln!(
            output,
            "No rung matches that filter, which is a regular expression for GROUP/RUNG. The groups are:"
        )?;
        return ladders.iter().try_for_each(|ladder| writeln!(output, "  {}", ladder.name));
    }
    let ladders = Vec::from_iter(ladders.into_iter().filter_map(Results::compared));
    let path = home.join("summary.html");
    fs::create_dir_all(home)?;
    fs::write(&path, page::html(&ladders))?;
    fs::write(home.join("summary.json"), serde_json::to_vec_pretty(&ladders)?)?;

    writeln!(output, "{NOISE}\n\nThe tables below, with charts: {}", path.display())?;
    for ladder in &ladders {
        writeln!(output, "\n{}: {}\n  {}", ladder.name, ladder.about, ladder.legend())?;
        for rung @ Timed { name, about, .. } in ladder.ranked() {
            let (time, speed_up) = (duration(rung.seconds), rounded(rung.speed_up));
            writeln!(output, "{} {name:23}{time:>8}{speed_up:>7}×  {about}", ladder.mark(rung))?;
        }
    }
    Ok(())
}

pub fn duration(seconds: f64) -> String {
    // Rounded first, since that may reach the next unit.
    let seconds = two_digits(seconds);
    let units = [("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    format!("{} {unit}", rounded(seconds / size))
}

/// Two digits are all that the noise allows.
fn two_digits(number: f64) -> f64 {
    format!("{number:.1e}").parse().expect("a float")
}

pub fn rounded(number: f64) -> String {
    let short = two_digits(number);
    format!("{short:.*}", (1.0 - short.log10().floor()).clamp(0.0, 9.0) as usize)
}
