//! `gridhop bundle`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;

use crate::bundle::Language;
use crate::failure::{Failure, path_name, say};
use crate::problems::{Judge, PROFILES, Profile};
use crate::{names, streams};

pub const HELP: &str = "\
Examples:
  gridhop bundle knight -o main.rs && rustc -O main.rs
  gridhop bundle room --judge swea -o main.cpp && g++ -O2 main.cpp";

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem to solve
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    profile: &'static Profile,
    /// The language [default: the judge's safest, else that of FILE's extension, else rust]
    #[arg(long)]
    lang: Option<Language>,
    /// Pick the safest language for this judge, and say what to select there
    #[arg(long, value_name = "NAME", value_parser = names::judges())]
    judge: Option<&'static Judge>,
    /// The knight's engine; bitboard exists in Rust only [default: formula]
    #[arg(long, value_parser = engines())]
    engine: Option<String>,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn engines() -> PossibleValuesParser {
    let solutions = PROFILES.iter().flat_map(|profile| profile.solutions);
    PossibleValuesParser::new(BTreeSet::from_iter(solutions.map(|solution| solution.engine)))
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { profile, lang, judge, ref engine, ref output } = arguments;
    let output = output.as_deref().unwrap_or(Path::new("-"));
    let by_name = Language::of(output);
    let language = match judge {
        Some(judge) => profile.judge(judge)?.language(lang).map_err(Failure::usage)?,
        None => lang.or(by_name).unwrap_or(Language::Rust),
    };
    let solution = profile.solutions.iter().find(|one| engine.as_ref().is_none_or(|name| name == one.engine));
    let solution = solution.ok_or_else(|| {
        Failure::usage(format_args!("there is no such engine for {}: leave out --engine", profile.problem))
    })?;
    let source = solution.source(language).ok_or_else(|| {
        let engine = solution.engine;
        let title = language.title();
        let default = profile.solutions[0].engine;
        Failure::usage(format_args!(
            "there is no {engine} submission in {title}: use --lang rust, or --engine {default}"
        ))
    })?;
    streams::save(output, source.as_bytes())?;
    if by_name.is_some_and(|named| (named == Language::Rust) != (language == Language::Rust)) {
        let name = path_name(output);
        let title = language.title();
        say(format_args!("gridhop: warning: {name} holds {title}, which its extension does not match"));
    }
    if let Some(judge) = judge {
        say(judge.advice(language));
    }
    Ok(())
}
