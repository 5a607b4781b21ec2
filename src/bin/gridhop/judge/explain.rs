//! A failure in words: its cause first, and then the evidence.

use std::fmt::Write;
use std::io::Read;

use super::compare::Difference;
use super::exam::Exam;
use super::run::{Ending, Limits, Stack, Trouble, Usage};
use super::system::stack_after;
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
        let errors = String::from_utf8_lossy(&trial.run.errors);
        let (mut text, excess) = match trial.verdict {
            Verdict::WrongAnswer => {
                (trial.difference.iter().map(|one| wrong_line(exam, one)).collect(), None)
            }
            Verdict::TimeLimit => (time_taken(trial.run.usage, self.limits), Some("too slow")),
            Verdict::MemoryLimit => (memory_taken(trial.run.usage, self.limits), Some("too large")),
            _ => {
                let cause = self.blame_stack(exam, trial, &errors)?;
                (cause.clone().unwrap_or_default(), cause.map(|_| "too deep"))
            }
        };
        let had_its_chance = trial.verdict != Verdict::MemoryLimit && excess != Some("too deep");
        if !trial.run.read_input && had_its_chance && exam.input.metadata()?.len() > 0 {
            text += "It never read standard input. A judge gives the input there, and in no file such as input.txt.\n";
        }
        if trial.run.ending == Ending::Exited(0)
            && trial.verdict == Verdict::WrongAnswer
            && trial.run.output.is_empty()
        {
            text += "It printed nothing. A judge reads standard output, and no file such as output.txt.\n";
        }
        text += &both_ends(&errors);
        if trial.verdict == Verdict::WrongAnswer {
            text += &start_of_input(exam)?;
        }
        Ok(Explanation { text, excess })
    }

    /// Says so, if `trial` is a crash that a larger stack changes, or may change.
    fn blame_stack(&self, exam: &Exam, trial: &Trial, errors: &str) -> Result<Option<String>, Trouble> {
        const CAUSES: &str = "deep recursion, or a large local array";
        if OVERFLOW_MESSAGES.iter().any(|message| errors.to_lowercase().contains(message)) {
            return Ok(Some("It reports that its stack overflowed: its recursion is too deep.\n".to_owned()));
        }
        let stack = match (stack_after(trial.run.ending), trial.run.usage.stack_bytes) {
            (Stack::Overflowed, _) => return Ok(Some(format!("Its stack overflowed: {CAUSES}.\n"))),
            (Stack::Suspect, Some(stack)) => stack,
            _ => return Ok(None),
        };
        let limits = Limits { stack_bytes: Some(AMPLE_STACK_BYTES), ..self.limits };
        let again = Examinee { limits, ..*self }.sit(exam)?;
        let [before, after] = [trial, &again].map(|trial| trial.run.usage.peak_bytes.unwrap_or(0));
        let had = again.run.usage.stack_bytes.unwrap_or(AMPLE_STACK_BYTES);
        let is_same = again.verdict == trial.verdict;
        if had > stack && is_same && after < before + (had - stack) / 64 {
            return Ok(None);
        }
        let retry = match is_same && had < AMPLE_STACK_BYTES {
            true => format!("It also crashed with {}, the most that this system allows.\n", stack_size(had)),
            false => String::new(),
        };
        Ok(Some(format!("The likely cause is its stack of {}: {CAUSES}.\n{retry}", stack_size(stack))))
    }
}

fn wrong_line(exam: &Exam, Difference { line, expected, actual }: &Difference) -> String {
    let [expected, actual] = [expected, actual].map(|tokens| match tokens.is_empty() {
        true => "(nothing)".to_owned(),
        false => tame(&String::from_utf8_lossy(tokens), SHOWN_CHARACTERS),
    });
    format!(
        "{} {line}:\n  expected: {expected}\n  actual:   {actual}\n",
        if exam.has_cases { "Case" } else { "Line" }
    )
}

fn time_taken(Usage { time, cpu, .. }: Usage, limits: Limits) -> String {
    let reason = match limits.cpu.filter(|&limit| cpu > Some(limit)) {
        Some(limit) => {
            format!("the limit allows {} s of CPU time, which --cpu-limit changes", limit.as_secs_f64())
        }
        None if cpu.is_some_and(|cpu| cpu < time / 2) => {
            "it mostly waited, or the machine is busy".to_owned()
        }
        None => format!("--time-limit allows {} s", limits.time.as_secs_f64()),
    };
    let cpu = cpu.map_or("an unknown".to_owned(), |cpu| format!("{:.2} s of", cpu.as_secs_f64()));
    format!("It took {:.2} s of wall time and {cpu} CPU time: {reason}.\n", time.as_secs_f64())
}

fn memory_taken(usage: Usage, limits: Limits) -> String {
    let [peak, limit] = [usage.peak_bytes, limits.memory_bytes].map(|bytes| megabytes(bytes.unwrap_or(0)));
    format!(
        "Its memory reached {}{peak}, and the limit is {limit}.\n",
        if peak == limit { "just over " } else { "" }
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
