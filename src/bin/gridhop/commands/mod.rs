//! The command line: one file a command, and what several share.

mod bundle;
mod check;
mod generate;
mod judging;
mod picture;
pub mod race;
mod route;
mod run;
mod solve;
mod standings;
mod subject;
mod verdict;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::{self, Failure};
use crate::streams;

const EXAMPLES: &str = "\
Examples:
  gridhop knight input.txt                  solve a judge's input
  echo 1 3 3 0 0 2 2 | gridhop torus        solve standard input
  gridhop bundle room -o main.rs            make a one-file submission
  gridhop bundle main.cpp                   make one of your own program
  gridhop check room -- main.cpp            judge any solution locally
  gridhop race room -- main.cpp             time it beside gridhop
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
    #[command(flatten)]
    Solve(solve::Call),
    /// Distances, paths and pictures for any leaper, on a board with walls
    #[command(after_help = route::HELP)]
    Route(route::Arguments),
    /// Print a one-file submission for a judge
    #[command(after_help = bundle::HELP)]
    Bundle(bundle::Arguments),
    /// Judge any program that reads standard input
    #[command(after_help = check::HELP)]
    Check(check::Arguments),
    /// Time any program beside gridhop or other programs, and beside reading alone
    #[command(after_help = race::HELP)]
    Race(race::Arguments),
    /// Build a source file as `check` does, and run it
    #[command(after_help = run::HELP)]
    Run(run::Arguments),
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

pub fn run() -> Result<(), Failure> {
    Cli::try_parse().map_or_else(failure::usage_or_help, |cli| dispatch(cli.command))
}

fn dispatch(command: Command) -> Result<(), Failure> {
    match command {
        Command::Solve(call) => solve::run(&call),
        Command::Route(arguments) => route::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Race(arguments) => race::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments),
        Command::Completions { shell } => {
            // Into memory first: the generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridhop", &mut script);
            streams::print(&script)
        }
    }
}
