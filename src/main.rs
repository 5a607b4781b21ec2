//! The `gridhop` command.

mod bundle;
#[cfg(unix)]
mod check;
mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
