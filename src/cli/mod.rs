//! The command line: one file a command.

mod failure;
mod names;
mod solve;
mod stats;
mod streams;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use gridhop::Problem;
use gridhop::knight::Engine;

use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  gridhop knight input.txt                  solve a judge's input
  echo 1 3 3 0 0 2 2 | gridhop torus        solve standard input

Exit status: 0 on success, 1 for bad input or a failed read or write, 2 for a usage error.";

/// Fast solvers for three judge problems on grids, which check everything that they read.
#[derive(Parser)]
#[command(name = "gridhop", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// The fewest knight moves on a square board (BOJ 7562)
    #[command(after_help = solve::KNIGHT_HELP)]
    Knight {
        #[command(flatten)]
        arguments: solve::Arguments,
        /// How to find the answer
        #[arg(long, default_value = "bitboard", value_parser = names::knight_engines())]
        engine: Engine,
    },
    /// The longest chain of consecutive numbers through adjacent rooms (SWEA 1861)
    #[command(after_help = solve::ROOM_HELP)]
    Room(solve::Arguments),
    /// The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE)
    #[command(after_help = solve::TORUS_HELP)]
    Torus(solve::Arguments),
}

pub fn run() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(error) => failure::usage_or_help(error),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Knight { arguments, engine } => solve::run(Problem::Knight, engine, &arguments),
        Command::Room(arguments) => solve::run(Problem::Room, Engine::default(), &arguments),
        Command::Torus(arguments) => solve::run(Problem::Torus, Engine::default(), &arguments),
    }
}
