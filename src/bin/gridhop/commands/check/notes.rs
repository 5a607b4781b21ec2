//! Where a run that passes here may not pass on the judge.

use std::collections::BTreeMap;

use crate::check::{Comparison, Layout, Outcome, Test, Tester, megabytes, stack_size};
use crate::commands::judging::Judging;
use crate::failure::warn;
use crate::sites::{Fact, Judge};

pub const UNKNOWN_HEAP: &str = "Note: the memory is not checked. A JVM's follows the limit on its heap, \
                                which is not set here as a judge is known to set it.\n";

/// One of each kind, from the first run that has called for it.
#[derive(Default)]
pub struct Notes(BTreeMap<&'static str, String>);

impl Notes {
    /// `outcome` is right.
    pub fn take(&mut self, tester: Tester, name: &str, test: &Test, outcome: &Outcome) {
        let (limits, usage) = (tester.limits, outcome.run.usage);
        let mut note = |kind, text: String| _ = self.0.entry(kind).or_insert(text);
        let is_known_within =
            |limit| usage.peak_bytes.or(usage.peak_below).is_some_and(|bytes| bytes <= limit);
        let unchecked = [
            ("CPU time", limits.cpu.is_some() && usage.cpu.is_none()),
            ("memory", limits.memory_bytes.is_some_and(|limit| !is_known_within(limit))),
        ];
        for (figure, _) in unchecked.into_iter().filter(|&(_, is_unchecked)| is_unchecked) {
            note(
                figure,
                format!("this system left the {figure} of a run unknown, so that limit was not checked."),
            );
        }
        if let Some(had) = usage.stack_bytes.filter(|&had| Some(had) < limits.stack_bytes) {
            note("stack", format!("this system allows a stack of only {}.", stack_size(had)));
        }
        if let Comparison::Tokens(_) = tester.comparison {
            let (kind, fault) = match Layout::of(&test.expected, &outcome.run.output) {
                Layout::Same => return,
                Layout::OtherLines => ("lines", "stand on the wrong lines"),
                Layout::OtherSpacing => ("spacing", "have another spacing"),
            };
            note(kind, format!("on {name} the right tokens {fault}, so a strict judge may differ."));
        }
    }

    pub fn text(&self) -> String {
        self.0.values().map(|note| format!("Note: {note}\n")).collect()
    }
}

pub fn conditions(judge: &Judge, judging: &Judging, Tester { program, limits, .. }: Tester) -> String {
    let (allowance, judges_stack) = (judge.allowance(program.runtime), judge.stack_bytes(program.runtime));
    let title = judge.title_for(judging.profile.map(|profile| profile.problem));
    let stack = limits.stack_bytes.map_or(String::new(), stack_size);
    if judging.subject.debug {
        return format!("{title}: with --debug its limits do not apply. The stack is {stack}.\n");
    }
    // A limit is as sure as the judge's, unless the user has set another.
    let shown = |limit: Option<u64>, own: Fact<u64>, unit: u64, show: fn(u64) -> String| match limit {
        _ if limit == own.value().map(|value| value * unit) => own.words(|value| show(value * unit)),
        Some(limit) => show(limit),
        None => "unknown".to_owned(),
    };
    let stack = match judges_stack.value() {
        _ if judging.subject.stack_limit.is_some() => stack,
        None => format!("unknown, so a large one is allowed: {stack}"),
        Some(Judge::UNLIMITED) => format!("unlimited, and here {stack}"),
        Some(_) => judges_stack.words(stack_size),
    };
    let milliseconds = limits.cpu.map(|limit| limit.as_millis() as u64);
    format!(
        "{title}: CPU time {}, memory {}, stack {stack}. The speed of its CPU is unknown.\n",
        shown(milliseconds, allowance.cpu_seconds, 1000, |limit| format!("{} s", limit as f64 / 1e3)),
        shown(limits.memory_bytes, allowance.memory_bytes, 1, |bytes| megabytes(bytes).replace(".0 ", " ")),
    )
}

pub fn warn_of_static_memory(Tester { program, limits, .. }: Tester) {
    if let Some(limit) = limits.memory_bytes
        && let Some(bytes) = program.static_bytes().filter(|&bytes| bytes > limit)
    {
        warn(format_args!(
            "{} has {} of static memory, over the limit of {}; only what it touches counts here, but a judge may count it all",
            program.name,
            megabytes(bytes),
            megabytes(limit)
        ));
    }
}
