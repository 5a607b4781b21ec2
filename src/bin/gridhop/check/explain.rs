//! A failure in words: its cause first, and then the evidence.

use std::fmt::Write;
use std::io::Read;

use super::checker::{self, Rejection};
use super::compare::{Difference, Leniency};
use super::sanitizers;
use super::test::Test;
use super::tester::{Comparison, Outcome, Tester, Verdict};
use crate::failure::tame;
use crate::process::{Ending, Limits, Stack, Trouble, Usage, stack_after};

const SHOWN_INPUT_LINES: usize = 40;
/// At each end of standard error.
const SHOWN_ERROR_LINES: usize = 5;
const SHOWN_BYTES: usize = 1 << 20;
const SHOWN_CHARACTERS: usize = 100;
/// A crash is run again with this stack, to see whether it was for want of one.
const AMPLE_STACK_BYTES: u64 = 512 << 20;
/// More than most judges allow.
const HUGE_STATIC_BYTES: u64 = 1_000_000_000;
/// More than statements allow.
const LOOSE_TOLERANCE: f64 = 0.01;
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

impl Tester<'_> {
    pub fn explain(&self, test: &Test, outcome: &Outcome) -> Result<Explanation, Trouble> {
        let errors = String::from_utf8_lossy(&outcome.run.errors);
        let report =
            self.program.has_checks.then(|| sanitizers::report(&errors, &self.program.sources)).flatten();
        let (mut text, excess) = match outcome.verdict {
            Verdict::WrongAnswer => (self.wrong_answer(test, outcome)?, None),
            Verdict::TimeLimit => {
                let remark =
                    self.program.has_checks.then_some("The checks of --debug can make it far slower.\n");
                (time_taken(outcome.run.usage, self.limits) + remark.unwrap_or(""), Some("too slow"))
            }
            Verdict::MemoryLimit => (memory_taken(outcome.run.usage, self.limits), Some("too large")),
            _ if report.is_some() => (String::new(), None),
            _ => match self.blame_static_memory(outcome) {
                Some(cause) => (cause, Some("too large")),
                None => {
                    let cause = self.blame_stack(test, outcome, &errors)?;
                    (cause.clone().unwrap_or_default(), cause.map(|_| "too deep"))
                }
            },
        };
        let had_its_chance = !matches!(excess, Some("too large" | "too deep")) && report.is_none();
        if !outcome.run.read_input && had_its_chance && test.input.metadata()?.len() > 0 {
            text += "It never read standard input. A judge gives the input there, and in no file such as input.txt.\n";
        }
        if outcome.run.ending == Ending::Exited(0)
            && outcome.verdict == Verdict::WrongAnswer
            && outcome.run.output.is_empty()
        {
            text += "It printed nothing. A judge reads standard output, and no file such as output.txt.\n";
        }
        text += &report.unwrap_or_else(|| both_ends(&errors));
        if outcome.verdict == Verdict::WrongAnswer {
            text += &start_of_input(test)?;
        }
        Ok(Explanation { text, excess })
    }

    fn wrong_answer(&self, test: &Test, outcome: &Outcome) -> Result<String, Trouble> {
        let mut text = String::from_iter(outcome.difference.iter().map(|one| wrong_line(test, one)));
        match (self.comparison, &outcome.rejection) {
            (Comparison::Checker(checker), Some(Rejection { fault, reason })) => {
                text += &excerpt(&format!("The checker finds {fault}"), reason, SHOWN_ERROR_LINES);
                for (title, output) in [("Expected", &test.expected), ("Actual", &outcome.run.output)] {
                    let start = String::from_utf8_lossy(&output[..output.len().min(SHOWN_BYTES)]);
                    text += &excerpt(title, &start, SHOWN_ERROR_LINES);
                }
                if !test.expected.is_empty()
                    && !matches!(checker::ask(checker, test, &test.expected), Ok(None))
                {
                    text += "The checker does not pass the expected output either, so the fault may be its own.\n";
                }
            }
            (Comparison::Tokens(leniency), _) => {
                let caseless = Leniency { ignores_case: true, ..leniency };
                if caseless.first_difference(&test.expected, &outcome.run.output).is_none() {
                    text += "Only the case of letters differs, which --ignore-case allows.\n";
                }
                let loose = Leniency { tolerance: Some(LOOSE_TOLERANCE), ..leniency };
                if loose.first_difference(&test.expected, &outcome.run.output).is_none() {
                    text += "Only floats differ, and by little. If the statement allows an error, give it as --tolerance.\n";
                }
            }
            _ => {}
        }
        Ok(text)
    }

    /// A program whose arrays cannot be mapped, or filled, dies before it reads.
    fn blame_static_memory(&self, outcome: &Outcome) -> Option<String> {
        let has_died = matches!(outcome.verdict, Verdict::Crash { .. }) && !outcome.run.read_input;
        let bytes = self.program.static_bytes().filter(|&bytes| has_died && bytes >= HUGE_STATIC_BYTES)?;
        Some(format!(
            "The likely cause is its {} of static memory: a global array is too large.\n",
            megabytes(bytes)
        ))
    }

    /// Says so, if `outcome` is a crash that a larger stack changes, or may change.
    fn blame_stack(&self, test: &Test, outcome: &Outcome, errors: &str) -> Result<Option<String>, Trouble> {
        const CAUSES: &str = "deep recursion, or a large local array";
        if OVERFLOW_MESSAGES.iter().any(|message| errors.to_lowercase().contains(message)) {
            return Ok(Some("It reports that its stack overflowed: its recursion is too deep.\n".to_owned()));
        }
        let stack = match (stack_after(outcome.run.ending), outcome.run.usage.stack_bytes) {
            (Stack::Overflowed, _) => return Ok(Some(format!("Its stack overflowed: {CAUSES}.\n"))),
            (Stack::Suspect, Some(stack)) => stack,
            _ => return Ok(None),
        };
        let blame = format!("The likely cause is its stack of {}: {CAUSES}.\n", stack_size(stack));
        if self.limits.stack_bytes >= Some(AMPLE_STACK_BYTES) {
            return Ok((outcome.run.usage.peak_bytes >= Some(stack / 2)).then_some(blame));
        }
        let limits = Limits { stack_bytes: Some(AMPLE_STACK_BYTES), ..self.limits };
        let again = Tester { limits, ..*self }.check(test)?;
        let [before, after] = [outcome, &again].map(|outcome| outcome.run.usage.peak_bytes.unwrap_or(0));
        let had = again.run.usage.stack_bytes.unwrap_or(AMPLE_STACK_BYTES);
        let is_same = again.verdict == outcome.verdict;
        if had > stack && is_same && after < before + (had - stack) / 64 {
            return Ok(None);
        }
        let retry = match is_same && had < AMPLE_STACK_BYTES {
            true => format!("It also crashed with {}, the most that this system allows.\n", stack_size(had)),
            false => String::new(),
        };
        let remedy =
            self.limits.stack_bytes.is_none().then_some("--judge or --stack-limit gives it another.\n");
        Ok(Some(blame + &retry + remedy.unwrap_or("")))
    }
}

fn wrong_line(test: &Test, Difference { line, expected, actual }: &Difference) -> String {
    let [expected, actual] = [expected, actual].map(|tokens| match tokens.is_empty() {
        true => "(nothing)".to_owned(),
        false => tame(&String::from_utf8_lossy(tokens), SHOWN_CHARACTERS),
    });
    format!(
        "{} {line}:\n  expected: {expected}\n  actual:   {actual}\n",
        if test.has_cases { "Case" } else { "Line" }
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

pub fn both_ends(errors: &str) -> String {
    let mut lines = lines(errors);
    if lines.len() > 2 * SHOWN_ERROR_LINES {
        lines.splice(SHOWN_ERROR_LINES..lines.len() - SHOWN_ERROR_LINES, ["..."]);
    }
    if lines.is_empty() { String::new() } else { indented("Its standard error", &lines, SHOWN_CHARACTERS) }
}

pub fn start_of_input(test: &Test) -> Result<String, Trouble> {
    let mut start = Vec::new();
    test.rewound()?.take(SHOWN_BYTES as u64).read_to_end(&mut start)?;
    Ok(excerpt("Input", &String::from_utf8_lossy(&start), SHOWN_INPUT_LINES))
}

fn excerpt(title: &str, text: &str, most_lines: usize) -> String {
    let lines = lines(text);
    match lines.len() > most_lines {
        true => indented(
            &format!("{title} (the first {most_lines} lines)"),
            &lines[..most_lines],
            SHOWN_CHARACTERS,
        ),
        false => indented(title, &lines, SHOWN_CHARACTERS),
    }
}

pub fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect()
}

pub fn indented(title: &str, lines: &[&str], width: usize) -> String {
    lines.iter().fold(format!("{title}:\n"), |mut text, line| {
        let _ = writeln!(text, "  {}", tame(&line.replace('\t', "    "), width));
        text
    })
}
