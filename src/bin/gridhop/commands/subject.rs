//! What `check`, `race` and `run` share: the program, and how it is built.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use crate::allocator;
use crate::build::{Builder, Words, words};
use crate::failure::{Failure, warn};
use crate::language::Language;
use crate::names;
use crate::process::{LARGE_STACK_BYTES, Program, Runner};
use crate::runtime::Runtime;
use crate::sites::Judge;

#[derive(clap::Args)]
pub struct Subject {
    /// Build a source file as this judge would, and give it that stack; `check` also applies the other limits
    #[arg(long, value_name = "NAME", value_parser = names::judges())]
    pub judge: Option<&'static Judge>,
    /// Build with sanitizers and checked containers, or Rust's overflow checks; the judge's limits do not apply
    #[arg(long)]
    pub debug: bool,
    /// More flags for the compiler, which CXX or RUSTC names; may be repeated
    #[arg(long, value_name = "FLAGS", value_parser = words, allow_hyphen_values = true)]
    pub flags: Vec<Words>,
    /// Look for a C++ program's headers in DIR too; may be repeated
    #[arg(short = 'I', value_name = "DIR", value_parser = names::folder)]
    pub folders: Vec<PathBuf>,
    /// The program's stack [default: the judge's; a large one if that is unknown; with no judge, the system's]
    #[arg(long, value_name = "MB", value_parser = stack_bytes)]
    pub stack_limit: Option<u64>,
    /// The program and its arguments. A .cpp, .c, .rs or .java file is built first, and a .py file is run
    #[arg(last = true, required = true, value_hint = clap::ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

impl Subject {
    pub fn runner(&self) -> Result<Runner, Failure> {
        // Exit 1 would blame the program.
        allocator::STATUS.store(2, Ordering::Relaxed);
        Ok(Runner::new()?)
    }

    pub fn builder<'a>(&'a self, runner: &'a Runner) -> Builder<'a> {
        Builder {
            runner,
            judge: self.judge,
            flags: &self.flags,
            flags_language: Language::of_source(self.command[0].as_ref()),
            folders: &self.folders,
            stack_bytes: self.stack_bytes(),
            has_checks: self.debug,
            has_symbols: false,
            option: "--",
        }
    }

    /// The checks of `--debug` make each call's frame larger, so the judge's stack would not be fair.
    pub fn stack_bytes(&self) -> Option<u64> {
        let runtime = Runtime::of(&self.command);
        let judges = self.judge.and_then(|judge| judge.stack_bytes(runtime).value()).filter(|_| !self.debug);
        let usual = (self.judge.is_some() || self.debug).then_some(LARGE_STACK_BYTES);
        self.stack_limit.or(judges.filter(|&bytes| bytes < LARGE_STACK_BYTES)).or(usual)
    }

    pub fn warn_of_stack(&self, program: &Program) {
        let is_asked_for =
            self.stack_limit.is_some() || self.stack_bytes().is_some_and(|bytes| bytes < LARGE_STACK_BYTES);
        if is_asked_for && !program.has_limited_stack() {
            warn(
                "the stack limit is not applied, since Windows fixes a stack at link time; give the source file",
            );
        }
    }
}

/// As judges and `ulimit` count a stack: in units of 1,024 KiB.
fn stack_bytes(text: &str) -> Result<u64, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (0.125..=65_536.0).contains(megabytes));
    let bytes = megabytes.map(|megabytes: f64| ((megabytes * 1_048_576.0) as u64).next_multiple_of(16 << 10));
    bytes.ok_or("expected a number of megabytes from 0.125 to 65536, such as 256")
}
