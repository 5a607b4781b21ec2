//! `gridhop race`: a program, gridhop or other rivals, and a read floor, timed in turn on one input.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use gridhop::internals::FEWEST_ROUNDS;
use gridhop::workload::Random;
use indicatif::ProgressBar;

use super::generate::Recipe;
use super::judging::{Judging, progress_bar, row, save, show, where_saved};
use crate::build::{Builder, Words, command};
use crate::check::{Outcome, Test, Tester, Verdict};
use crate::commands::standings::{Role, Runs, Standings};
use crate::failure::{Failure, path_name, say};
use crate::names;
use crate::problems::{EngineChoice, PROFILES, Profile};
use crate::process::{Limits, Program, Trouble, Usage};

pub const HELP: &str = "\
It checks the answers first. Then it times the program; gridhop on one thread, if a problem is
named; each --against; and the read floor, which reads the input and does nothing with it. They take
turns, after a warm-up, with their output discarded. It ends with a verdict on each rival.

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
const ROUNDS: RangeInclusive<u32> = FEWEST_ROUNDS..=21;

#[derive(clap::Args)]
#[command(mut_arg("profile", |problem| problem.index(1)))]
#[command(mut_arg("command", |program| program.index(2)))]
pub struct Arguments {
    #[command(flatten)]
    judging: Judging,
    /// Race this command, or this source file, too; may be repeated
    #[arg(long, value_name = "COMMAND", value_parser = command)]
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
    /// How often each is timed [default: as many as fit in 15 s, from 6 to 21]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Write one JSON object; its `ratio` is the program's time over gridhop's, or the first --against's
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
    test: Test,
    about: String,
    engine: Option<&'static EngineChoice>,
    /// What the program took, with the right answers.
    first_run: Usage,
}

struct Contender<'a> {
    name: &'a str,
    role: Role,
    tester: Tester<'a>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { judging, against, .. } = arguments;
    if judging.profile.is_none() && against.is_empty() {
        return Err(Failure::usage("a race needs a rival: name a problem, or give --against COMMAND"));
    }
    if judging.profile.is_none() && arguments.input.is_none() {
        return Err(Failure::usage("a race against another program needs an input: give --input FILE"));
    }
    let bench = judging.bench(judging.runner()?)?;
    let builder = Builder { option: "--against", ..judging.subject.builder(&bench.runner) };
    let rivals: Vec<_> =
        against.iter().map(|words| builder.program(&words.split)).collect::<Result<_, _>>()?;
    let tester = bench.tester(&bench.program);
    let mut contenders = vec![Contender { name: &bench.program.name, role: Role::Program, tester }];

    let bar = progress_bar("checking", 1);
    let race = Race { arguments, bar };
    let Course { test, about, engine, first_run } = race.course(&contenders[0])?;

    let us = OsString::from(std::env::current_exe().map_err(Trouble::System)?);
    let ours = |name, role, program| Contender {
        name,
        role,
        tester: Tester { program, limits: Limits::of(Duration::MAX), ..tester },
    };
    let us = Program::of(vec![us]);
    let solver;
    if let Some((profile, engine)) = judging.profile.zip(engine) {
        solver = us.with([profile.problem.name(), "--threads", "1", "--engine", engine.name]);
        contenders.push(ours("gridhop", Role::Gridhop { engine: engine.name }, &solver));
    }
    for (rival, words) in rivals.iter().zip(against) {
        let role = Role::Rival { command: words.typed.clone() };
        contenders.push(Contender { name: &rival.name, role, tester: bench.tester(rival) });
    }
    let floor = us.with([FLOOR_FLAG]);
    contenders.push(ours("the read floor", Role::Floor, &floor));

    let runs = race.time(&contenders, &test, first_run.time)?;
    let (bytes, numbers, is_numbers) = size(&test).map_err(Trouble::System)?;
    let enlarging =
        arguments.input.as_ref().map(|_| "use a larger --input").or(arguments.cases.map(|_| "raise --cases"));
    let problem = judging.profile.map(|profile| profile.problem);
    let standings = Standings { problem, about, enlarging, bytes, numbers, is_numbers, runs };
    show(if arguments.json { standings.json() } else { standings.text() })
}

struct Race<'a> {
    arguments: &'a Arguments,
    bar: ProgressBar,
}

impl Race<'_> {
    /// The input, on which the program has been found right. Without a problem, it sets the answers.
    fn course(&self, program: &Contender) -> Result<Course, Failure> {
        let Arguments { judging, cases, recipe, input, .. } = self.arguments;
        let Some(profile) = judging.profile else {
            let path = input.as_deref().expect("without a problem, an input is required");
            let mut test = Test::unanswered(path)?;
            let outcome = program.tester.answer(&test)?;
            let first_run = self.passed(program, &test, &outcome)?;
            test.expected = outcome.run.output;
            return Ok(Course { test, about: path_name(path), engine: None, first_run });
        };
        let engines = self.engines(profile)?;
        let checked = |(test, engine): (Test, _), about| {
            let first_run = self.passed(program, &test, &program.tester.check(&test)?)?;
            Ok(Course { test, about, engine: Some(engine), first_run })
        };
        if let Some(path) = input {
            return checked(self.bar.suspend(|| Test::read(profile, engines, path))?, path_name(path));
        }
        let generator = recipe.generator(profile)?;
        let generated = |cases: u32| {
            let about = format!("--shape {} --size {} --cases {cases}", generator.shape.name, generator.size);
            checked(
                Test::solve(profile, engines, "<generated>", |output| generator.write(cases, output))?,
                about,
            )
        };
        let fewest = *profile.race_cases.start();
        let outcome = generated(cases.unwrap_or(fewest))?;
        let wanted = (f64::from(fewest) * WANTED_RUN.div_duration_f64(outcome.first_run.time)) as u32;
        if cases.is_none() && wanted >= 2 * fewest {
            generated(wanted.min(*profile.race_cases.end()))
        } else {
            Ok(outcome)
        }
    }

    fn engines(&self, profile: &Profile) -> Result<&'static [EngineChoice], Failure> {
        let Some(name) = &self.arguments.engine else { return Ok(profile.engines) };
        profile.engines.iter().find(|engine| engine.name == name).map(std::slice::from_ref).ok_or_else(|| {
            let known = Vec::from_iter(profile.engines.iter().map(|engine| engine.name)).join(", ");
            Failure::usage(format_args!("{} has no engine {name}; it has: {known}", profile.problem))
        })
    }

    /// The first of the `contenders` has warmed up by being checked, which took `first_run`.
    fn time(&self, contenders: &[Contender], test: &Test, first_run: Duration) -> Result<Vec<Runs>, Failure> {
        let mut round = first_run;
        for contender @ Contender { tester, .. } in &contenders[1..] {
            let outcome = if let Role::Rival { .. } = contender.role {
                tester.check(test)?
            } else {
                tester.time(test)?
            };
            round += self.passed(contender, test, &outcome)?.time;
        }
        if self.arguments.judging.profile.is_none() && test.expected.trim_ascii().is_empty() {
            return Err(Failure::usage(
                "the outputs agree, but only because the programs printed nothing: they must write standard output, \
                 and no file such as output.txt",
            ));
        }
        // One tiny case shows what starting costs each. Without a problem, only the floor can take one.
        let profile = self.arguments.judging.profile;
        let tiny =
            Test::of(profile.map_or(Vec::new(), |profile| (profile.inputs[0][0].1)(&mut Random::new(1))))?;
        let mut runs = Vec::new();
        for contender in contenders {
            let starter = if profile.is_some() { contender } else { &contenders[contenders.len() - 1] };
            let start_up = starter.tester.time(&tiny)?.run.usage.time;
            runs.push(Runs { role: contender.role.clone(), usages: Vec::new(), start_up });
        }

        let fitting = (WANTED_RACE.div_duration_f64(round) as u32).clamp(*ROUNDS.start(), *ROUNDS.end());
        let rounds = self.arguments.rounds.unwrap_or(fitting);
        self.bar.set_message("racing");
        self.bar.set_length(rounds.into());
        // The order turns each round, so that none always finds the caches as one other left them.
        let mut order = Vec::from_iter(0..contenders.len());
        for _ in 0..rounds {
            for &index in &order {
                let contender = &contenders[index];
                runs[index].usages.push(self.passed(contender, test, &contender.tester.time(test)?)?);
            }
            order[..contenders.len() - 1].rotate_left(1);
            self.bar.inc(1);
        }
        self.bar.finish_and_clear();
        Ok(runs)
    }

    /// Ends the race, as `check` would, unless `outcome` is right.
    fn passed(&self, contender: &Contender, test: &Test, outcome: &Outcome) -> Result<Usage, Failure> {
        if outcome.verdict == Verdict::Right {
            return Ok(outcome.run.usage);
        }
        self.bar.finish_and_clear();
        let Arguments { judging, input, json, .. } = self.arguments;
        let saved = judging
            .profile
            .filter(|_| input.is_none())
            .map(|profile| where_saved(save(test, profile, "race"), "whole"));
        let heading = match (judging.profile, outcome.verdict) {
            (None, Verdict::WrongAnswer) => {
                "its output differs from the program's, which is shown as expected.\n".to_owned()
            }
            _ => row(outcome, contender.tester.limits),
        };
        let explanation = contender.tester.explain(test, outcome)?.text;
        let report = format!("{}: {heading}{explanation}{}", contender.name, saved.unwrap_or_default());
        if *json {
            say(report.trim_end());
            show(format_args!(
                "{}\n",
                serde_json::json!({ "verdict": outcome.verdict.to_string(), "ratio": null })
            ))?;
        } else {
            show(report)?;
        }
        Err(Failure::silent(1))
    }
}

/// The bytes of the input; its runs of digits; and whether it holds nothing but numbers.
fn size(test: &Test) -> io::Result<(u64, u64, bool)> {
    let mut input = BufReader::with_capacity(64 << 10, gridhop::internals::decoded(test.rewound()?));
    let (mut numbers, mut is_numbers) = (0, true);
    let mut before = b' ';
    while let block @ [_, ..] = input.fill_buf()? {
        for &byte in block {
            numbers += u64::from(byte.is_ascii_digit() & !before.is_ascii_digit());
            is_numbers &= match byte {
                b'0'..=b'9' => true,
                b'.' | b'e' | b'E' => before.is_ascii_digit(),
                b'-' | b'+' => before.is_ascii_whitespace() || before.eq_ignore_ascii_case(&b'e'),
                _ => byte.is_ascii_whitespace() && (before.is_ascii_digit() || before.is_ascii_whitespace()),
            };
            before = byte;
        }
        let length = block.len();
        input.consume(length);
    }
    Ok((test.input.metadata()?.len(), numbers, is_numbers && numbers > 0))
}
