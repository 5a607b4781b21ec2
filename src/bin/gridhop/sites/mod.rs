//! One record for each judge, which `bundle`, `check`, `race`, `run` and the docs follow.

mod records;

use std::fmt::Display;

use Fact::{Known, Likely, Unknown};
use gridhop::Problem;
pub use records::JUDGES;

use crate::failure::Failure;
use crate::language::Language::{self, Cpp, Cpp98, Rust};
use crate::runtime::Runtime;
use crate::trap::Trap;

/// Something about a judge, and how sure it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Fact<T> {
    Known(T),
    Likely(T),
    Unknown,
}

impl<T: Copy> Fact<T> {
    pub fn value(self) -> Option<T> {
        match self {
            Known(value) | Likely(value) => Some(value),
            Unknown => None,
        }
    }

    pub fn words<D: Display>(self, show: impl Fn(T) -> D) -> String {
        match self {
            Known(value) => show(value).to_string(),
            Likely(value) => format!("likely {}", show(value)),
            Unknown => "unknown".to_owned(),
        }
    }
}

/// What a judge may refuse in a C++ file.
#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    None,
    /// A pragma or an attribute named `optimize`.
    Optimize,
    /// Some libraries, keywords, ways to read a file, and system calls. Which ones is unknown.
    Unpublished,
}

/// How a small C++ file reads and writes.
#[derive(Clone, Copy, PartialEq)]
pub enum ByteSource {
    Fread,
    /// For a judge that may have refused `fread`.
    Cin,
    /// Without the C library, which is most of a small program's memory.
    SystemCalls,
}

/// Which submissions a note is about.
#[derive(Clone, Copy)]
pub enum Scope {
    Any,
    Cpp,
    Problem(Problem),
}

/// What a judge's own problem allows.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub cpu_seconds: Fact<u64>,
    pub memory_bytes: Fact<u64>,
}

impl Allowance {
    pub const UNKNOWN: Allowance = Allowance { cpu_seconds: Unknown, memory_bytes: Unknown };

    const fn known(cpu_seconds: u64, memory_bytes: u64) -> Allowance {
        Allowance { cpu_seconds: Known(cpu_seconds), memory_bytes: Known(memory_bytes) }
    }
}

/// How a judge runs Java.
#[derive(Clone, Copy)]
pub struct Java {
    pub allowance: Allowance,
    pub class: &'static str,
    /// The options that decide how much memory a JVM takes. None, if they are unknown.
    pub heap: &'static [&'static str],
    pub properties: &'static [&'static str],
    pub stack_bytes: u64,
}

pub struct Judge {
    pub name: &'static str,
    pub title: &'static str,
    /// The one problem of ours that it is named for, and its number there. Its limits on time and memory are that problem's.
    pub sets: Option<(Problem, &'static str)>,
    /// The language of a template, or of a vector submission, unless another is asked for.
    pub language: Language,
    /// What to select there for C++.
    pub cpp_menu: &'static str,
    /// The folders of headers that it has besides its compiler's.
    pub libraries: &'static [&'static str],
    /// Whether it ranks by the address space, and runs on x86-64 Linux.
    pub ranks_by_memory: bool,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the docs' table shows it"))]
    pub cpp_compiler: Fact<&'static str>,
    pub cpp_flags: Fact<&'static str>,
    /// `None` if it takes no Rust.
    pub rust_compiler: Fact<Option<&'static str>>,
    pub rust_flags: Fact<&'static str>,
    pub source_bytes: Fact<u64>,
    pub native: Allowance,
    pub java: Option<Java>,
    pub python: Allowance,
    pub stack_bytes: Fact<u64>,
    pub filter: Filter,
    pub trap: Option<&'static Trap>,
    /// What else someone who submits should do.
    pub notes: &'static [(Scope, &'static str)],
}

/// Nothing is known of these passing an unpublished filter.
const UNPROVEN_WORDS: [&str; 8] =
    ["#pragma", "__attribute__", "__builtin", "intrin.h", "fread", "freopen", "unistd.h", "system("];

/// The flags that `judge`, or no judge, compiles `language` with.
pub fn flags(judge: Option<&Judge>, language: Language) -> &'static str {
    match (language, judge) {
        (Rust, _) => judge.and_then(|judge| judge.rust_flags.value()).unwrap_or("-O --edition 2021"),
        (_, Some(Judge { cpp_flags: Unknown, language: Cpp98, .. })) => "-std=c++98 -O2",
        _ => judge.and_then(|judge| judge.cpp_flags.value()).unwrap_or("-O2"),
    }
}

impl Judge {
    pub const UNLIMITED: u64 = u64::MAX;

    /// Refuses a problem of ours that is not the one that it sets.
    pub fn check_sets(&self, asked: Problem) -> Result<(), Failure> {
        let Judge { name, title, .. } = self;
        match self.sets {
            Some((own, number)) if own != asked => Err(Failure::usage(format_args!(
                "{name} sets the {own} problem ({title} {number}), not {asked}"
            ))),
            _ => Ok(()),
        }
    }

    pub fn allowance(&self, runtime: Runtime) -> Allowance {
        match runtime {
            Runtime::Native => self.native,
            Runtime::Java => self.java.map_or(Allowance::UNKNOWN, |java| java.allowance),
            Runtime::Python => self.python,
        }
    }

    pub fn stack_bytes(&self, runtime: Runtime) -> Fact<u64> {
        let java = self.java.filter(|_| runtime == Runtime::Java);
        java.map_or(self.stack_bytes, |java| Known(java.stack_bytes))
    }

    pub fn takes(&self, language: Language) -> bool {
        language != Rust || self.rust_compiler != Known(None)
    }

    pub fn has_space_for(&self, source: &[u8]) -> bool {
        self.source_bytes.value().is_none_or(|limit| source.len() as u64 <= limit)
    }

    /// Whether a C++ file must ask for optimisation itself.
    pub fn needs_pragma(&self) -> bool {
        !flags(Some(self), Cpp).contains("-O")
    }

    /// That of its small C++ file, or of the one to fall back on.
    pub fn byte_source(&self, is_fallback: bool) -> ByteSource {
        if self.needs_pragma() {
            // Its first choice is the vector file, with which this then shares no unproven call.
            ByteSource::Cin
        } else if self.ranks_by_memory && !is_fallback {
            ByteSource::SystemCalls
        } else {
            ByteSource::Fread
        }
    }

    /// With the number of its `problem`, if that is the one that it sets.
    pub fn title_for(&self, problem: Option<Problem>) -> String {
        let set = self.sets.filter(|&(own, _)| Some(own) == problem);
        set.map_or(self.title.to_owned(), |(_, number)| format!("{} {number}", self.title))
    }

    /// What to tell someone who is about to submit in `language`: our solution of `problem`, or their own program.
    pub fn advice(&self, language: Language, problem: Option<Problem>) -> String {
        let menu = if language == Rust { "Rust" } else { self.cpp_menu };
        let mut lines = vec![format!("{}: select {menu} there.", self.title_for(problem))];
        let applies = |scope| match scope {
            Scope::Any => true,
            Scope::Cpp => language != Rust,
            Scope::Problem(own) => Some(own) == problem,
        };
        lines
            .extend(self.notes.iter().filter(|(scope, _)| applies(*scope)).map(|(_, note)| note.to_string()));
        lines.join("\n")
    }

    /// Why it may refuse `source`.
    pub fn doubts(&self, language: Language, source: &[u8]) -> Vec<String> {
        let name = self.name;
        let mut doubts = Vec::new();
        if !self.takes(language) {
            doubts.push(format!("{name} does not take Rust"));
        }
        if !self.has_space_for(source) {
            let limit = self.source_bytes.words(|bytes| bytes);
            doubts.push(format!("the file has {} bytes, and the limit of {name} is {limit}", source.len()));
        }
        let text = String::from_utf8_lossy(source);
        let asks_to_optimize = |line: &str| {
            let code = line.split("//").next().unwrap_or(line);
            code.contains("optimize")
                && ["pragma", "Pragma", "attribute", "[["].iter().any(|word| code.contains(word))
        };
        let unproven = Vec::from_iter(UNPROVEN_WORDS.into_iter().filter(|word| text.contains(word)));
        match self.filter {
            _ if language == Rust => {}
            Filter::Optimize if text.lines().any(asks_to_optimize) => {
                doubts.push(format!("{name} refuses a pragma or an attribute named optimize"));
            }
            Filter::Unpublished if !unproven.is_empty() => {
                doubts.push(format!(
                    "{name} may refuse these, so try the file there first: {}",
                    unproven.join(", ")
                ));
            }
            _ => {}
        }
        doubts
    }
}
