//! A fresh, small gridhop process that runs the program once, and then kills all that is left of it.
//!
//! It exists for two reasons. A child's peak memory includes that of the process it was forked
//! from, so that process must be tiny. And however `check` dies, its end of the socket closes,
//! which the supervisor lives to see, because Ctrl-C does not reach its process group.
//! It starts no thread, and has all its memory before the program starts, so neither can fail later.
//!
//! Its standard input is the program's. Its standard output is the socket, which gets one report:
//! a line of [`Summary`], the program's output, and the end of its standard error.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{UsageWho, getrusage};
use serde::{Deserialize, Serialize};
use signal_hook::consts::SIGCHLD;

use super::family::Family;

/// The first argument of a supervisor. Its [`Limits`] and the program's command follow.
pub const FLAG: &str = "--internal-supervisor";
const KEPT_ERROR_BYTES: usize = 4096;
const MAX_ERROR_BYTES: u64 = 256 << 20;
const READ_BYTES: usize = 64 << 10;
/// The longest sleep between two looks at the program.
const TICK_MILLISECONDS: u8 = 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub output: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    TimedOut,
    Flooded,
}

#[derive(Serialize, Deserialize)]
pub enum Summary {
    NotStarted(String),
    Ran { ending: Ending, time: Duration, peak_bytes: u64, output_bytes: usize },
}

/// Acts as the supervisor, if this process was started as one.
pub fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let limits = serde_json::from_str(arguments.next()?.to_str()?).ok()?;
    let (program, rest) = (arguments.next()?, arguments.collect::<Vec<_>>());
    Some(supervise(&program, &rest, limits).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

/// `error`, with what it means when a process is to be started.
pub fn explained(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::WouldBlock => format!("{error}; this user may start no more processes (ulimit -u)"),
        ErrorKind::OutOfMemory => "not enough memory".to_owned(),
        _ => error.to_string(),
    }
}

fn supervise(program: &OsStr, arguments: &[OsString], limits: Limits) -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let mut streams = [
        Capture::new(limits.output, limits.output as usize),
        Capture::new(MAX_ERROR_BYTES, KEPT_ERROR_BYTES),
    ];
    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    #[allow(unsafe_code)]
    // SAFETY: the hook does nothing. Having one makes std fork, which copies only our few private
    // pages; otherwise the child would share, and be charged for, all that we have mapped.
    unsafe {
        command.pre_exec(|| Ok(()));
    }
    let summary = watch(command, limits, &socket, &mut streams)
        .unwrap_or_else(|error| Summary::NotStarted(explained(&error)));
    writeln!(socket, "{}", serde_json::to_string(&summary)?)?;
    streams.iter().try_for_each(|stream| socket.write_all(&stream.kept))
}

fn watch(
    mut command: Command,
    limits: Limits,
    lifeline: &UnixStream,
    streams: &mut [Capture; 2],
) -> io::Result<Summary> {
    let (mut deaths, bell) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, bell)?;
    let started = Instant::now();
    let mut family = Family::start(&mut command)?;
    streams[0].pipe = family.leader.stdout.take().map(|pipe| OwnedFd::from(pipe).into());
    streams[1].pipe = family.leader.stderr.take().map(|pipe| OwnedFd::from(pipe).into());

    let mut ending = loop {
        let [died, abandoned] =
            take_what_comes([&deaths, lifeline], streams, TICK_MILLISECONDS)?.unwrap_or_default();
        if died {
            let _ = deaths.read(&mut [0; 64])?;
        }
        if let Some(status) = family.leader.try_wait()? {
            break status.code().map_or(Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited);
        }
        if abandoned || started.elapsed() >= limits.time || streams.iter().any(Capture::flooded) {
            break Ending::TimedOut;
        }
    };
    let time = started.elapsed();
    drop(family);
    while take_what_comes([], streams, 0)?.is_some() {}
    if streams.iter().any(Capture::flooded) {
        ending = Ending::Flooded;
    }
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let peak_bytes = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 * unit;
    Ok(Summary::Ran { ending, time, peak_bytes, output_bytes: streams[0].kept.len() })
}

/// Waits for any of them, reads from the `streams` that are ready, and tells which `sockets` are.
/// `None` if nothing was.
fn take_what_comes<const N: usize>(
    sockets: [&UnixStream; N],
    streams: &mut [Capture; 2],
    milliseconds: u8,
) -> io::Result<Option<[bool; N]>> {
    let pipes = streams.iter().filter_map(|stream| stream.pipe.as_ref().map(File::as_fd));
    let all = sockets.iter().map(|socket| socket.as_fd()).chain(pipes);
    let mut watched = Vec::from_iter(all.map(|descriptor| PollFd::new(descriptor, PollFlags::POLLIN)));
    match poll(&mut watched, milliseconds) {
        Ok(0) => return Ok(None),
        Ok(_) | Err(nix::Error::EINTR) => {}
        Err(error) => return Err(error.into()),
    }
    let ready = Vec::from_iter(watched.iter().map(|descriptor| descriptor.any() == Some(true)));
    let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
    open.zip(&ready[N..]).filter(|(_, ready)| **ready).for_each(|(stream, _)| stream.read());
    Ok(Some(std::array::from_fn(|index| ready[index])))
}

/// The last bytes of a pipe.
struct Capture {
    /// Closed at its end, or once it has flooded.
    pipe: Option<File>,
    kept: Vec<u8>,
    most_kept: usize,
    /// How many more bytes it may give; `None` after more than that.
    allowance: Option<u64>,
}

impl Capture {
    fn new(limit: u64, most_kept: usize) -> Capture {
        Capture {
            pipe: None,
            kept: Vec::with_capacity(most_kept + READ_BYTES),
            most_kept,
            allowance: Some(limit),
        }
    }

    fn flooded(&self) -> bool {
        self.allowance.is_none()
    }

    fn read(&mut self) {
        let mut bytes = [0; READ_BYTES];
        let count = self.pipe.as_ref().and_then(|mut pipe| pipe.read(&mut bytes).ok()).unwrap_or(0);
        self.kept.extend_from_slice(&bytes[..count]);
        self.kept.drain(..self.kept.len().saturating_sub(self.most_kept));
        self.allowance = self.allowance.and_then(|left| left.checked_sub(count as u64));
        if count == 0 || self.flooded() {
            self.pipe = None;
        }
    }
}
