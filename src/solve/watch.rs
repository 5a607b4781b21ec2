//! Passes on no answer once the input file has changed.
//!
//! A number that is cut short is still a number, and half of another input is still cases, so the text
//! alone would not show it.

use std::fs::{File, Metadata};
use std::io::{self, Write};

use super::{Cause, Report, SolveError};

/// An error, if `file` no longer has the length and the time that it had `before`.
pub fn check_unchanged(file: &File, before: &Metadata) -> io::Result<()> {
    let now = file.metadata()?;
    if now.len() == before.len() && now.modified().ok() == before.modified().ok() {
        return Ok(());
    }
    Err(io::Error::other("it changed while it was being read; the answers so far are right"))
}

/// Runs `solve`, with `check` before each write to `output` and at the end. Its error is a failed read.
pub fn solve_watched(
    check: impl Fn() -> io::Result<()>,
    output: impl Write,
    solve: impl FnOnce(&mut dyn Write) -> Result<Report, SolveError>,
) -> Result<Report, SolveError> {
    let outcome = solve(&mut Watched { check: &check, output });
    let Err(error) = check() else { return outcome };
    let report = outcome.map_or_else(|error| error.report, Box::new);
    Err(SolveError { cause: Cause::Read(error), report, detail: None })
}

struct Watched<C, W> {
    check: C,
    output: W,
}

impl<C: Fn() -> io::Result<()>, W: Write> Write for Watched<C, W> {
    /// All or nothing, so that no line is cut.
    fn write(&mut self, answers: &[u8]) -> io::Result<usize> {
        (self.check)()?;
        self.output.write_all(answers).map(|()| answers.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
