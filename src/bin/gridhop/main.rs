//! The `gridhop` command.

mod allocator;
mod build;
mod bundle;
mod commands;
mod failure;
mod judge;
mod judges;
#[cfg_attr(not(target_os = "linux"), path = "no_mapping.rs")]
mod mapping;
mod names;
mod picture;
mod problems;
mod standings;
mod stats;
mod stored;
mod streams;

use std::process::ExitCode;

fn main() -> ExitCode {
    if let Some(status) = judge::supervise_if_asked().or_else(commands::race::read_if_asked) {
        return status;
    }
    commands::run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
