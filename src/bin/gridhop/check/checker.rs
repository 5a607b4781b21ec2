//! A checker decides where several answers are right.
//!
//! As in testlib, it is run as `checker INPUT OUTPUT ANSWER`, and exits with 0 for right, 1 for wrong
//! and 2 for a wrong layout. Its reason is on standard error. A partial score has any status, even 0,
//! and shows only in the reason. Any other end is the checker's own failure.

use std::fs::{self, File};
use std::io;

use super::helper::Helper;
use super::test::Test;
use crate::process::{Ending, Scratch, Trouble};

/// Python, Java, Node and a shell exit with 1 or 2 when the checker itself breaks, and then say this.
const BREAKDOWNS: [&str; 10] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    ": can't open file '",
    "Exception in thread \"",
    "error: compilation failed",
    "Could not find or load main class",
    "\nNode.js v",
    "sh: 0: ",
    ": Syntax error: ",
];

/// The status of testlib's `quitp`.
const POINTS: i32 = 7;

pub struct Rejection {
    /// What the checker finds, such as "a wrong layout".
    pub fault: &'static str,
    pub reason: String,
}

/// Why `output` is not right, if it is not.
pub fn ask(checker: Helper, test: &Test, output: &[u8]) -> Result<Option<Rejection>, Trouble> {
    let scratch = Scratch::new()?;
    let files = ["input", "output", "answer"].map(|name| scratch.path().join(name));
    let write = || {
        io::copy(&mut test.rewound()?, &mut File::create(&files[0])?)?;
        fs::write(&files[1], output)?;
        fs::write(&files[2], &test.expected)
    };
    write().map_err(Trouble::NoScratch)?;
    let run = checker.run(&checker.program.with(&files), None)?;
    let reason = String::from_utf8_lossy(if run.errors.is_empty() { &run.output } else { &run.errors });
    let has_score = reason.lines().any(|line| line.starts_with("partially correct"))
        || run.ending == Ending::Exited(POINTS) && reason.contains("points");
    let fault = match run.ending {
        Ending::Exited(_) if has_score => "only a score",
        Ending::Exited(0) => return Ok(None),
        Ending::Exited(status @ (1 | 2)) if !BREAKDOWNS.iter().any(|sign| reason.contains(sign)) => {
            if status == 2 { "a wrong layout" } else { "a wrong answer" }
        }
        _ => return Err(checker.failure(&run, "")),
    };
    Ok(Some(Rejection { fault, reason: reason.into() }))
}
