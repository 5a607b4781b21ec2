//! The `gridhop` command.

mod bundle;
#[cfg(unix)]
mod check;
mod cli;
mod picture;

fn main() -> std::process::ExitCode {
    cli::run()
}
