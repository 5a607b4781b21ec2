//! Runs a program on Unix: starts a supervisor, reads its report, and stops it in good order on Ctrl-C.

mod family;
mod poll;
mod supervisor;

use std::ffi::{OsStr, OsString};
use std::fs::{File, FileTimes};
use std::io::{self, ErrorKind, Read, Seek};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, UNIX_EPOCH};

use signal_hook::consts::{SIGBUS, SIGCHLD, SIGINT, SIGSEGV, SIGTERM};
pub use supervisor::supervise_if_asked;
use supervisor::{FLAG, Summary};

use super::run::{Ending, Limits, Run, Stack, Trouble};
use crate::failure::path_name;

const SIGNAL_POLL: Duration = Duration::from_millis(20);

pub const CAN_LIMIT_STACK: bool = true;

pub fn crash_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal).map_or_else(|| format!("signal {signal}"), str::to_owned)
}

pub fn stack_after(ending: Ending) -> Stack {
    match ending {
        Ending::Crashed(SIGSEGV | SIGBUS) => Stack::Suspect,
        // A shell passes a signal on as an exit status.
        Ending::Exited(status) if [SIGSEGV, SIGBUS].contains(&(status - 128)) => Stack::Suspect,
        _ => Stack::Innocent,
    }
}

pub struct Runner {
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
    /// Between runs there is nothing to clean up, so a signal acts at once.
    idle: Arc<AtomicBool>,
}

impl Runner {
    pub fn new() -> Result<Self, Trouble> {
        let signal = Arc::new(AtomicUsize::new(0));
        let idle = Arc::new(AtomicBool::new(true));
        for number in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            signal_hook::flag::register_conditional_default(number, Arc::clone(&idle))?;
        }
        // If SIGCHLD came to us ignored, no child could be waited for. A handler ends that.
        signal_hook::flag::register(SIGCHLD, Arc::default())?;
        Ok(Runner { signal, idle })
    }

    /// `input` is a file of ours: unlike a pipe, it needs no feeding, and suits a program that maps it.
    pub fn run(&self, command: &[OsString], mut input: &File, limits: Limits) -> Result<Run, Trouble> {
        input.rewind()?;
        // Mapping the file, or opening it anew, moves no offset, but does set this time.
        input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        let (mut socket, other_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(SIGNAL_POLL))?;
        self.idle.store(false, Ordering::SeqCst);
        let mut supervisor = Command::new(std::env::current_exe()?)
            .args([FLAG, &serde_json::to_string(&limits).map_err(io::Error::from)?])
            .args(command)
            .stdin(input.try_clone()?)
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
        self.idle.store(true, Ordering::SeqCst);
        self.not_interrupted()?;
        let read_input = input.stream_position()? > 0 || input.metadata()?.accessed()? != UNIX_EPOCH;
        let parsed = parse(&report, &command[0], read_input);
        parsed.unwrap_or_else(|| Err(io::Error::other("its supervising process was killed").into()))
    }

    fn not_interrupted(&self) -> Result<(), Trouble> {
        match self.signal.load(Ordering::SeqCst) {
            0 => Ok(()),
            signal => Err(Trouble::Interrupted(signal as i32)),
        }
    }
}

fn parse(report: &[u8], program: &OsStr, read_input: bool) -> Option<Result<Run, Trouble>> {
    let (line, streams) = report.split_at(memchr::memchr(b'\n', report)? + 1);
    Some(match serde_json::from_slice(line).ok()? {
        Summary::NotStarted(reason) => {
            Err(Trouble::NotStarted { program: path_name(program.as_ref()), reason })
        }
        Summary::Ran { ending, usage, output_bytes } => {
            let (output, errors) = streams.split_at_checked(output_bytes)?;
            Ok(Run { ending, usage, output: output.to_vec(), errors: errors.to_vec(), read_input })
        }
    })
}
