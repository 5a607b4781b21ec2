//! Runs a program on Windows, in a Job Object.
//!
//! The job holds every process that the program starts. It kills them when its handle closes, which
//! also happens however this process ends.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Seek};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_VM_READ,
    WaitForSingleObject,
};

use super::capture::Capture;
use super::interrupt::{self, Shield, not_interrupted};
use super::program::Program;
use super::run::{Ending, Limits, Run, Stack, TICK_MILLISECONDS, Trouble, Usage, explained};

/// Windows fixes a program's stack when it is linked.
pub const CAN_LIMIT_STACK: bool = false;

const STACK_OVERFLOW: u32 = 0xc000_00fd;
const EXCEPTIONS: [(u32, &str); 9] = [
    (0xc000_0005, "access violation"),
    (0xc000_0017, "out of memory"),
    (0xc000_001d, "illegal instruction"),
    (0xc000_0094, "division by zero"),
    (0xc000_0095, "integer overflow"),
    (STACK_OVERFLOW, "stack overflow"),
    (0xc000_0135, "a DLL is missing"),
    (0xc000_0374, "heap corruption"),
    (0xc000_0409, "abort"),
];

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library keeps no handle to a child's thread, which `ResumeThread` would need.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub fn crash_name(code: i32) -> String {
    let known = EXCEPTIONS.iter().find(|(own, _)| *own == code as u32);
    known.map_or_else(|| format!("0x{code:08X}"), |(_, name)| (*name).to_owned())
}

pub fn stack_after(ending: Ending) -> Stack {
    if ending == Ending::Crashed(STACK_OVERFLOW as i32) { Stack::Overflowed } else { Stack::Innocent }
}

pub fn ending_of(status: ExitStatus) -> Ending {
    let code = status.code().unwrap_or(1);
    // The top four bits mark an exception. `exit(-1)` has them all set.
    if code as u32 >> 28 == 0xc { Ending::Crashed(code) } else { Ending::Exited(code) }
}

/// The linker has set the stack.
pub fn attach(_: &mut Command, _stack_bytes: Option<u64>) -> io::Result<()> {
    Ok(())
}

/// No other process is needed here.
pub fn supervise_if_asked() -> Option<ExitCode> {
    None
}

pub struct Runner(());

impl Runner {
    pub fn new() -> Result<Self, Trouble> {
        // SAFETY: it only sets a flag. Children inherit it, and then crash without a dialog box.
        unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        interrupt::listen(None)?;
        Ok(Runner(()))
    }

    pub fn run(&self, program: &Program, mut input: &File, limits: Limits) -> Result<Run, Trouble> {
        let _shield = Shield::raise();
        input.rewind()?;
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::from)?;
        // Suspended, so that it starts nothing before it is in the job. In a group of its own, so
        // that Ctrl-C does not look like its crash.
        let mut child = program
            .launcher()
            .stdin(input.try_clone()?)
            .stdout(limits.output.map_or(Stdio::null(), |_| Stdio::piped()))
            .stderr(Stdio::piped())
            .creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP)
            .spawn()
            .map_err(|error| Trouble::not_started(program, explained(&error)))?;
        job.assign_process(child.as_raw_handle() as isize)
            .map_err(io::Error::from)
            .inspect_err(|_| drop(child.kill()))?;

        let mut streams = Capture::both(limits);
        streams[0].pipe = child.stdout.take().map(|pipe| OwnedHandle::from(pipe).into());
        streams[1].pipe = child.stderr.take().map(|pipe| OwnedHandle::from(pipe).into());
        let flooded = AtomicBool::new(false);
        let (ending, usage) = thread::scope(|scope| {
            for stream in &mut streams {
                scope.spawn(|| {
                    while stream.pipe.is_some() {
                        stream.read();
                    }
                    flooded.fetch_or(stream.flooded(), Relaxed);
                });
            }
            // Closing the job ends its processes, and so their pipes.
            watch(job, &mut child, limits, &flooded)
        })?;
        child.wait()?;
        not_interrupted()?;
        let ending = if flooded.into_inner() { Ending::Flooded } else { ending };
        let [output, errors] = streams.map(|stream| stream.kept);
        Ok(Run { ending, usage, output, errors, read_input: input.stream_position()? > 0 })
    }
}

fn watch(job: Job, child: &mut Child, limits: Limits, flooded: &AtomicBool) -> io::Result<(Ending, Usage)> {
    let started = Instant::now();
    // SAFETY: the handle lives as long as `child`.
    if unsafe { NtResumeProcess(child.as_raw_handle()) } < 0 {
        return Err(io::Error::other("Windows would not let it run"));
    }
    let mut usage = Usage::default();
    loop {
        // SAFETY: the handle lives as long as `child`.
        unsafe { WaitForSingleObject(child.as_raw_handle(), TICK_MILLISECONDS.into()) };
        let status = child.try_wait()?;
        usage.time = started.elapsed();
        usage.cpu = cpu_time(&job);
        usage.peak_bytes = usage.peak_bytes.max(peak_bytes(child)).max(largest_member(&job));
        match status {
            Some(status) => return Ok((ending_of(status), usage)),
            None if usage.time >= limits.time
                || limits.cpu.is_some_and(|limit| usage.cpu > Some(limit))
                || limits.memory_bytes.is_some_and(|limit| usage.peak_bytes > Some(limit))
                || flooded.load(Relaxed)
                || not_interrupted().is_err() =>
            {
                return Ok((Ending::Stopped, usage));
            }
            None => {}
        }
    }
}

/// Every process has page faults, so where the job shows none, it keeps no accounts.
fn cpu_time(job: &Job) -> Option<Duration> {
    let accounts = job.query_basic_and_io_accounting_info().ok()?;
    (accounts.total_page_fault_count > 0).then_some(accounts.total_user_time + accounts.total_kernel_time)
}

fn peak_bytes(process: &impl AsRawHandle) -> Option<u64> {
    let counters = get_process_memory_info(process.as_raw_handle() as isize).ok()?;
    Some(counters.peak_working_set_size as u64).filter(|&bytes| bytes > 0)
}

fn largest_member(job: &Job) -> Option<u64> {
    let peak = |id: usize| {
        // SAFETY: it takes any number, and gives null or a handle that is ours to close.
        let handle = unsafe { OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, 0, id as u32) };
        // SAFETY: the handle is open, and has no other owner.
        peak_bytes(&(!handle.is_null()).then(|| unsafe { OwnedHandle::from_raw_handle(handle) })?)
    };
    job.query_process_id_list().ok()?.into_iter().filter_map(peak).max()
}
