//! What goes into one run of a program, and what comes out, on any system.

use std::io::{self, ErrorKind};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::failure::{Failure, path_name};

/// The longest sleep between two looks at the program.
pub const TICK_MILLISECONDS: u8 = 10;
const FOLDER_VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// `None` discards the output.
    pub output: Option<u64>,
    pub cpu: Option<Duration>,
    pub memory_bytes: Option<u64>,
    pub stack_bytes: Option<u64>,
}

impl Limits {
    /// No limit but `time`.
    pub fn of(time: Duration) -> Limits {
        Limits { time, output: None, cpu: None, memory_bytes: None, stack_bytes: None }
    }
}

/// What a run took. A figure that the system does not give is `None`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub cpu: Option<Duration>,
    /// Of its largest process.
    pub peak_bytes: Option<u64>,
    /// The stack that it had, unless that was unlimited.
    pub stack_bytes: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    /// By this signal or, on Windows, this exception.
    Crashed(i32),
    /// We ended it, for its time or its memory.
    Stopped,
    Flooded,
}

/// What the way that a program ended says about its stack.
#[derive(PartialEq)]
#[allow(dead_code)] // Each system gives some of these.
pub enum Stack {
    Innocent,
    Suspect,
    Overflowed,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Both ends of its standard error.
    pub errors: Vec<u8>,
    pub read_input: bool,
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("cannot start {program}: {reason}")]
    NotStarted { program: String, reason: String },
    #[error("stopped by signal {0}")]
    #[cfg_attr(windows, allow(dead_code))]
    // There Ctrl-C ends this process at once, and its job with it.
    Interrupted(i32),
    #[error("cannot write to the temporary folder {folder}: {0}; set {FOLDER_VARIABLE} to another", folder = path_name(&std::env::temp_dir()))]
    NoScratch(io::Error),
    #[error("cannot run the program: {}", explained(.0))]
    System(#[from] io::Error),
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Failure {
        #[cfg(unix)]
        if let Trouble::Interrupted(signal) = trouble {
            // The program is gone by now, so die as the signal meant us to.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        Failure::usage(trouble)
    }
}

/// `error`, with what it means when a process is to be started.
pub fn explained(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::WouldBlock => format!("{error}; this user may start no more processes (ulimit -u)"),
        ErrorKind::OutOfMemory => "not enough memory".to_owned(),
        _ => error.to_string(),
    }
}
