//! A fresh, small gridhop process that runs the program once, and then kills all that is left of it.
//!
//! It exists for two reasons. A child's peak memory includes that of the process it was forked
//! from, so that process must be tiny. And however `check` dies, its end of the socket closes,
//! which the supervisor lives to see, because Ctrl-C does not reach its process group.
//! It starts no thread, and has all its memory before the program starts, so neither can fail later.
//!
//! Its standard input is the program's. Its standard output is the socket, which gets one report:
//! a line of [`Summary`], the program's output, and both ends of its standard error.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{RLIM_INFINITY, Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::time::TimeValLike;
use serde::{Deserialize, Serialize};
use signal_hook::consts::SIGCHLD;

use super::capture::{Capture, take_what_comes};
use super::family::Family;

/// The first argument of a supervisor. Its [`Limits`] and the program's command follow.
pub const FLAG: &str = "--internal-supervisor";
const KEPT_ERROR_BYTES: usize = 8192;
const MAX_ERROR_BYTES: u64 = 256 << 20;
/// The longest sleep between two looks at the program.
const TICK_MILLISECONDS: u8 = 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// `None` discards the output.
    pub output: Option<u64>,
    pub cpu_seconds: Option<u64>,
    pub memory_bytes: Option<u64>,
    pub stack_bytes: Option<u64>,
}

impl Limits {
    /// No limit but `time`.
    pub fn of(time: Duration) -> Limits {
        Limits { time, output: None, cpu_seconds: None, memory_bytes: None, stack_bytes: None }
    }
}

/// What a run took.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub cpu: Duration,
    /// Of its largest process.
    pub peak_bytes: u64,
    /// The stack that it had, unless that was unlimited.
    pub stack_bytes: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// We ended it, for its time or its memory.
    Stopped,
    Flooded,
}

#[derive(Serialize, Deserialize)]
pub enum Summary {
    NotStarted(String),
    Ran { ending: Ending, usage: Usage, output_bytes: usize },
}

/// Acts as the supervisor, if this process was started as one.
pub fn supervise_if_asked() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    arguments.next().filter(|first| first == FLAG)?;
    let limits = serde_json::from_str(arguments.next()?.to_str()?).ok()?;
    let program = arguments.next()?;
    let rest = arguments.collect::<Vec<_>>();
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
    let output = limits.output.unwrap_or(0);
    let mut streams =
        [Capture::new(output, output as usize), Capture::new(MAX_ERROR_BYTES, KEPT_ERROR_BYTES)];
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdout(limits.output.map_or(Stdio::null(), |_| Stdio::piped()))
        .stderr(Stdio::piped())
        .process_group(0);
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
    let stack_bytes = confine(&mut command, limits)?;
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
        let too_large = limits.memory_bytes.is_some_and(|limit| family.largest_bytes() > limit);
        if abandoned || too_large || started.elapsed() >= limits.time || streams.iter().any(Capture::flooded)
        {
            break Ending::Stopped;
        }
    };
    let time = started.elapsed();
    drop(family);
    while take_what_comes([], streams, 0)?.is_some() {}
    if streams.iter().any(Capture::flooded) {
        ending = Ending::Flooded;
    }
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu = Duration::from_micros((used.user_time() + used.system_time()).num_microseconds() as u64);
    let usage = Usage { time, cpu, peak_bytes: used.max_rss() as u64 * unit, stack_bytes };
    Ok(Summary::Ran { ending, usage, output_bytes: streams[0].kept.len() })
}

/// Sets the limits that the system enforces, as far as it lets us. Gives the size of the stack.
fn confine(command: &mut Command, limits: Limits) -> io::Result<Option<u64>> {
    let within = |resource, wanted: Option<u64>| {
        getrlimit(resource)
            .map(|(usual, most)| (resource, wanted.map_or(usual, |wanted| wanted.min(most)), most))
    };
    let stack = within(Resource::RLIMIT_STACK, limits.stack_bytes)?;
    // A second over, so that the time used decides the verdict, and not a signal.
    let cpu = within(Resource::RLIMIT_CPU, limits.cpu_seconds.map(|seconds| seconds + 1))?;
    let core = within(Resource::RLIMIT_CORE, Some(0))?;
    #[allow(unsafe_code)]
    // SAFETY: the hook only makes system calls. Having one also makes std fork, which copies only
    // our few private pages; otherwise the child would be charged for all that we have mapped.
    unsafe {
        command.pre_exec(move || {
            Ok([stack, cpu, core]
                .into_iter()
                .try_for_each(|(resource, soft, hard)| setrlimit(resource, soft, hard))?)
        });
    }
    Ok((stack.1 != RLIM_INFINITY).then_some(stack.1))
}
