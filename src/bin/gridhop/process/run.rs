//! What goes into one run of a program, and what comes out, on any system.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::interrupt::{Shield, not_interrupted};
use super::program::Program;
use super::system::{Runner, attach, ending_of};
use crate::failure::{Failure, path_name};

/// The longest sleep between two looks at the program.
pub const TICK_MILLISECONDS: u8 = 10;
/// The stack where no limit is known, or there is none. Endless recursion still ends. On Windows
/// the compiler may be for 32 bits, whose programs have only 2 GB of addresses.
pub const LARGE_STACK_BYTES: u64 = if cfg!(windows) { 512 << 20 } else { 1 << 30 };
/// The most output that is kept where its length cannot be foreseen.
pub const MOST_OUTPUT_BYTES: u64 = 512 << 20;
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
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub cpu: Option<Duration>,
    /// Of its largest process.
    pub peak_bytes: Option<u64>,
    /// A bound on a peak that is too small to measure.
    pub peak_below: Option<u64>,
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
    Interrupted(i32),
    /// A generator, a reference or a checker has failed.
    #[error("{0}")]
    Helper(String),
    #[error("cannot write to the temporary folder {folder}: {0}; set {FOLDER_VARIABLE} to another", folder = path_name(&std::env::temp_dir()))]
    NoScratch(io::Error),
    #[error("cannot run the program: {}", explained(.0))]
    System(#[from] io::Error),
}

impl Trouble {
    pub fn not_started(program: &Program, reason: String) -> Trouble {
        Trouble::NotStarted { program: path_name(program.command[0].as_ref()), reason }
    }
}

impl Runner {
    /// As `run`, with `input` in a temporary file.
    pub fn run_on(&self, program: &Program, input: &[u8], limits: Limits) -> Result<Run, Trouble> {
        self.run(program, &temporary_file(|file| file.write_all(input))?, limits)
    }

    /// Runs it with our own streams, and no limit but on its stack.
    pub fn run_attached(&self, program: &Program, stack_bytes: Option<u64>) -> Result<Ending, Trouble> {
        let _shield = Shield::raise();
        let mut launcher = program.launcher();
        attach(&mut launcher, stack_bytes)?;
        let mut child = launcher.spawn().map_err(|error| Trouble::not_started(program, explained(&error)))?;
        loop {
            if let Err(trouble) = not_interrupted() {
                let _ = (child.kill(), child.wait());
                return Err(trouble);
            }
            match child.try_wait()? {
                Some(status) => return not_interrupted().map(|()| ending_of(status)),
                None => std::thread::sleep(Duration::from_millis(TICK_MILLISECONDS.into())),
            }
        }
    }
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Failure {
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

/// A file without a name, which `write` fills.
pub fn temporary_file(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<File, Trouble> {
    let fill = || {
        let mut output = BufWriter::with_capacity(64 << 10, tempfile::tempfile()?);
        write(&mut output).and_then(|()| output.flush())?;
        Ok(output.into_parts().0)
    };
    fill().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => Trouble::System(error),
        _ => Trouble::NoScratch(error),
    })
}
