//! The command line: one file a command.

mod bundle;
#[cfg(unix)]
mod check;
mod destination;
mod failure;
mod generate;
mod names;
mod route;
mod solve;
mod stats;
mod streams;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use gridhop::Problem;
use gridhop::knight::Engine;

use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  gridhop knight input.txt                  solve a judge's input
  echo 1 3 3 0 0 2 2 | gridhop torus        solve standard input
  gridhop bundle room -o main.rs            make a one-file submission
  gridhop check room -- ./main              judge any solution locally
  gridhop gen room | gridhop room --stats   see where the time goes

Exit status: 0 on success, 1 for bad input or a failed read or write, 2 for a usage error.";

const COMPLETIONS_HELP: &str = "\
Examples:
  source <(gridhop completions bash)
  gridhop completions zsh > ~/.zfunc/_gridhop
  gridhop completions fish > ~/.config/fish/completions/gridhop.fish";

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
    /// Distances, paths and pictures for any leaper, on a board with walls
    #[command(after_help = route::HELP)]
    Route(route::Arguments),
    /// Print a one-file submission for a judge
    #[command(after_help = bundle::HELP)]
    Bundle(bundle::Arguments),
    /// Judge any program that reads standard input
    #[cfg(unix)]
    #[command(after_help = check::HELP)]
    Check(check::Arguments),
    /// Print a valid input, the same for the same seed on every machine
    #[command(after_help = generate::help())]
    Gen(generate::Arguments),
    /// Print the completions for a shell
    #[command(after_help = COMPLETIONS_HELP)]
    Completions {
        /// The shell that will load them
        shell: clap_complete::Shell,
    },
}

pub fn run() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = crate::check::supervise_if_asked() {
        return status;
    }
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
        Command::Route(arguments) => route::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        #[cfg(unix)]
        Command::Check(arguments) => check::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Completions { shell } => {
            // Into memory first: the generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridhop", &mut script);
            streams::print(&script)
        }
    }
}
