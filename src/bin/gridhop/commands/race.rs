//! `gridhop race`: a program, gridhop or other rivals, and a read floor, timed in turn on one input.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use gridhop::workload::Random;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::generate::Recipe;
use super::subject::{Subject, row, save, show};
use crate::failure::{Failure, path_name, say};
use crate::judge::{Exam, Examinee, Limits, Program, Trial, Trouble, Usage, Verdict};
use crate::names;
use crate::problems::{Method, PROFILES, Profile};
use crate::standings::{Role, Runs, Standings};

pub const HELP: &str = "\
It checks the answers first. Then it times the program; gridhop on one thread, if a problem is
named; each --against; and the read floor, which reads the input and does nothing with it. They take
turns, after a warm-up, with their output discarded.

Examples:
  gridhop race room -- main.cpp
  gridhop race room --shape snake --cases 27 --rounds 5 -- java Main
  gridhop race torus --input mine.txt --json -- python3 torus.py
  gridhop race --input big.in --against old.cpp --against 'python3 slow.py' -- new.cpp

Exit status: 0 after a race, 1 if a program fails or the outputs differ, 2 if one cannot be built or
started, or the input is not valid.";

/// The only argument of the read floor.
const FLOOR_FLAG: &str = "--internal-floor";
/// Unless told otherwise, the input grows until a run takes about this long,
const WANTED_RUN: Duration = Duration::from_secs(1);
/// and there are as many rounds as fit in this time, within these bounds.
const WANTED_RACE: Duration = Duration::from_secs(15);
const ROUNDS: RangeInclusive<u32> = 3..=21;

#[derive(clap::Args)]
#[command(mut_arg("profile", |problem| problem.required_unless_present("input")))]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Race this command, or this source file, too; may be repeated
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    against: Vec<Words>,
    /// gridhop's engine [default: the problem's first that takes the input]
    #[arg(long, requires = "profile", value_parser = names::any_of(PROFILES.iter().flat_map(|profile| profile.engines).map(|one| one.name)))]
    engine: Option<String>,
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
    /// Write one JSON object; its `ratio` is the program's time over gridhop's, or the first --against's
    #[arg(long)]
    json: bool,
}

/// A command as it was typed, and split as a shell would.
#[derive(Clone)]
struct Words {
    typed: String,
    split: Vec<OsString>,
}

fn words(typed: &str) -> Result<Words, &'static str> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let split = match std::path::Path::new(typed).is_file() {
        true => Some(vec![typed.to_owned()]),
        false => shlex::split(&if cfg!(windows) { typed.replace('\\', "/") } else { typed.to_owned() }),
    };
    let split =
        split.filter(|split| !split.is_empty()).ok_or("expected a command, with its quotes closed")?;
    Ok(Words { typed: typed.to_owned(), split: split.into_iter().map(OsString::from).collect() })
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
    engine: Option<&'static Method>,
    /// What the program took, with the right answers.
    first_run: Usage,
}

struct Contender<'a> {
    name: &'a str,
    role: Role,
    examinee: Examinee<'a>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { subject, against, .. } = arguments;
    if subject.profile.is_none() && against.is_empty() {
        return Err(Failure::usage("a race needs a rival: name a problem, or give --against COMMAND"));
    }
    let runner = subject.runner()?;
    let program = Program::new(&subject.command, subject.judge)?;
    let rivals: Vec<_> =
        against.iter().map(|words| Program::new(&words.split, subject.judge)).collect::<Result<_, _>>()?;
    let examinee = subject.examinee(&runner, &program);
    let mut contenders = vec![Contender { name: &program.name, role: Role::Program, examinee }];

    let style = ProgressStyle::with_template("{msg:8} {wide_bar} {pos}/{len}").expect("a valid template");
    let bar =
        ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear).with_message("checking");
    bar.tick();
    let race = Race { arguments, bar };
    let Course { exam, about, engine, first_run } = race.course(&contenders[0])?;

    let us = OsString::from(std::env::current_exe().map_err(Trouble::System)?);
    let ours = |name, role, command| Contender {
        name,
        role,
        examinee: Examinee { command, limits: Limits::of(Duration::MAX), ..examinee },
    };
    let mut solver = vec![us.clone()];
    if let Some((profile, engine)) = subject.profile.zip(engine) {
        solver
            .extend([profile.problem.name(), "--threads", "1", "--engine", engine.name].map(OsString::from));
        contenders.push(ours("gridhop", Role::Gridhop { engine: engine.name }, &solver));
    }
    for (rival, words) in rivals.iter().zip(against) {
        let role = Role::Rival { command: words.typed.clone() };
        contenders.push(Contender { name: &rival.name, role, examinee: subject.examinee(&runner, rival) });
    }
    let floor = [us, FLOOR_FLAG.into()];
    contenders.push(ours("the read floor", Role::Floor, &floor));

    let runs = race.time(&contenders, &exam, first_run.time)?;
    let (bytes, numbers) = size(&exam).map_err(Trouble::System)?;
    let enlarging =
        arguments.input.as_ref().map(|_| "use a larger --input").or(arguments.cases.map(|_| "raise --cases"));
    let problem = subject.profile.map(|profile| profile.problem);
    let standings = Standings { problem, about, enlarging, bytes, numbers, runs };
    show(if arguments.json { standings.json() } else { standings.text() })
}

struct Race<'a> {
    arguments: &'a Arguments,
    bar: ProgressBar,
}

impl Race<'_> {
    /// The input, on which the program has been found right. Without a problem, it sets the answers.
    fn course(&self, program: &Contender) -> Result<Course, Failure> {
        let Arguments { subject, cases, recipe, input, .. } = self.arguments;
        let Some(profile) = subject.profile else {
            let path = input.as_deref().expect("without a problem, an input is required");
            let mut exam = Exam::unanswered(path)?;
            let trial = program.examinee.answer(&exam)?;
            let first_run = self.passed(program, &exam, &trial)?;
            exam.expected = trial.run.output;
            return Ok(Course { exam, about: path_name(path), engine: None, first_run });
        };
        let engines = self.engines(profile)?;
        let checked = |(exam, engine): (Exam, _), about| {
            let first_run = self.passed(program, &exam, &program.examinee.sit(&exam)?)?;
            Ok(Course { exam, about, engine: Some(engine), first_run })
        };
        if let Some(path) = input {
            return checked(self.bar.suspend(|| Exam::read(profile, engines, path))?, path_name(path));
        }
        let generator = recipe.generator(profile)?;
        let generated = |cases: u32| {
            let about = format!("--shape {} --size {} --cases {cases}", generator.shape.name, generator.size);
            checked(
                Exam::solve(profile, engines, "<generated>", |output| generator.write(cases, output))?,
                about,
            )
        };
        let fewest = *profile.race_cases.start();
        let trial = generated(cases.unwrap_or(fewest))?;
        let wanted = (f64::from(fewest) * WANTED_RUN.div_duration_f64(trial.first_run.time)) as u32;
        if cases.is_none() && wanted >= 2 * fewest {
            generated(wanted.min(*profile.race_cases.end()))
        } else {
            Ok(trial)
        }
    }

    fn engines(&self, profile: &Profile) -> Result<&'static [Method], Failure> {
        let Some(name) = &self.arguments.engine else { return Ok(profile.engines) };
        profile.engines.iter().find(|engine| engine.name == name).map(std::slice::from_ref).ok_or_else(|| {
            let known = Vec::from_iter(profile.engines.iter().map(|engine| engine.name)).join(", ");
            Failure::usage(format_args!("{} has no engine {name}; it has: {known}", profile.problem))
        })
    }

    /// The first of the `contenders` has warmed up by being checked, which took `first_run`.
    fn time(&self, contenders: &[Contender], exam: &Exam, first_run: Duration) -> Result<Vec<Runs>, Failure> {
        let mut round = first_run;
        for contender @ Contender { examinee, .. } in &contenders[1..] {
            let trial = if let Role::Rival { .. } = contender.role {
                examinee.sit(exam)?
            } else {
                examinee.time(exam)?
            };
            round += self.passed(contender, exam, &trial)?.time;
        }
        // One tiny case shows what starting costs each. Without a problem, only the floor can take one.
        let profile = self.arguments.subject.profile;
        let tiny =
            Exam::of(profile.map_or(Vec::new(), |profile| (profile.inputs[0][0].1)(&mut Random::new(1))))?;
        let mut runs = Vec::new();
        for contender in contenders {
            let starter = if profile.is_some() { contender } else { &contenders[contenders.len() - 1] };
            let start_up = starter.examinee.time(&tiny)?.run.usage.time;
            runs.push(Runs { role: contender.role.clone(), usages: Vec::new(), start_up });
        }

        let fitting = (WANTED_RACE.div_duration_f64(round) as u32).clamp(*ROUNDS.start(), *ROUNDS.end());
        let rounds = self.arguments.rounds.unwrap_or(fitting);
        self.bar.set_message("racing");
        self.bar.set_length(rounds.into());
        for _ in 0..rounds {
            for (contender, runs) in contenders.iter().zip(&mut runs) {
                runs.usages.push(self.passed(contender, exam, &contender.examinee.time(exam)?)?);
            }
            self.bar.inc(1);
        }
        self.bar.finish_and_clear();
        Ok(runs)
    }

    /// Ends the race, as `check` would, unless `trial` is right.
    fn passed(&self, contender: &Contender, exam: &Exam, trial: &Trial) -> Result<Usage, Failure> {
        if trial.verdict == Verdict::Right {
            return Ok(trial.run.usage);
        }
        self.bar.finish_and_clear();
        let Arguments { subject, input, json, .. } = self.arguments;
        let saved =
            subject.profile.filter(|_| input.is_none()).map(|profile| save(exam, profile, "race", "whole"));
        let heading = match (subject.profile, trial.verdict) {
            (None, Verdict::WrongAnswer) => {
                "its output differs from the program's, which is shown as expected.\n".to_owned()
            }
            _ => row(trial),
        };
        let explanation = contender.examinee.explain(exam, trial)?.text;
        let report = format!("{}: {heading}{explanation}{}", contender.name, saved.unwrap_or_default());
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
