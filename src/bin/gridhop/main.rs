//! The `gridhop` command. Each module imports only from the groups below its own, and a test checks that.

mod commands;

mod check;

mod build;

mod bundle;

mod solve;

mod names;

mod problems;
mod sites;

mod process;

mod streams;

mod allocator;

mod failure;
mod language;
mod runtime;
mod trap;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(status) = process::supervise_if_asked().or_else(commands::race::read_if_asked) {
        return status;
    }
    commands::run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
