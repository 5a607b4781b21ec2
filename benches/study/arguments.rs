//! What the study must know of its arguments. Criterion parses them, but keeps the result to itself.

use std::env;
use std::fmt::Display;
use std::io;
use std::process::Command;

pub fn has_flag(flag: &str) -> bool {
    env::args().any(|argument| argument == flag)
}

/// The value of an option with any of these `names`, as in `--name X`, `--name=X` or `-nX`.
pub fn value_of(names: &[&str]) -> Option<String> {
    let arguments = Vec::from_iter(env::args());
    let value = |(index, argument): (usize, &String), name: &str| match argument.strip_prefix(name)? {
        "" => arguments.get(index + 1).cloned(),
        rest => rest.strip_prefix('=').or((name.len() == 2).then_some(rest)).map(String::from),
    };
    arguments.iter().enumerate().find_map(|argument| names.iter().find_map(|name| value(argument, name)))
}

/// Whether rungs are timed. `cargo test` runs each once, and gives no `--bench`.
pub fn is_timed() -> bool {
    has_flag("--bench") && !has_flag("--test") && !has_flag("--list")
}

/// Each `LADDER/RUNG` that the filter picks, as criterion lists them.
pub fn chosen_rungs() -> io::Result<Vec<String>> {
    let listing = Command::new(env::current_exe()?).arg("--list").args(env::args_os().skip(1)).output()?;
    if !listing.status.success() {
        refuse(String::from_utf8_lossy(&listing.stderr).trim_start_matches("error: "));
    }
    let lines = String::from_utf8_lossy(&listing.stdout);
    Ok(lines.lines().filter_map(|line| line.strip_suffix(": benchmark")).map(String::from).collect())
}

pub fn refuse(cause: impl Display) -> ! {
    eprintln!("error: {cause}");
    std::process::exit(2)
}
