//! A judge's input in, its answers out.
//!
//! Each block of input is read, scanned and answered, on any thread. An `OrderedWriter` then takes the
//! blocks in input order, and alone writes and reports, so nothing that comes out depends on the threads.

mod answer;
mod forecast;
mod options;
mod pipeline;
mod problem;
mod report;
mod rooms;
mod watch;
mod workers;
mod writer;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::thread;

pub use options::Options;
pub use problem::{Problem, UnknownProblem};
pub use report::{Cause, Report, SolveError, Stats, Warning};
pub use watch::{check_unchanged, solve_watched};
use writer::OrderedWriter;

use crate::input::{Framer, Passed, Slicer, Stored, needs_no_decoding};
use crate::kernel::format::Answers;
use crate::kernel::simd::cpu::Cpu;
use crate::tier::Tier;

/// Reading and writing each happen one block at a time, so more threads than this only queue.
const USEFUL_THREADS: usize = 4;

/// Reads the cases of `problem` from `input`, and writes one answer line for each to `output`.
///
/// The input may be interactive. Answers are flushed before each read, and nothing is read after
/// the last case, so text that follows it gets a warning only if it has already arrived. Only after
/// a title with a number in it does the run wait for what follows. Neither side needs a buffer.
///
/// ```
/// use gridhop::{Options, Problem};
///
/// let mut output = Vec::new();
/// let report = gridhop::solve(Problem::Torus, &b"1\n3 3 0 0 2 2\n"[..], &mut output, &Options::new())?;
/// assert_eq!(output, b"#1 2\n");
/// assert!(report.warnings.is_empty());
///
/// let error = gridhop::solve(Problem::Torus, &b"1\n0 3"[..], &mut output, &Options::new()).unwrap_err();
/// assert_eq!(error.to_string(), "2:1: case 1: a side must be at least 1");
/// # Ok::<(), gridhop::SolveError>(())
/// ```
///
/// # Errors
/// The earliest fault in the input, after the answers before it have been written; or a failed
/// read or write.
pub fn solve(
    problem: Problem,
    input: impl Read,
    output: impl Write,
    options: &Options,
) -> Result<Report, SolveError> {
    let mut writer = OrderedWriter::new(problem, output, options, false)?;
    let outcome = writer.open(|| Framer::open(input)).and_then(|framer| pipeline::alone(framer, &mut writer));
    writer.close(outcome)
}

/// As [`solve`], for an open file, from its current offset.
///
/// A regular file is checked to its end, and a large one is spread over the cores. Anything else,
/// such as a pipe or a terminal, is treated as [`solve`] treats it.
///
/// ```
/// use gridhop::{Options, Problem};
///
/// let file = std::fs::File::open("tests/samples/knight.txt")?;
/// let mut output = Vec::new();
/// gridhop::solve_file(Problem::Knight, &file, &mut output, &Options::new())?;
/// assert_eq!(output, b"5\n28\n0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`solve`]. A file that changes during the run is a failed read.
pub fn solve_file(
    problem: Problem,
    mut file: &File,
    output: impl Write,
    options: &Options,
) -> Result<Report, SolveError> {
    let regular = file.metadata().ok().filter(|metadata| metadata.is_file());
    let Some((metadata, start)) = regular.and_then(|about| Some((about, file.stream_position().ok()?)))
    else {
        return solve(problem, file, output, options);
    };
    let unread = metadata.len().saturating_sub(start);
    let solve =
        |output: &mut dyn Write| solve_stored(problem, Stored::File { file, start }, unread, output, options);
    let outcome = solve_watched(|| check_unchanged(file, &metadata), output, solve);
    // Whoever shares the descriptor finds it after what was read.
    let taken = outcome.as_ref().unwrap_or_else(|error| &error.report).stats.bytes;
    let _ = file.seek(SeekFrom::Start(start + taken));
    outcome
}

/// As [`solve_file`], for an input that is in memory. UTF-8 is scanned where it lies, with no copy.
///
/// ```
/// use gridhop::{Options, Problem};
///
/// let mut output = Vec::new();
/// gridhop::solve_bytes(Problem::Torus, b"1\n3 3 0 0 2 2\n", &mut output, &Options::new())?;
/// assert_eq!(output, b"#1 2\n");
/// # Ok::<(), gridhop::SolveError>(())
/// ```
///
/// # Errors
/// As [`solve`].
pub fn solve_bytes(
    problem: Problem,
    input: &[u8],
    output: impl Write,
    options: &Options,
) -> Result<Report, SolveError> {
    solve_passing(problem, input, output, options, &|_| ())
}

/// As [`solve_bytes`], and it tells `passed` what has been read.
pub fn solve_passing(
    problem: Problem,
    bytes: &[u8],
    output: impl Write,
    options: &Options,
    passed: Passed,
) -> Result<Report, SolveError> {
    solve_stored(problem, Stored::Bytes { bytes, passed }, bytes.len() as u64, output, options)
}

/// Solves a `stored` input of about so many `bytes`.
fn solve_stored(
    problem: Problem,
    stored: Stored,
    bytes: u64,
    output: impl Write,
    options: &Options,
) -> Result<Report, SolveError> {
    let threads = threads(problem, options, bytes);
    let mut first = [0; 2];
    if stored.read_at(&mut first, 0).is_ok() && !needs_no_decoding(&first) {
        return solve_to_end(problem, stored.slicer(0..u64::MAX), output, options, threads);
    }
    let mut writer = OrderedWriter::new(problem, output, options, true)?;
    let outcome = writer.open(|| Slicer::open(stored)).and_then(|mut slicer| {
        if problem == Problem::Room && threads > 1 {
            slicer.at = rooms::answer_foreseen(stored, slicer.at..bytes, &mut writer, options, threads)?;
        }
        let threads = if writer.progress.is_complete() { 1 } else { threads };
        pipeline::together(slicer, &mut writer, (problem, options), threads)
    });
    writer.close(outcome)
}

/// The threads that take blocks from a stored input of so many `bytes`.
fn threads(problem: Problem, options: &Options, bytes: u64) -> usize {
    match options.threads {
        Some(threads) => threads.get(),
        None if bytes >= problem.bytes_worth_threads(options) => {
            thread::available_parallelism().map_or(1, NonZeroUsize::get).min(USEFUL_THREADS)
        }
        None => 1,
    }
}

/// Solves a stream that never blocks, to its end, with `threads` threads taking its blocks.
pub fn solve_to_end(
    problem: Problem,
    input: impl Read + Send,
    output: impl Write,
    options: &Options,
    threads: usize,
) -> Result<Report, SolveError> {
    let mut writer = OrderedWriter::new(problem, output, options, true)?;
    let opened = writer.open(|| Framer::open(input));
    let outcome =
        opened.and_then(|framer| pipeline::together(framer, &mut writer, (problem, options), threads));
    writer.close(outcome)
}

/// The solve phase alone, in pieces of a block's size: the answers to an input of valid `numbers`.
pub fn solve_numbers(problem: Problem, options: &Options, numbers: &[u32], output: &mut Vec<u8>) {
    const PIECE: usize = 1 << 14;
    let cpu = options.tier.and_then(Tier::cpu).unwrap_or_else(Cpu::best);
    let mut cases = problem.cases(options, cpu);
    let mut answers = Answers::default();
    let mut rest = numbers;
    while let Ok(used @ 1..) = answers.feed(&mut *cases, &rest[..rest.len().min(PIECE)]) {
        output.extend_from_slice(answers.printer.take());
        rest = &rest[used..];
    }
}
