//! The figures of a race, as a table or as JSON, with the reasons to doubt them.

use std::time::Duration;

use gridhop::Problem;
use gridhop::internals::interval;
use serde::Serialize;
use serde_json::json;

use super::verdict::verdict;
use crate::check::megabytes;
use crate::failure::tame;
use crate::process::Usage;

/// A wider spread than this gets a warning.
const TRUSTED_SPREAD: f64 = 0.15;
/// A run is all start-up if it is not this many times as long as one on a tiny input, plus the slack.
const START_UPS: f64 = 1.5;
const START_UP_SLACK: Duration = Duration::from_millis(2);
const NUMBER_COLUMN: usize = 4;
const LONGEST_NAME: usize = 30;

/// The timed runs of one contender.
pub struct Runs {
    pub role: Role,
    pub usages: Vec<Usage>,
    /// What a tiny input took.
    pub start_up: Duration,
}

#[derive(Clone, PartialEq)]
pub enum Role {
    Program,
    Gridhop { engine: &'static str },
    Rival { command: String },
    Floor,
}

impl Runs {
    /// The time that this `share` of the runs stayed within.
    fn quantile(&self, share: f64, time: fn(&Usage) -> Option<Duration>) -> Option<f64> {
        let mut times: Vec<_> = self.usages.iter().map(time).collect::<Option<_>>()?;
        times.sort();
        let place = share * (times.len() - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|index| times[index as usize].as_secs_f64());
        Some(below + (above - below) * place.fract())
    }

    fn wall(&self, share: f64) -> f64 {
        self.quantile(share, |usage| Some(usage.time)).unwrap_or(f64::NAN)
    }

    fn median(&self) -> f64 {
        self.wall(0.5)
    }

    /// The range of the middle half of the runs, as a share of the median.
    fn spread(&self) -> f64 {
        (self.wall(0.75) - self.wall(0.25)) / self.median()
    }

    fn is_all_start_up(&self) -> bool {
        self.median() < (self.start_up.mul_f64(START_UPS) + START_UP_SLACK).as_secs_f64()
    }
}

pub struct Standings {
    pub problem: Option<Problem>,
    /// The input's name, or the options that make it.
    pub about: String,
    /// How the user can enlarge the input, unless the race chose it.
    pub enlarging: Option<&'static str>,
    pub bytes: u64,
    pub numbers: u64,
    /// Whether the input holds nothing else, so that a time for each number means something.
    pub is_numbers: bool,
    /// The program; gridhop, if there is a problem; the rivals; and the read floor.
    pub runs: Vec<Runs>,
}

#[derive(Serialize)]
struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<String>,
    median_seconds: f64,
    spread: f64,
    cpu_seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    seconds_per_number: Option<f64>,
    ratio_to_program: f64,
    ratio_to_gridhop: Option<f64>,
    ratio_to_floor: f64,
    /// Of its time over the program's.
    interval: Option<[f64; 2]>,
}

impl Standings {
    fn gridhop(&self) -> Option<(&Runs, &'static str)> {
        let Role::Gridhop { engine } = self.runs[1].role else { return None };
        Some((&self.runs[1], engine))
    }

    fn floor(&self) -> &Runs {
        &self.runs[self.runs.len() - 1]
    }

    fn figures(&self, runs: &Runs) -> Figures {
        let rounds = runs.usages.iter().zip(&self.runs[0].usages);
        Figures {
            interval: interval(
                rounds.map(|(own, program)| own.time.div_duration_f64(program.time)).collect(),
            ),
            command: if let Role::Rival { command } = &runs.role { Some(command.clone()) } else { None },
            median_seconds: runs.median(),
            spread: runs.spread(),
            cpu_seconds: runs.quantile(0.5, |usage| usage.cpu),
            peak_memory_bytes: runs.usages.iter().filter_map(|usage| usage.peak_bytes).max(),
            seconds_per_number: (self.numbers > 0).then(|| runs.median() / self.numbers as f64),
            ratio_to_program: runs.median() / self.runs[0].median(),
            ratio_to_gridhop: self.gridhop().map(|(gridhop, _)| runs.median() / gridhop.median()),
            ratio_to_floor: runs.median() / self.floor().median(),
        }
    }

    fn warnings(&self) -> Vec<String> {
        let program = &self.runs[0];
        let remedy = self.enlarging.map_or(String::new(), |remedy| format!(": {remedy}"));
        let is_spread = |runs: &Runs| runs.role != Role::Floor && runs.spread() > TRUSTED_SPREAD;
        let doubts = [
            (program.usages.len() < 3, "so few rounds show no spread: use --rounds 3 or more".to_owned()),
            (
                self.runs.iter().any(is_spread),
                "the spread is too wide to trust: stop other programs, or raise --rounds".to_owned(),
            ),
            (
                program.is_all_start_up(),
                format!("the program's start-up is nearly all that was measured{remedy}"),
            ),
            (
                self.gridhop().is_some_and(|(gridhop, _)| gridhop.is_all_start_up())
                    && !program.is_all_start_up(),
                format!(
                    "gridhop is done almost as soon as it has started, so the ratio understates its lead{remedy}"
                ),
            ),
        ];
        doubts.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)).collect()
    }

    pub fn json(&self) -> String {
        let rivals = self.runs.iter().filter(|runs| matches!(runs.role, Role::Rival { .. }));
        let object = json!({
            "problem": self.problem.map(Problem::name),
            "engine": self.gridhop().map(|(_, engine)| engine),
            "verdict": "right",
            "input": self.about,
            "bytes": self.bytes,
            "numbers": self.numbers,
            "rounds": self.runs[0].usages.len(),
            "ratio": self.runs[0].median() / self.runs[1].median(),
            "program": self.figures(&self.runs[0]),
            "gridhop": self.gridhop().map(|(runs, _)| self.figures(runs)),
            "against": Vec::from_iter(rivals.map(|runs| self.figures(runs))),
            "floor": self.figures(self.floor()),
            "warnings": self.warnings(),
        });
        format!("{object}\n")
    }

    pub fn text(&self) -> String {
        let Standings { about, numbers, runs, .. } = self;
        let numbers = if self.is_numbers { format!(", {numbers} numbers") } else { String::new() };
        let facts = format!("{about}: {}{numbers}.", megabytes(self.bytes));
        let rounds = runs[0].usages.len();
        let (mut text, yardstick) = match self.problem.zip(self.gridhop()) {
            Some((problem, (_, engine))) => (
                format!(
                    "{problem} {facts} The answers are right. Rounds: {rounds}.\nRaced: gridhop {problem} --engine {engine} --threads 1\n"
                ),
                "/ gridhop",
            ),
            None => (format!("{facts} The outputs agree. Rounds: {rounds}.\n"), "/ program"),
        };
        let name = |runs: &Runs| match &runs.role {
            Role::Program => "program".to_owned(),
            Role::Gridhop { .. } => "gridhop".to_owned(),
            Role::Rival { command } => tame(command, LONGEST_NAME),
            Role::Floor => "read floor".to_owned(),
        };
        let width = runs.iter().map(|runs| name(runs).chars().count()).max().unwrap_or(0);
        let line = |name: &str, cells: [String; 7]| {
            let mut cells = cells.map(|cell| format!("{cell:>11}"));
            if !self.is_numbers {
                cells[NUMBER_COLUMN].clear();
            }
            format!("{name:width$}{}\n", cells.concat())
        };
        text += "\n";
        text += &line(
            "",
            ["median", "spread", "CPU", "memory", "a number", yardstick, "/ floor"].map(String::from),
        );
        for runs in runs {
            let figures = self.figures(runs);
            let cells = [
                time(figures.median_seconds),
                format!("{:.0}%", 100.0 * figures.spread),
                figures.cpu_seconds.map_or("unknown".to_owned(), time),
                figures.peak_memory_bytes.map_or("unknown".to_owned(), megabytes),
                figures.seconds_per_number.map_or(String::new(), time),
                rounded(figures.ratio_to_gridhop.unwrap_or(figures.ratio_to_program)) + "x",
                rounded(figures.ratio_to_floor) + "x",
            ];
            text += &line(&name(runs), cells);
        }
        text.extend(self.warnings().iter().map(|warning| format!("\nwarning: {warning}\n")));
        let rivals = &runs[1..runs.len() - 1];
        let verdicts = rivals.iter().map(|rival| verdict(&name(rival), self.figures(rival).interval) + "\n");
        text + "\n" + &String::from_iter(verdicts)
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
        let runs = |role, milliseconds: &[u64], start_up| {
            let usage = |&time| Usage {
                time: Duration::from_millis(time),
                peak_bytes: Some(time),
                ..Usage::default()
            };
            Runs {
                role,
                usages: milliseconds.iter().map(usage).collect(),
                start_up: Duration::from_millis(start_up),
            }
        };
        let runs = vec![
            runs(Role::Program, program, start_up),
            runs(Role::Gridhop { engine: "index" }, &[20; 3], 1),
            runs(Role::Floor, &[5; 3], 1),
        ];
        Standings {
            problem: Some(Problem::Room),
            enlarging: None,
            about: String::new(),
            bytes: 1,
            numbers: 1000,
            is_numbers: true,
            runs,
        }
    }

    #[test]
    fn figures_come_from_the_middle_of_the_runs() {
        let standings = standings(&[900, 102, 100, 98, 90], 1);
        let cells = "program 100 ms 4% unknown 0.0 MB 100 us 5.00x 20.0x";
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
                matches!(standings(times, start_up).warnings()[..], [ref only] if only.contains(doubt)),
                "{doubt}"
            );
        }
    }
}
