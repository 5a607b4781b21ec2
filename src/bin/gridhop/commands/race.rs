//! `gridhop race`: a program, gridhop and a read floor, timed in turn on one input.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::check::{Subject, row, save, show};
use super::generate::Recipe;
use crate::failure::{Failure, path_name, say};
use crate::judge::{Exam, Examinee, Limits, Runner, Trial, Trouble, Usage, Verdict};
use crate::problems::Method;
use crate::standings::{Runs, Standings};

pub const HELP: &str = "\
It checks the program's answers. Then it times the program, gridhop on one thread, and the read
floor, which reads the input and does nothing with it. They take turns, after a warm-up, with their
output discarded.

Examples:
  gridhop race room -- ./main
  gridhop race room --shape snake --cases 27 --rounds 5 -- java Main
  gridhop race torus --input mine.txt --json -- python3 torus.py

Exit status: 0 after a race, 1 if the program fails, 2 if it cannot be started or the input is not
valid.";

/// The only argument of the read floor.
const FLOOR_FLAG: &str = "--internal-floor";
/// Unless told otherwise, the input grows until a run takes about this long,
const WANTED_RUN: Duration = Duration::from_secs(1);
/// and there are as many rounds as fit in this time, within these bounds.
const WANTED_RACE: Duration = Duration::from_secs(15);
const ROUNDS: (u32, u32) = (3, 21);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// How many cases [default: enough for a run of about a second]
    #[arg(long, value_name = "N")]
    cases: Option<u32>,
    #[command(flatten)]
    recipe: Recipe,
    /// Race on this input, in place of a generated one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "shape", "size", "seed"])]
    input: Option<PathBuf>,
    /// How often each is timed [default: as many as fit in 15 s, from 3 to 21]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Write one JSON object; its `ratio` is the program's time over gridhop's
    #[arg(long)]
    json: bool,
}

/// Acts as the read floor, if this process was started as one.
pub fn read_if_asked() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|first| first == FLOOR_FLAG)?;
    let mut block = vec![0; 64 << 10];
    while io::stdin().read(&mut block).is_ok_and(|count| count > 0) {}
    Some(ExitCode::SUCCESS)
}

struct Course {
    exam: Exam,
    about: String,
    engine: &'static Method,
    /// What the program took, with the right answers.
    first_run: Usage,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Subject { profile, time_limit, ref command } = arguments.subject;
    let program = Examinee { runner: &Runner::new()?, command, limits: Limits::of(time_limit) };
    let style = ProgressStyle::with_template("{msg:8} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar =
        ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear).with_message("checking");
    bar.tick();
    let race = Race { arguments, program, bar };
    let Course { exam, about, engine, first_run } = race.course()?;

    let us = OsString::from(std::env::current_exe().map_err(Trouble::System)?);
    let options = [profile.problem.name(), "--threads", "1", "--engine", engine.name].map(OsString::from);
    let gridhop = [&[us.clone()][..], &options].concat();
    let floor = [us, FLOOR_FLAG.into()];
    let ours = |command| Examinee { command, limits: Limits::of(Duration::MAX), ..program };
    let contenders = [program, ours(&gridhop), ours(&floor)];
    let fitting = (WANTED_RACE.div_duration_f64(first_run.time) as u32).clamp(ROUNDS.0, ROUNDS.1);
    let rounds = arguments.rounds.unwrap_or(fitting);
    race.bar.set_message("racing");
    race.bar.set_length(rounds.into());

    // The program has warmed up by being checked. One tiny case shows what starting costs each.
    let tiny = Exam::of((profile.inputs[0][0].1)(&mut gridhop::workload::Random::new(1)))?;
    let mut runs = [const { Runs::new() }; 3];
    for (index, (contender, runs)) in contenders.iter().zip(&mut runs).enumerate() {
        runs.start_up = contender.time(&tiny)?.run.usage.time;
        if index > 0 {
            contender.time(&exam)?;
        }
    }
    for _ in 0..rounds {
        for (contender, runs) in contenders.iter().zip(&mut runs) {
            runs.usages.push(race.passed(contender, &exam, contender.time(&exam)?)?);
        }
        race.bar.inc(1);
    }
    race.bar.finish_and_clear();

    let (bytes, numbers) = size(&exam).map_err(Trouble::System)?;
    let standings = Standings { problem: profile.problem, about, bytes, numbers, runs };
    show(if arguments.json { standings.json() } else { standings.text() })
}

struct Race<'a> {
    arguments: &'a Arguments,
    program: Examinee<'a>,
    bar: ProgressBar,
}

impl Race<'_> {
    /// The input, on which the program has been found right.
    fn course(&self) -> Result<Course, Failure> {
        let Arguments { subject: Subject { profile, .. }, cases, recipe, input, .. } = self.arguments;
        let checked = |(exam, engine): (Exam, _), about| {
            let first_run = self.passed(&self.program, &exam, self.program.sit(&exam)?)?;
            Ok(Course { exam, about, engine, first_run })
        };
        if let Some(path) = input {
            return checked(self.bar.suspend(|| Exam::read(profile, path))?, path_name(path));
        }
        let generator = recipe.generator(profile)?;
        let generated = |cases: u32| {
            let about = format!("--shape {} --size {} --cases {cases}", generator.shape.name, generator.size);
            checked(Exam::solve(profile, "<generated>", |output| generator.write(cases, output))?, about)
        };
        let (fewest, most) = profile.race_cases;
        let trial = generated(cases.unwrap_or(fewest))?;
        let wanted = (f64::from(fewest) * WANTED_RUN.div_duration_f64(trial.first_run.time)) as u32;
        if cases.is_none() && wanted >= 2 * fewest { generated(wanted.min(most)) } else { Ok(trial) }
    }

    /// Ends the race, as `check` would, unless `trial` is right.
    fn passed(&self, contender: &Examinee, exam: &Exam, trial: Trial) -> Result<Usage, Failure> {
        if trial.verdict == Verdict::Right {
            return Ok(trial.run.usage);
        }
        self.bar.finish_and_clear();
        let Arguments { subject, input, json, .. } = self.arguments;
        let saved = if input.is_none() { save(exam, subject.profile, "race") } else { String::new() };
        let name = path_name(contender.command[0].as_ref());
        let report = format!("{name}: {}{}{saved}", row(&trial), contender.explain(exam, &trial)?.text);
        if *json {
            say(report.trim_end());
            show(format_args!(
                "{}\n",
                serde_json::json!({ "verdict": trial.verdict.to_string(), "ratio": null })
            ))?;
        } else {
            show(report)?;
        }
        Err(Failure::silent(1))
    }
}

/// The bytes of the input, and its numbers.
fn size(exam: &Exam) -> io::Result<(u64, u64)> {
    let mut input = BufReader::with_capacity(64 << 10, exam.rewound()?);
    let mut bytes = 0;
    let mut numbers = 0;
    let mut in_number = false;
    while let block @ [_, ..] = input.fill_buf()? {
        for is_digit in block.iter().map(u8::is_ascii_digit) {
            numbers += u64::from(is_digit & !std::mem::replace(&mut in_number, is_digit));
        }
        let length = block.len();
        input.consume(length);
        bytes += length as u64;
    }
    Ok((bytes, numbers))
}
