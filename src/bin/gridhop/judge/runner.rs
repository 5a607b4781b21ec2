//! Starts a supervisor for each run, reads its report, and stops it in good order on Ctrl-C.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use signal_hook::consts::{SIGCHLD, SIGINT, SIGTERM};

use super::supervisor::{Ending, FLAG, Limits, Summary, explained};
use crate::failure::path_name;

const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("{0}")]
    NotStarted(String),
    #[error("stopped by signal {0}")]
    Interrupted(i32),
    #[error("cannot write to the temporary folder {folder}: {0}; set TMPDIR to another", folder = path_name(&std::env::temp_dir()))]
    NoScratch(io::Error),
    #[error("cannot run the program: {}", explained(.0))]
    System(#[from] io::Error),
}

pub struct Run {
    pub(super) ending: Ending,
    pub time: Duration,
    pub peak_bytes: u64,
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
}

pub struct Runner<'a> {
    command: &'a [OsString],
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl<'a> Runner<'a> {
    pub fn new(command: &'a [OsString]) -> Result<Self, Trouble> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        // If SIGCHLD came to us ignored, no child could be waited for. A handler ends that.
        signal_hook::flag::register(SIGCHLD, Arc::default())?;
        // Exit 1 would blame the program.
        crate::allocator::STATUS.store(2, Ordering::Relaxed);
        Ok(Runner { command, signal })
    }

    pub(super) fn run(&self, input: &[u8], limits: Limits) -> Result<Run, Trouble> {
        // A file, unlike a pipe, needs no feeding, and suits a program that maps its input.
        let mut file = tempfile::tempfile().map_err(Trouble::NoScratch)?;
        file.write_all(input).map_err(Trouble::NoScratch)?;
        file.rewind()?;
        let (mut socket, other_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(SIGNAL_POLL))?;
        self.not_interrupted()?;
        let mut supervisor = Command::new(std::env::current_exe()?)
            .args([FLAG, &serde_json::to_string(&limits).map_err(io::Error::from)?])
            .args(self.command)
            .stdin(file)
            .stdout(OwnedFd::from(other_end))
            .process_group(0)
            .spawn()?;

        let mut report = Vec::new();
        while socket.read_to_end(&mut report).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            if self.not_interrupted().is_err() {
                let _ = socket.shutdown(Shutdown::Write);
            }
        }
        supervisor.wait()?;
        self.not_interrupted()?;
        parse(&report).unwrap_or_else(|| Err(io::Error::other("its supervising process was killed").into()))
    }

    fn not_interrupted(&self) -> Result<(), Trouble> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => Err(Trouble::Interrupted(signal as i32)),
        }
    }
}

fn parse(report: &[u8]) -> Option<Result<Run, Trouble>> {
    let (line, streams) = report.split_at(memchr::memchr(b'\n', report)? + 1);
    Some(match serde_json::from_slice(line).ok()? {
        Summary::NotStarted(reason) => Err(Trouble::NotStarted(reason)),
        Summary::Ran { ending, time, peak_bytes, output_bytes } => {
            let (output, errors) = streams.split_at_checked(output_bytes)?;
            Ok(Run { ending, time, peak_bytes, output: output.to_vec(), errors: errors.to_vec() })
        }
    })
}
