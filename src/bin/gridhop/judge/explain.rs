//! A failure in words: its cause first, and then the evidence.

use std::fmt::Write;
use std::io::Read;
use std::time::Duration;

use signal_hook::consts::{SIGBUS, SIGSEGV};

use super::exam::Exam;
use super::runner::Trouble;
use super::supervisor::{Limits, Usage};
use super::trial::{Examinee, Trial, Verdict};
use crate::failure::tame;

const SHOWN_INPUT_LINES: usize = 40;
/// At each end of standard error.
const SHOWN_ERROR_LINES: usize = 5;
const SHOWN_CHARACTERS: usize = 100;
/// A crash is run again with this stack, to see whether it was for want of one.
const AMPLE_STACK_BYTES: u64 = 512 << 20;
/// How Java, Python, Rust, JavaScript, and Go or C# say so themselves.
const OVERFLOW_MESSAGES: [&str; 5] =
    ["stackoverflowerror", "recursionerror", "overflowed its stack", "maximum call stack", "stack overflow"];

pub struct Explanation {
    pub text: String,
    /// "too slow", "too deep" or "too large", if it ran out of something.
    pub excess: Option<&'static str>,
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

/// As judges and shells give it.
pub fn stack_size(bytes: u64) -> String {
    format!("{} MB (ulimit -s {})", (bytes as f64 / 1024.0 / 102.4).round() / 10.0, bytes >> 10)
}

impl Examinee<'_> {
    pub fn explain(&self, exam: &Exam, trial: &Trial) -> Result<Explanation, Trouble> {
        let usage = trial.run.usage;
        let errors = String::from_utf8_lossy(&trial.run.errors);
        let (mut text, excess) = match trial.verdict {
            Verdict::WrongAnswer => (wrong_case(exam, trial), None),
            Verdict::TimeLimit => (time_taken(usage, self.limits), Some("too slow")),
            Verdict::MemoryLimit => {
                let [peak, limit] = [usage.peak_bytes, self.limits.memory_bytes.unwrap_or(0)].map(megabytes);
                (format!("Its memory reached {peak}, and the limit is {limit}.\n"), Some("too large"))
            }
            _ if OVERFLOW_MESSAGES.iter().any(|message| errors.to_lowercase().contains(message)) => (
                "It reports that its stack overflowed: its recursion is too deep.\n".to_owned(),
                Some("too deep"),
            ),
            _ => match self.overflowed_stack(exam, trial)?.map(stack_size) {
                Some(size) => (
                    format!(
                        "The likely cause is its stack of {size}: deep recursion, or a large local array.\n"
                    ),
                    Some("too deep"),
                ),
                None => (String::new(), None),
            },
        };
        if !trial.run.read_input {
            text += "It never read standard input. A judge gives the input there, and in no file such as input.txt.\n";
        }
        text += &both_ends(&errors);
        if trial.verdict == Verdict::WrongAnswer {
            text += &start_of_input(exam)?;
        }
        Ok(Explanation { text, excess })
    }

    /// The size of the stack, if `trial` is a crash that a larger one changes, or may change.
    fn overflowed_stack(&self, exam: &Exam, trial: &Trial) -> Result<Option<u64>, Trouble> {
        // A shell passes a signal on as an exit status.
        let is_fault = |signal| [SIGSEGV, SIGBUS].contains(&signal);
        let stack = match (trial.verdict, trial.run.usage.stack_bytes) {
            (Verdict::Crash { signal }, Some(stack)) if is_fault(signal) => stack,
            (Verdict::Exit { status }, Some(stack)) if is_fault(status - 128) => stack,
            _ => return Ok(None),
        };
        let limits = Limits { stack_bytes: Some(AMPLE_STACK_BYTES), ..self.limits };
        let again = Examinee { limits, ..*self }.sit(exam)?;
        let is_innocent = again.run.usage.stack_bytes > Some(stack)
            && again.verdict == trial.verdict
            && again.run.usage.peak_bytes < trial.run.usage.peak_bytes + AMPLE_STACK_BYTES / 64;
        Ok((!is_innocent).then_some(stack))
    }
}

fn wrong_case(exam: &Exam, trial: &Trial) -> String {
    let Some((case, expected, actual)) = trial.first_wrong_case(exam) else { return String::new() };
    let actual = if actual.is_empty() { "(nothing)".into() } else { String::from_utf8_lossy(&actual) };
    format!("Case {case}:\n  expected: {expected}\n  actual:   {}\n", tame(&actual, SHOWN_CHARACTERS))
}

fn time_taken(Usage { time, cpu, .. }: Usage, limits: Limits) -> String {
    let reason = match limits.cpu_seconds.filter(|&limit| cpu > Duration::from_secs(limit)) {
        Some(limit) => format!("the judge allows {limit} s of CPU time"),
        None if cpu < time / 2 => "it mostly waited, or the machine is busy".to_owned(),
        None => format!("--time-limit allows {} s", limits.time.as_secs_f64()),
    };
    format!(
        "It took {:.2} s of wall time and {:.2} s of CPU time: {reason}.\n",
        time.as_secs_f64(),
        cpu.as_secs_f64()
    )
}

fn both_ends(errors: &str) -> String {
    let mut lines = lines(errors);
    if lines.len() > 2 * SHOWN_ERROR_LINES {
        lines.splice(SHOWN_ERROR_LINES..lines.len() - SHOWN_ERROR_LINES, ["..."]);
    }
    if lines.is_empty() { String::new() } else { indented("Its standard error", &lines) }
}

fn start_of_input(exam: &Exam) -> Result<String, Trouble> {
    let mut start = Vec::new();
    exam.rewound()?.take(1 << 20).read_to_end(&mut start)?;
    let start = String::from_utf8_lossy(&start);
    let lines = lines(&start);
    Ok(match lines.len() > SHOWN_INPUT_LINES {
        true => {
            indented(&format!("Input (the first {SHOWN_INPUT_LINES} lines)"), &lines[..SHOWN_INPUT_LINES])
        }
        false => indented("Input", &lines),
    })
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

fn indented(title: &str, lines: &[&str]) -> String {
    lines.iter().fold(format!("{title}:\n"), |mut text, line| {
        let _ = writeln!(text, "  {}", tame(&line.replace('\t', "    "), SHOWN_CHARACTERS));
        text
    })
}
