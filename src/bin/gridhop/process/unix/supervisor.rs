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
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{RLIM_INFINITY, Resource, UsageWho, getrlimit, getrusage, setrlimit};
use nix::sys::time::TimeValLike;
use serde::{Deserialize, Serialize};
use signal_hook::consts::SIGCHLD;

use super::family::Family;
use super::poll::take_what_comes;
use crate::process::capture::Capture;
use crate::process::run::{Ending, Limits, TICK_MILLISECONDS, Usage, explained};

/// The first argument of a supervisor. Its [`Limits`] and the program's command follow.
pub const FLAG: &str = "--internal-supervisor";

/// Two like forks differ by up to this, since Linux counts and maps pages in batches.
const COUNTING_ERROR_BYTES: u64 = 384 << 10;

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

fn supervise(program: &OsStr, arguments: &[OsString], limits: Limits) -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let mut streams = Capture::both(limits);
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
    let (our_cpu, our_bytes) = cost_of_a_fork(limits)?;
    let (mut deaths, bell) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, bell)?;
    let started = Instant::now();
    let mut family = Family::start(&mut command)?;
    streams[0].pipe = family.leader.stdout.take().map(|pipe| OwnedFd::from(pipe).into());
    streams[1].pipe = family.leader.stderr.take().map(|pipe| OwnedFd::from(pipe).into());

    // The system counts only the processes that have been waited for.
    let mut seen_bytes = 0;
    let mut ending = loop {
        let [died, abandoned] =
            take_what_comes([&deaths, lifeline], streams, TICK_MILLISECONDS)?.unwrap_or_default();
        if died {
            let _ = deaths.read(&mut [0; 64])?;
        }
        if let Some(status) = family.leader.try_wait()? {
            break super::ending_of(status);
        }
        let too_large = limits.memory_bytes.is_some_and(|limit| {
            seen_bytes = family.largest_bytes().max(seen_bytes);
            seen_bytes > limit
        });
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
    let (cpu, reported_bytes) = used_by_children()?;
    let peak_bytes = seen_bytes.max(reported_bytes);
    let least_own_bytes = our_bytes + COUNTING_ERROR_BYTES;
    let is_own = peak_bytes > least_own_bytes;
    let usage = Usage {
        time,
        cpu: Some(cpu.saturating_sub(our_cpu)),
        peak_bytes: is_own.then_some(peak_bytes),
        peak_below: (!is_own && reported_bytes > 0).then_some(least_own_bytes),
        stack_bytes,
    };
    Ok(Summary::Ran { ending, usage, output_bytes: streams[0].kept.len() })
}

/// What a child is charged before it has become the program, found by one that fails to: a folder
/// cannot be run. A program's peak that is no larger may be ours.
fn cost_of_a_fork(limits: Limits) -> io::Result<(Duration, u64)> {
    let mut doomed = Command::new("/");
    confine(&mut doomed, limits)?;
    let _ = doomed.status();
    used_by_children()
}

/// Their CPU time, and the peak memory of the largest.
fn used_by_children() -> io::Result<(Duration, u64)> {
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let used = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu = Duration::from_micros((used.user_time() + used.system_time()).num_microseconds() as u64);
    Ok((cpu, used.max_rss() as u64 * unit))
}

/// Sets the limits that the system enforces, as far as it lets us. Gives the size of the stack.
pub fn confine(command: &mut Command, limits: Limits) -> io::Result<Option<u64>> {
    // A second over, so that the time used decides the verdict, and not a signal.
    let cpu_seconds =
        limits.cpu.map(|limit| limit.as_secs().saturating_add(1 + u64::from(limit.subsec_nanos() > 0)));
    let stack = change(Resource::RLIMIT_STACK, limits.stack_bytes, Hold::Hard)?;
    let changes = [
        stack,
        change(Resource::RLIMIT_CPU, cpu_seconds, Hold::Soft)?,
        change(Resource::RLIMIT_CORE, Some(0), Hold::Soft)?,
    ];
    #[allow(unsafe_code)]
    // SAFETY: the hook only makes system calls. Having one also makes std fork, which copies only
    // our few private pages; otherwise the child would be charged for all that we have mapped.
    unsafe {
        command.pre_exec(move || {
            Ok(changes
                .into_iter()
                .flatten()
                .try_for_each(|new| setrlimit(new.resource, new.soft, new.hard))?)
        });
    }
    let stack_bytes = stack.map_or(getrlimit(Resource::RLIMIT_STACK)?.0, |new| new.soft);
    Ok((stack_bytes != RLIM_INFINITY).then_some(stack_bytes))
}

/// Whether a program may raise a limit again.
#[derive(PartialEq)]
enum Hold {
    Soft,
    Hard,
}

#[derive(Clone, Copy)]
struct Change {
    resource: Resource,
    soft: u64,
    hard: u64,
}

/// `None` if the limit is right already: on macOS, setting the stack's can fail even so.
fn change(resource: Resource, wanted: Option<u64>, hold: Hold) -> io::Result<Option<Change>> {
    let old = getrlimit(resource)?;
    let new = wanted
        .map(|wanted| wanted.min(old.1))
        .map(|soft| (soft, if hold == Hold::Hard { soft } else { old.1 }));
    Ok(new.filter(|&new| new != old).map(|(soft, hard)| Change { resource, soft, hard }))
}
