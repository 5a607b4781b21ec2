//! Why a value could not be read, and how a program stops for it.

use std::fmt;
use std::io::{self, Write};

/// The most of a token that a message shows.
const SHOWN_BYTES: usize = 40;

/// Why [`Reader::try_read`](super::reader::Reader::try_read) has no value. Its message names the
/// line, the token and the type that was wanted.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    line: u64,
    wanted: &'static str,
    found: Found,
}

#[derive(Debug)]
pub enum Found {
    /// Escaped and clipped.
    Token(String),
    End,
    Failure(io::Error),
}

impl Found {
    pub fn token(token: &[u8]) -> Found {
        let shown = String::from_utf8_lossy(&token[..token.len().min(SHOWN_BYTES)]);
        Found::Token(format!(
            "\"{}\"{}",
            shown.escape_debug(),
            if token.len() > SHOWN_BYTES { "..." } else { "" }
        ))
    }

    #[cold]
    pub fn instead_of(self, wanted: &'static str, line: u64) -> ReadError {
        ReadError(Box::new(Details { line, wanted, found: self }))
    }
}

impl ReadError {
    /// The line of the token, or of the end, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// Whether the input ended before the value.
    pub fn is_end(&self) -> bool {
        matches!(self.0.found, Found::End)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: expected {}, but ", self.0.line, self.0.wanted)?;
        match &self.0.found {
            Found::Token(token) => write!(formatter, "found {}", token),
            Found::End => write!(formatter, "the input has ended"),
            Found::Failure(error) => write!(formatter, "the input cannot be read: {}", error),
        }
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.0.found {
            Found::Failure(error) => Some(error),
            _ => None,
        }
    }
}

/// Ends the program with exit status 1.
///
/// It unwinds first, as a panic would, so that each `Writer` is dropped and its answers go out.
/// The program ends when the payload is dropped, by the runtime or by whoever caught it.
#[cold]
#[inline(never)]
pub fn stop(reason: impl fmt::Display) -> ! {
    struct Exit;

    impl Drop for Exit {
        fn drop(&mut self) {
            std::process::exit(1)
        }
    }

    let _ = writeln!(io::stderr(), "gridhop: {}", reason);
    if cfg!(panic = "abort") || std::thread::panicking() {
        std::process::exit(1)
    }
    std::panic::resume_unwind(Box::new(Exit))
}
