//! `gridhop knight`, `gridhop room` and `gridhop torus`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use gridhop::{Options, Report};

use crate::failure::{Failure, say};
use crate::names;
use crate::problems::{EngineChoice, PROFILES, Profile};
use crate::solve::stats::{Instruments, Sheet};
use crate::solve::stored::Stored;
use crate::streams;

#[derive(clap::Args)]
pub struct Arguments {
    /// The input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Work on at most N threads [default: up to four cores for a large file, else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Read the input even if it is a large file, which Linux would map into memory
    #[arg(long)]
    no_mmap: bool,
    #[command(flatten)]
    instruments: Instruments,
}

/// The command of any one problem.
pub struct Call {
    profile: &'static Profile,
    engine: &'static EngineChoice,
    arguments: Arguments,
}

fn profile_named(name: &str) -> Option<&'static Profile> {
    PROFILES.iter().copied().find(|profile| profile.problem.name() == name)
}

impl Subcommand for Call {
    fn augment_subcommands(parent: Command) -> Command {
        parent.subcommands(PROFILES.iter().map(|profile| {
            let command = Arguments::augment_args(Command::new(profile.problem.name()));
            let engine =
                Arg::new("engine").long("engine").value_name("ENGINE").help("How to find the answer");
            let engine = engine.value_parser(names::one_of(profile.engines, |engine| engine.name));
            let engine = engine.default_value(profile.engines[0].name).hide(profile.engines.len() == 1);
            command.arg(engine).about(profile.about).after_help(profile.help)
        }))
    }

    fn augment_subcommands_for_update(parent: Command) -> Command {
        Call::augment_subcommands(parent)
    }

    fn has_subcommand(name: &str) -> bool {
        profile_named(name).is_some()
    }
}

impl FromArgMatches for Call {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Call, clap::Error> {
        let found = matches.subcommand().and_then(|(name, own)| Some((profile_named(name)?, own)));
        let (profile, own) = found.ok_or(clap::Error::new(clap::error::ErrorKind::InvalidSubcommand))?;
        let engine = own.get_one("engine").copied().unwrap_or(&profile.engines[0]);
        Ok(Call { profile, engine, arguments: Arguments::from_arg_matches(own)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Call::from_arg_matches(matches).map(|call| *self = call)
    }
}

pub fn run(call: &Call) -> Result<(), Failure> {
    let &Call { profile, engine, ref arguments } = call;
    let started = Instant::now();
    let instruments = &arguments.instruments;
    let tier = instruments.tier()?;
    let mut options = (engine.choose)(Options::new()).tier(tier).timed(instruments.stats.is_some());
    if let Some(threads) = arguments.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
        options = options.threads(threads);
    }
    let (file, name) = streams::input(&arguments.file)?;
    let input = Stored::new(&file, !arguments.no_mmap);
    let outcome = input
        .solve(profile.problem, streams::output()?, &options)
        .map_err(|error| streams::unreadable(&name, &error))?;
    let report = outcome.as_ref().unwrap_or_else(|error| &error.report);
    for warning in &report.warnings {
        say(format_args!("{name}:{warning}"));
    }
    if let Some(format) = instruments.stats {
        say(sheet(call, report, input.is_mapped()).render(format, tier, started.elapsed()));
    }
    outcome.map(drop).map_err(|error| profile.failure(&name, error))
}

fn sheet(call: &Call, report: &Report, is_mapped: bool) -> Sheet {
    let stats = &report.stats;
    Sheet {
        problem: call.profile.problem.name(),
        engine: call.engine.name,
        threads: stats.threads,
        is_mapped,
        bytes: stats.bytes,
        cases: report.cases,
        phases: vec![
            ("read", stats.read, stats.bytes),
            ("scan", stats.scan, stats.bytes),
            ("solve", stats.solve, stats.bytes),
            ("write", stats.write, stats.bytes_written),
        ],
        search: call.engine.searches.then_some((stats.levels, stats.words)),
    }
}
