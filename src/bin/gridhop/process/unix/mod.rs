//! Runs a program on Unix: starts a supervisor, reads its report, and stops it in good order on Ctrl-C.

mod family;
mod poll;
mod supervisor;

use std::fs::{File, FileTimes};
use std::io::{self, ErrorKind, Read, Seek};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use nix::sys::signal::{SigHandler, Signal, signal};
use signal_hook::consts::{SIGBUS, SIGCHLD, SIGSEGV};
pub use supervisor::supervise_if_asked;
use supervisor::{FLAG, Summary};

use super::interrupt::{self, Shield, not_interrupted};
use super::program::Program;
use super::run::{Ending, Limits, Run, Stack, Trouble};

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

pub fn ending_of(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Crashed(status.signal().unwrap_or(0)), Ending::Exited)
}

/// Prepares a program that runs with no supervisor.
pub fn attach(launcher: &mut Command, stack_bytes: Option<u64>) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    #[allow(unsafe_code)]
    // SAFETY: the hook only makes a system call.
    unsafe {
        launcher.pre_exec(|| Ok(nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?));
    }
    supervisor::confine(launcher, Limits { stack_bytes, ..Limits::of(Duration::MAX) }).map(drop)
}

pub struct Runner(());

impl Runner {
    pub fn new() -> Result<Self, Trouble> {
        #[allow(unsafe_code)]
        // SAFETY: to ignore a signal runs no code.
        let before = unsafe { signal(Signal::SIGHUP, SigHandler::SigIgn) }.map_err(io::Error::from)?;
        // Under `nohup`, a hang-up stays ignored.
        interrupt::listen((!matches!(before, SigHandler::SigIgn)).then_some(Signal::SIGHUP as i32))?;
        // If SIGCHLD came to us ignored, no child could be waited for. A handler ends that.
        signal_hook::flag::register(SIGCHLD, Arc::default())?;
        Ok(Runner(()))
    }

    /// `input` is a file of ours: unlike a pipe, it needs no feeding, and suits a program that maps it.
    pub fn run(&self, program: &Program, mut input: &File, limits: Limits) -> Result<Run, Trouble> {
        input.rewind()?;
        // Mapping the file, or opening it anew, moves no offset, but does set this time.
        input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        let (mut socket, other_end) = UnixStream::pair()?;
        socket.set_read_timeout(Some(SIGNAL_POLL))?;
        let _shield = Shield::raise();
        not_interrupted()?;
        let mut supervisor = Command::new(std::env::current_exe()?)
            .args([FLAG, &serde_json::to_string(&limits).map_err(io::Error::from)?])
            .args(&program.command)
            .envs(program.variables.clone())
            .stdin(input.try_clone()?)
            .stdout(OwnedFd::from(other_end))
            .process_group(0)
            .spawn()?;

        let mut report = Vec::new();
        while socket.read_to_end(&mut report).is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            if not_interrupted().is_err() {
                let _ = socket.shutdown(Shutdown::Write);
            }
        }
        supervisor.wait()?;
        not_interrupted()?;
        let read_input = input.stream_position()? > 0 || input.metadata()?.accessed()? != UNIX_EPOCH;
        let parsed = parse(&report, program, read_input);
        parsed.unwrap_or_else(|| Err(io::Error::other("its supervising process was killed").into()))
    }
}

fn parse(report: &[u8], program: &Program, read_input: bool) -> Option<Result<Run, Trouble>> {
    let (line, streams) = report.split_at(memchr::memchr(b'\n', report)? + 1);
    Some(match serde_json::from_slice(line).ok()? {
        Summary::NotStarted(reason) => Err(Trouble::not_started(program, reason)),
        Summary::Ran { ending, usage, output_bytes } => {
            let (output, errors) = streams.split_at_checked(output_bytes)?;
            Ok(Run { ending, usage, output: output.to_vec(), errors: errors.to_vec(), read_input })
        }
    })
}
