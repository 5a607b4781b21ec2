//! How a command ends badly, and how foreign text gets into a message without harm.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ContextValue;

const MAX_NAME_CHARACTERS: usize = 300;

/// An exit status, and what to say first.
pub struct Failure {
    status: u8,
    message: Option<String>,
}

impl Failure {
    /// Exit 1, with the program's name before the message.
    pub fn new(message: impl Display) -> Failure {
        Failure::located(format_args!("gridhop: {message}"))
    }

    /// Exit 1, for a message that starts with a place in a file.
    pub fn located(message: impl Display) -> Failure {
        Failure { status: 1, message: Some(message.to_string()) }
    }

    /// Exit 2.
    pub fn usage(message: impl Display) -> Failure {
        Failure { status: 2, ..Failure::new(message) }
    }

    /// An exit whose reason has been given already.
    pub fn silent(status: u8) -> Failure {
        Failure { status, message: None }
    }

    /// A failed write to standard output. A reader that has seen enough is no error.
    pub fn output(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::silent(0),
            ErrorKind::OutOfMemory => Failure::new(gridhop::Error::OutOfMemory),
            _ => Failure::new(format_args!("cannot write the output: {error}")),
        }
    }

    /// The same, but with exit 2, where 1 would blame the program that is being judged.
    pub fn into_usage(self) -> Failure {
        Failure { status: 2, ..self }
    }

    /// The same, but with exit 1 in place of a quiet 0.
    pub fn never_success(self) -> Failure {
        Failure { status: self.status.max(1), ..self }
    }

    pub fn is_usage(&self) -> bool {
        self.status == 2
    }

    pub fn report(self) -> ExitCode {
        self.message.inspect(|message| say(message));
        ExitCode::from(self.status)
    }
}

/// Prints what clap has to say, with the arguments that it quotes made harmless.
pub fn usage_or_help(mut error: clap::Error) -> Result<(), Failure> {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => {
            Some((kind, tame(text, MAX_NAME_CHARACTERS))).filter(|(_, tamed)| tamed != text)
        }
        _ => None,
    });
    for (kind, text) in quoted.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(text));
        error.remove(clap::error::ContextKind::Suggested);
    }
    let printed = error.print();
    if error.use_stderr() { Err(Failure::silent(2)) } else { printed.map_err(Failure::output) }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn warn(warning: impl Display) {
    say(format_args!("gridhop: warning: {warning}"));
}

/// `text` with control and invisible characters escaped, clipped to about `limit` characters.
pub fn tame(text: &str, limit: usize) -> String {
    let mut tamed = String::new();
    let mut width = 0;
    for character in text.chars() {
        if width >= limit {
            return tamed + "...";
        }
        // After a letter, `escape_debug` leaves a combining mark alone: those belong to names.
        let escaped = format!("a{character}").escape_debug().skip(1).collect::<String>();
        let shown = if matches!(character, '\\' | '\'' | '"') { character.into() } else { escaped };
        width += shown.chars().count();
        tamed += &shown;
    }
    tamed
}

pub fn path_name(path: &Path) -> String {
    tame(&path.to_string_lossy(), MAX_NAME_CHARACTERS)
}
