//! `gridhop bundle`.

use std::path::PathBuf;

use gridhop::Problem;
use gridhop::knight::Engine;

use super::destination::Destination;
use super::failure::{Failure, say};
use super::{names, streams};
use crate::bundle::{self, JUDGES, Judge, Language};

pub const HELP: &str = "\
Examples:
  gridhop bundle knight -o main.rs && rustc -O main.rs
  gridhop bundle room --judge swea -o main.cpp && g++ -O2 main.cpp";

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem to solve
    #[arg(value_parser = names::problems())]
    problem: Problem,
    /// The language [default: the judge's safest, else rust]
    #[arg(long)]
    lang: Option<Language>,
    /// Pick the safest language for this judge, and say what to select there
    #[arg(long, value_name = "NAME", value_parser = names::one_of(JUDGES, |judge| judge.name))]
    judge: Option<&'static Judge>,
    /// The knight's engine; bitboard exists in Rust only [default: formula]
    #[arg(long, value_parser = names::one_of(&[Engine::Bitboard, Engine::Formula], Engine::name))]
    engine: Option<Engine>,
    /// Write to FILE, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { problem, lang, judge, engine, ref output } = arguments;
    let language = match judge {
        Some(judge) => judge.language(problem, lang).map_err(Failure::usage)?,
        None => lang.unwrap_or(Language::Rust),
    };
    let source = bundle::submission(problem, engine, language).map_err(Failure::usage)?;
    match output {
        Some(path) if path.as_os_str() != "-" => Destination::open(path)?.write(source.as_bytes())?,
        _ => streams::print(source.as_bytes())?,
    }
    if let Some(judge) = judge {
        say(judge.advice(language));
    }
    Ok(())
}
