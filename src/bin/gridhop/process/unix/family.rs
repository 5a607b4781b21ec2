//! A program and all that it starts, none of which outlives this handle.

use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, kill, killpg};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

pub struct Family {
    pub leader: Child,
}

impl Family {
    /// `command` must start a process group, and be the only child of this process.
    pub fn start(command: &mut Command) -> io::Result<Family> {
        // Orphans come to us, even those that leave the process group.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Ok(Family { leader: command.spawn()? })
    }

    /// The memory that its largest process holds now.
    pub fn largest_bytes(&self) -> u64 {
        largest_bytes(self.leader.id()).unwrap_or(0)
    }
}

impl Drop for Family {
    /// Kills our children until there are none; each death hands us that child's own.
    fn drop(&mut self) {
        let _ = (killpg(Pid::from_raw(self.leader.id() as i32), Signal::SIGKILL), self.leader.kill());
        let give_up = Instant::now() + Duration::from_secs(5);
        while Instant::now() < give_up {
            match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
                Err(nix::Error::ECHILD) => return,
                Ok(WaitStatus::StillAlive) => {
                    for child in children() {
                        let _ = (killpg(child, Signal::SIGKILL), kill(child, Signal::SIGKILL));
                    }
                    std::thread::sleep(Duration::from_millis(1));
                }
                _ => {}
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> impl Iterator<Item = Pid> {
    let everyone = procfs::process::all_processes().into_iter().flatten().flatten();
    let ours = everyone
        .filter_map(|process| process.stat().ok())
        .filter(|stat| stat.ppid as u32 == std::process::id());
    ours.map(|stat| Pid::from_raw(stat.pid))
}

#[cfg(not(target_os = "linux"))]
fn children() -> impl Iterator<Item = Pid> {
    std::iter::empty()
}

#[cfg(target_os = "linux")]
fn largest_bytes(pid: u32) -> Option<u64> {
    let process = procfs::process::Process::new(pid as i32).ok()?;
    let children = process.task_main_thread().and_then(|task| task.children()).unwrap_or_default();
    children
        .into_iter()
        .filter_map(largest_bytes)
        .chain([process.statm().ok()?.resident * procfs::page_size()])
        .max()
}

/// Of the process group that `pid` leads.
#[cfg(not(target_os = "linux"))]
fn largest_bytes(pid: u32) -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let group_of = |id: u32| nix::unistd::getpgid(Some(Pid::from_raw(id as i32)));
    // The id 0 would stand for this process.
    let is_member = |id: u32| id != 0 && group_of(id) == Ok(Pid::from_raw(pid as i32));
    system.processes().values().filter(|one| is_member(one.pid().as_u32())).map(|one| one.memory()).max()
}
