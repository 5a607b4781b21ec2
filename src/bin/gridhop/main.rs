//! The `gridhop` command.

mod allocator;
mod bundle;
mod commands;
mod failure;
#[cfg(unix)]
mod judge;
mod names;
mod picture;
mod problems;
#[cfg(unix)]
mod standings;
mod stats;
mod streams;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = judge::supervise_if_asked().or_else(commands::race::read_if_asked) {
        return status;
    }
    commands::run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
