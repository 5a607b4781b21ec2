//! A fresh, small gridhop process that runs the program once, and then kills all that is left of it.
//!
//! It exists for two reasons. A child's peak memory includes that of the process it was forked
//! from, so that process must be tiny. And however `check` dies, its end of the socket closes,
//! which the supervisor lives to see, because Ctrl-C does not reach its process group.
//!
//! Its standard input is the program's. Its standard output is the socket, which gets one report:
//! a line of [`Summary`], the program's output, and the end of its standard error.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
use serde::{Deserialize, Serialize};

/// The first argument of a supervisor. Its [`Limits`] and the program's command follow.
pub const FLAG: &str = "--internal-supervisor";
const KEPT_ERROR_BYTES: usize = 4096;
const MAX_ERROR_BYTES: u64 = 256 << 20;
/// Only a descendant that could not be killed keeps a pipe open this long.
const PIPE_GRACE: Duration = Duration::from_secs(1);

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

fn supervise(program: &OsStr, arguments: &[OsString], limits: Limits) -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    let mut lifeline = socket.try_clone()?;
    // Orphans come to us, even those that leave the process group.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);

    let mut command = Command::new(program);
    command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
    #[allow(unsafe_code)]
    // SAFETY: the hook does nothing. Having one makes std fork, which copies only our few private
    // pages; otherwise the child would share, and be charged for, all that we have mapped.
    unsafe {
        command.pre_exec(|| Ok(()));
    }
    let started = Instant::now();
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) => return report(&mut socket, &Summary::NotStarted(error.to_string()), &[]),
    };
    let leader = Pid::from_raw(child.id() as i32);

    let (ended, endings) = mpsc::channel();
    let output = capture(child.stdout.take(), limits.output, limits.output as usize, ended.clone());
    let errors = capture(child.stderr.take(), MAX_ERROR_BYTES, KEPT_ERROR_BYTES, ended.clone());
    let abandoned = ended.clone();
    thread::spawn(move || {
        let _ = lifeline.read(&mut [0]);
        abandoned.send(Ending::TimedOut)
    });
    let waiter = thread::spawn(move || ended.send(wait_for(leader)));

    let mut ending = endings.recv_timeout(limits.time).unwrap_or(Ending::TimedOut);
    let time = started.elapsed();
    let _ = killpg(leader, Signal::SIGKILL);
    if !matches!(ending, Ending::Exited(_) | Ending::Signalled(_)) {
        // It may have moved to another group.
        let _ = kill(leader, Signal::SIGKILL);
    }
    let _ = waiter.join();
    kill_orphans();

    let [output, errors] = [output, errors].map(|pipe| pipe.recv_timeout(PIPE_GRACE).unwrap_or_default());
    if endings.try_iter().any(|late| matches!(late, Ending::Flooded)) {
        ending = Ending::Flooded;
    }
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let peak_bytes = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 * unit;
    let summary = Summary::Ran { ending, time, peak_bytes, output_bytes: output.len() };
    report(&mut socket, &summary, &[&output, &errors])
}

fn report(socket: &mut UnixStream, summary: &Summary, streams: &[&[u8]]) -> io::Result<()> {
    writeln!(socket, "{}", serde_json::to_string(summary)?)?;
    streams.iter().try_for_each(|stream| socket.write_all(stream))
}

/// Reads `pipe` on a thread, and sends its last `kept` bytes. More than `limit` bytes are a flood.
fn capture(
    pipe: Option<impl Read + Send + 'static>,
    limit: u64,
    kept: usize,
    ended: Sender<Ending>,
) -> Receiver<Vec<u8>> {
    let (done, bytes) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut tail) = (pipe?.take(limit + 1), Vec::new());
        while pipe.by_ref().take(64 << 10).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
            tail.drain(..tail.len().saturating_sub(kept));
        }
        if pipe.limit() == 0 {
            ended.send(Ending::Flooded).ok()?;
        }
        done.send(tail).ok()
    });
    bytes
}

/// Reaps children, orphans among them, until `leader` ends.
fn wait_for(leader: Pid) -> Ending {
    loop {
        match waitpid(None, None) {
            Ok(WaitStatus::Exited(pid, status)) if pid == leader => return Ending::Exited(status),
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == leader => {
                return Ending::Signalled(signal as i32);
            }
            Err(nix::Error::ECHILD) => return Ending::Signalled(0),
            // A real-time signal, which has no name to report, ends a process with `EINVAL`.
            Err(_) if kill(leader, None).is_err() => return Ending::Signalled(0),
            _ => {}
        }
    }
}

/// Kills our children until there are none; each death hands us that child's own.
fn kill_orphans() {
    let give_up = Instant::now() + Duration::from_secs(5);
    while Instant::now() < give_up {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Err(nix::Error::ECHILD) => return,
            Ok(WaitStatus::StillAlive) => {
                for child in children() {
                    let _ = (killpg(child, Signal::SIGKILL), kill(child, Signal::SIGKILL));
                }
                thread::sleep(Duration::from_millis(1));
            }
            _ => {}
        }
    }
}

fn children() -> impl Iterator<Item = Pid> {
    let us = std::process::id().to_string();
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |entry| {
        let pid = entry.file_name().to_str()?.parse().ok()?;
        // `pid (name) state parent ...`, and the name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
        (parent == us.as_bytes()).then(|| Pid::from_raw(pid))
    })
}
