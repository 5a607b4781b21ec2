//! Times one rung in two builds by turns, so that whatever else the machine does falls on both.
//!
//! Each build runs as a child that prepares the rung, and then times it once for each line on its
//! standard input. A turn lasts a few milliseconds, which is shorter than most changes of load. A process
//! can be a little slow for all its life, by where its memory lies, so several pairs of children take part.

use std::io::{self, BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

/// Followed by `LADDER/RUNG`, it makes the study such a child.
pub const SERVE: &str = "--serve-rung";
/// With this, the child checks the rung's answers first.
pub const CHECK: &str = "--check-rung";
/// It starts each of a child's replies, since a rung may print too.
const REPLY: &str = "seconds an item: ";

/// Two builds lay out even the same code differently, which can change its time by this much.
pub const LAYOUT_NOISE: f64 = 0.05;
const PAIRS: usize = 4;
const ROUNDS_A_PAIR: usize = 10;
const TURN: Duration = Duration::from_millis(2);

/// The seconds an item in each round.
#[derive(Default)]
pub struct Rounds {
    pub new: Vec<f64>,
    /// None, if the old build lacks the rung.
    pub old: Vec<f64>,
}

impl Rounds {
    /// The bounds of the new time over the old.
    pub fn interval(&self) -> Option<[f64; 2]> {
        gridhop::internals::interval(self.new.iter().zip(&self.old).map(|(new, old)| new / old).collect())
    }
}

/// The child's side. `time` makes so many calls, and returns the seconds that an item took.
pub fn serve(mut time: impl FnMut(u64) -> f64) -> ! {
    time(1);
    let started = Instant::now();
    println!("{REPLY}{}", time(1));
    let calls = (TURN.div_duration_f64(started.elapsed()) as u64).max(1);
    io::stdin().lines().map_while(Result::ok).for_each(|_| println!("{REPLY}{}", time(calls)));
    std::process::exit(0)
}

pub fn take_turns(old_build: &Path, rung: &str) -> io::Result<Rounds> {
    let new_build = std::env::current_exe()?;
    let mut rounds = Rounds::default();
    for pair in 0..PAIRS {
        let mut sides = [
            (Server::start(&new_build, rung, pair == 0)?, &mut rounds.new),
            (Server::start(old_build, rung, false)?, &mut rounds.old),
        ];
        // The first reply only says that the child is ready.
        sides.iter_mut().try_for_each(|(server, _)| server.reply().map(drop))?;
        for _ in 0..ROUNDS_A_PAIR {
            // Each goes first as often as the other.
            sides.reverse();
            for (server, times) in &mut sides {
                times.extend(server.turn()?);
            }
        }
        drop(sides);
        // Only a claim needs all the pairs. This stop can never make one.
        if rounds
            .interval()
            .is_none_or(|bounds| bounds.iter().all(|ratio| (ratio - 1.0).abs() < LAYOUT_NOISE))
        {
            break;
        }
    }
    Ok(rounds)
}

struct Server {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
    has_rung: bool,
}

impl Server {
    fn start(build: &Path, rung: &str, checks: bool) -> io::Result<Server> {
        let mut command = Command::new(build);
        command.args([SERVE, rung]).args(checks.then_some(CHECK));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        Ok(Server { child, replies, has_rung: true })
    }

    fn turn(&mut self) -> io::Result<Option<f64>> {
        if !self.has_rung {
            return Ok(None);
        }
        self.child.stdin.as_mut().expect("it is piped").write_all(b"\n")?;
        self.reply()
    }

    /// `None` if the child has ended well, which it does if it lacks the rung.
    fn reply(&mut self) -> io::Result<Option<f64>> {
        let mut lines = self.replies.by_ref().map_while(Result::ok);
        let seconds = lines.find_map(|line| line.rsplit_once(REPLY)?.1.parse().ok());
        self.has_rung = seconds.is_some();
        match seconds {
            None if !self.child.wait()?.success() => {
                Err(io::Error::other("it has failed in one of the builds"))
            }
            _ => Ok(seconds),
        }
    }
}

impl Drop for Server {
    /// Waiting closes its input, which ends it. The next pair must not be timed beside that.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
