//! The figures of a race, as a table or as JSON, with the reasons to doubt them.

use std::time::Duration;

use gridhop::Problem;
use serde::Serialize;
use serde_json::json;

use crate::judge::{Usage, megabytes};

/// A wider spread than this gets a warning.
const TRUSTED_SPREAD: f64 = 0.15;
/// A run is all start-up if it is not this many times as long as one on a tiny input, plus the slack.
const START_UPS: f64 = 1.5;
const START_UP_SLACK: Duration = Duration::from_millis(2);

/// The timed runs of one contender.
pub struct Runs {
    pub usages: Vec<Usage>,
    /// What a tiny input took.
    pub start_up: Duration,
}

impl Runs {
    pub const fn new() -> Runs {
        Runs { usages: Vec::new(), start_up: Duration::ZERO }
    }

    /// The time that this `share` of the runs stayed within.
    fn quantile(&self, share: f64, time: fn(&Usage) -> Duration) -> f64 {
        let mut times = Vec::from_iter(self.usages.iter().map(time));
        times.sort();
        let place = share * (times.len() - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|index| times[index as usize].as_secs_f64());
        below + (above - below) * place.fract()
    }

    fn median(&self) -> f64 {
        self.quantile(0.5, |usage| usage.time)
    }

    /// The range of the middle half of the runs, as a share of the median.
    fn spread(&self) -> f64 {
        (self.quantile(0.75, |usage| usage.time) - self.quantile(0.25, |usage| usage.time)) / self.median()
    }

    fn is_all_start_up(&self) -> bool {
        self.median() < (self.start_up.mul_f64(START_UPS) + START_UP_SLACK).as_secs_f64()
    }
}

pub struct Standings {
    pub problem: Problem,
    /// The input's name, or the options that make it.
    pub about: String,
    pub bytes: u64,
    pub numbers: u64,
    /// The program, gridhop, and the read floor.
    pub runs: [Runs; 3],
}

#[derive(Serialize)]
struct Figures {
    median_seconds: f64,
    spread: f64,
    cpu_seconds: f64,
    peak_memory_bytes: u64,
    seconds_per_number: f64,
    ratio_to_gridhop: f64,
    ratio_to_floor: f64,
}

impl Standings {
    fn figures(&self) -> [Figures; 3] {
        self.runs.each_ref().map(|runs| Figures {
            median_seconds: runs.median(),
            spread: runs.spread(),
            cpu_seconds: runs.quantile(0.5, |usage| usage.cpu),
            peak_memory_bytes: runs.usages.iter().map(|usage| usage.peak_bytes).max().unwrap_or(0),
            seconds_per_number: runs.median() / self.numbers as f64,
            ratio_to_gridhop: runs.median() / self.runs[1].median(),
            ratio_to_floor: runs.median() / self.runs[2].median(),
        })
    }

    fn warnings(&self) -> Vec<&'static str> {
        let [program, gridhop, _] = &self.runs;
        let doubts = [
            (program.usages.len() < 3, "so few rounds show no spread: use --rounds 3 or more"),
            (
                program.spread().max(gridhop.spread()) > TRUSTED_SPREAD,
                "the spread is too wide to trust: stop other programs, or add rounds",
            ),
            (
                program.is_all_start_up(),
                "the input is so small that start-up is all that was measured: use a larger one",
            ),
            (
                gridhop.is_all_start_up() && !program.is_all_start_up(),
                "gridhop is done almost as soon as it has started, so a larger input would give a higher ratio",
            ),
        ];
        doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect()
    }

    pub fn json(&self) -> String {
        let [program, gridhop, floor] = self.figures();
        let object = json!({
            "problem": self.problem.name(),
            "verdict": "right",
            "input": self.about,
            "bytes": self.bytes,
            "numbers": self.numbers,
            "rounds": self.runs[0].usages.len(),
            "ratio": program.ratio_to_gridhop,
            "program": program,
            "gridhop": gridhop,
            "floor": floor,
            "warnings": self.warnings(),
        });
        format!("{object}\n")
    }

    pub fn text(&self) -> String {
        let Standings { problem, about, bytes, numbers, runs } = self;
        let size = megabytes(*bytes);
        let rounds = runs[0].usages.len();
        let line = |name: &str, cells: [String; 7]| {
            format!("{name:10}{}\n", cells.map(|cell| format!("{cell:>11}")).concat())
        };
        let mut text = format!(
            "{problem} {about}: {size}, {numbers} numbers. The answers are right. Rounds: {rounds}.\n\n"
        );
        text += &line(
            "",
            ["median", "spread", "CPU", "memory", "a number", "/ gridhop", "/ floor"].map(String::from),
        );
        for (name, figures) in ["program", "gridhop", "read floor"].into_iter().zip(self.figures()) {
            let cells = [
                time(figures.median_seconds),
                format!("{:.0}%", 100.0 * figures.spread),
                time(figures.cpu_seconds),
                megabytes(figures.peak_memory_bytes),
                time(figures.seconds_per_number),
                rounded(figures.ratio_to_gridhop) + "x",
                rounded(figures.ratio_to_floor) + "x",
            ];
            text += &line(name, cells);
        }
        text + &self.warnings().iter().map(|warning| format!("\nwarning: {warning}\n")).collect::<String>()
    }
}

fn time(seconds: f64) -> String {
    let units = [("s", 1.0), ("ms", 1e-3), ("us", 1e-6)];
    let (unit, size) = units.into_iter().find(|&(_, size)| seconds >= size).unwrap_or(("ns", 1e-9));
    format!("{} {unit}", rounded(seconds / size))
}

fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 100.0) + usize::from(number < 10.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standings(program: &[u64], start_up: u64) -> Standings {
        let runs = |milliseconds: &[u64], start_up| {
            let usage = |&time| Usage {
                time: Duration::from_millis(time),
                cpu: Duration::ZERO,
                peak_bytes: time,
                stack_bytes: None,
            };
            Runs {
                usages: milliseconds.iter().map(usage).collect(),
                start_up: Duration::from_millis(start_up),
            }
        };
        let runs = [runs(program, start_up), runs(&[20; 3], 1), runs(&[5; 3], 1)];
        Standings { problem: Problem::Room, about: String::new(), bytes: 1, numbers: 1000, runs }
    }

    #[test]
    fn figures_come_from_the_middle_of_the_runs() {
        let standings = standings(&[900, 102, 100, 98, 90], 1);
        let cells = "program 100 ms 4% 0.00 ns 0.0 MB 100 us 5.00x 20.0x";
        assert!(
            standings.text().lines().any(|line| line.split_whitespace().eq(cells.split(' '))),
            "{}",
            standings.text()
        );
        assert_eq!(standings.warnings(), [""; 0]);
    }

    #[test]
    fn each_doubt_is_voiced() {
        let doubts: [(&[u64], u64, &str); 3] =
            [(&[60, 100, 150], 1, "too wide"), (&[50; 3], 45, "start-up"), (&[50], 1, "few rounds")];
        for (times, start_up, doubt) in doubts {
            assert!(
                matches!(standings(times, start_up).warnings()[..], [only] if only.contains(doubt)),
                "{doubt}"
            );
        }
    }
}
