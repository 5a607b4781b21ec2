//! One record for each judge, which `bundle`, `check`, `race` and the docs follow.
//!
//! The facts come from public notes as of December 2026. No judge was contacted.

use std::fmt::Display;

use Fact::{Known, Likely, Unknown};
use gridhop::Problem;

use crate::bundle::Language::{self, Cpp, Cpp98, Rust};
use crate::failure::Failure;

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

pub struct Judge {
    pub name: &'static str,
    pub title: &'static str,
    /// The one problem of ours that it is named for. Its limits on time and memory are that problem's.
    pub sets: Option<Problem>,
    /// The language of the fastest file that it is likely to build, and its form of C++.
    pub language: Language,
    pub cpp_form: Language,
    pub cpp_compiler: Fact<&'static str>,
    pub cpp_flags: Fact<&'static str>,
    /// `None` if it takes no Rust.
    pub rust_compiler: Fact<Option<&'static str>>,
    pub rust_flags: Fact<&'static str>,
    pub source_bytes: Fact<u64>,
    pub cpu_seconds: Fact<u64>,
    pub memory_bytes: Fact<u64>,
    pub stack_bytes: Fact<u64>,
    pub filter: Filter,
    /// What else matters to someone who submits.
    pub note: &'static str,
}

const UNKNOWN: Judge = Judge {
    name: "",
    title: "",
    sets: None,
    language: Rust,
    cpp_form: Cpp,
    cpp_compiler: Unknown,
    cpp_flags: Unknown,
    rust_compiler: Unknown,
    rust_flags: Unknown,
    source_bytes: Unknown,
    cpu_seconds: Unknown,
    memory_bytes: Unknown,
    stack_bytes: Unknown,
    filter: Filter::None,
    note: "",
};

pub const JUDGES: &[Judge] = &[
    Judge {
        name: "boj",
        title: "Baekjoon 7562",
        sets: Some(Problem::Knight),
        cpp_flags: Known("-O2 -static"),
        rust_compiler: Known(Some("editions 2015 to 2021")),
        rust_flags: Known("-O --edition 2021"),
        source_bytes: Known(512_000),
        cpu_seconds: Known(1),
        memory_bytes: Known(256_000_000),
        note: "Its CPU has AVX2, and its times step by 4 ms. Memory likely breaks a tie: plain C++ shows \
               2,020 KB, and plain Rust likely about 13,200.",
        ..UNKNOWN
    },
    Judge {
        name: "poj",
        title: "POJ 1915",
        sets: Some(Problem::Knight),
        language: Cpp98,
        cpp_form: Cpp98,
        cpp_compiler: Known("G++, which is MinGW GCC 4.4 with C++98, likely for 32 bits"),
        rust_compiler: Known(None),
        cpu_seconds: Known(1),
        memory_bytes: Known(30_000 << 10),
        note: "The file was rehearsed on a newer GCC only.",
        ..UNKNOWN
    },
    Judge {
        name: "acwing",
        title: "AcWing 1102",
        sets: Some(Problem::Knight),
        language: Cpp,
        note: "Its data holds a coordinate equal to the side, which every file takes.",
        ..UNKNOWN
    },
    Judge {
        name: "swea",
        title: "SW Expert Academy 1861",
        sets: Some(Problem::Room),
        language: Cpp,
        cpp_compiler: Known("GCC 10.5 with C++14"),
        cpp_flags: Likely("-std=c++14"),
        rust_compiler: Known(None),
        source_bytes: Known(100_000),
        cpu_seconds: Known(1),
        memory_bytes: Known(256_000_000),
        stack_bytes: Known(1 << 20),
        filter: Filter::Unpublished,
        note: "It very likely compiles with no -O. Its limit on memory counts static arrays. Its Run button \
               costs no submission, so press that first.",
        ..UNKNOWN
    },
    Judge {
        name: "koitp",
        title: "KOITP SDS_TEST_SPACE",
        sets: Some(Problem::Torus),
        language: Cpp,
        filter: Filter::Unpublished,
        note: "Nothing is known of it after 2018. If it has a Run button, press that first. SDS_TEST_PAGE is \
               another problem.",
        ..UNKNOWN
    },
    Judge {
        name: "libreoj",
        title: "LibreOJ",
        cpp_flags: Known("-O2 -march=native"),
        rust_compiler: Known(Some("editions 2015 to 2021")),
        rust_flags: Known("-O --edition 2021"),
        source_bytes: Known(1 << 20),
        note: "You pick -O there, and 32 or 64 bits: take -O2 and 64. Its problem 10028 is the knight.",
        ..UNKNOWN
    },
    Judge {
        name: "library-checker",
        title: "Library Checker",
        cpp_compiler: Known("GCC 15"),
        cpp_flags: Known("-O2 -march=native"),
        rust_compiler: Known(Some("1.94")),
        rust_flags: Known("-O --edition 2024"),
        source_bytes: Known(1 << 20),
        ..UNKNOWN
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        cpp_flags: Known("-O2 -march=native"),
        rust_compiler: Known(Some("1.88")),
        rust_flags: Known("-O --edition 2024"),
        source_bytes: Likely(50_000),
        filter: Filter::Optimize,
        ..UNKNOWN
    },
    Judge {
        name: "atcoder",
        title: "AtCoder",
        cpp_compiler: Likely("GCC 15"),
        cpp_flags: Likely("-O2 -march=native"),
        rust_compiler: Likely(Some("1.89")),
        source_bytes: Likely(512 << 10),
        ..UNKNOWN
    },
    Judge {
        name: "codeforces",
        title: "Codeforces",
        cpp_compiler: Likely("GCC on Windows"),
        cpp_flags: Likely("-O2"),
        rust_compiler: Likely(Some("1.89")),
        source_bytes: Likely(64_000),
        note: "Its G++17 is likely for 32 bits, where no vector code is used.",
        ..UNKNOWN
    },
    Judge {
        name: "cses",
        title: "CSES",
        cpp_compiler: Likely("GCC 13"),
        cpp_flags: Likely("-O2"),
        rust_compiler: Likely(Some("1.75 or later")),
        source_bytes: Likely(128_000),
        ..UNKNOWN
    },
];

/// Nothing is known of these passing an unpublished filter.
const UNPROVEN_WORDS: [&str; 8] =
    ["#pragma", "__attribute__", "__builtin", "intrin.h", "fread", "freopen", "unistd.h", "system("];

/// The flags that `judge`, or no judge, compiles `language` with.
pub fn flags(judge: Option<&Judge>, language: Language) -> &'static str {
    match (language, judge) {
        (Rust, _) => judge.and_then(|judge| judge.rust_flags.value()).unwrap_or("-O --edition 2021"),
        (_, Some(Judge { cpp_flags: Unknown, cpp_form: Cpp98, .. })) => "-std=c++98 -O2",
        _ => judge.and_then(|judge| judge.cpp_flags.value()).unwrap_or("-O2"),
    }
}

impl Judge {
    /// Refuses a problem of ours that is not the one that it sets.
    pub fn check_sets(&self, asked: Problem) -> Result<(), Failure> {
        let Judge { name, title, .. } = self;
        match self.sets {
            Some(own) if own != asked => {
                Err(Failure::usage(format_args!("{name} sets the {own} problem ({title}), not {asked}")))
            }
            _ => Ok(()),
        }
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

    /// What to tell someone who is about to submit in `language`.
    pub fn advice(&self, language: Language, _problem: Option<Problem>) -> String {
        let (menu, compiler, flags) = match language {
            Rust => ("Rust", self.rust_compiler.words(|version| version.unwrap_or("none")), self.rust_flags),
            _ => ("C++", self.cpp_compiler.words(str::to_owned), self.cpp_flags),
        };
        let words = (self.filter == Filter::Unpublished).then_some("which words it refuses; ");
        let lines = [
            &format!(
                "{}: select {menu} there. Compiler: {compiler}. Flags: {}.",
                self.title,
                flags.words(str::to_owned)
            ),
            self.note,
            &format!("Unknown: {}whether the input is a file or a pipe (both work).", words.unwrap_or("")),
        ];
        Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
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

#[cfg(test)]
mod tests {
    use super::*;

    fn row(judge: &Judge) -> String {
        let code = |flags| format!("`{flags}`");
        let size = |bytes: u64| match (bytes % 1_000_000, bytes % (1 << 20), bytes % 1024, bytes % 1000) {
            (0, ..) => format!("{} MB", bytes / 1_000_000),
            (_, 0, ..) => format!("{} MiB", bytes >> 20),
            (.., 0) if bytes < 1_000_000 => format!("{} KB", bytes / 1000),
            _ => format!("{} KiB", bytes >> 10),
        };
        let rust = judge.rust_compiler.words(|version| version.unwrap_or("none"));
        let cells = [
            format!("`{}`", judge.name),
            judge.title.to_owned() + &judge.sets.map_or(String::new(), |problem| format!(", {problem}")),
            format!("{}; {}", judge.cpp_compiler.words(str::to_owned), judge.cpp_flags.words(code)),
            if judge.takes(Rust) { format!("{rust}; {}", judge.rust_flags.words(code)) } else { rust },
            judge.source_bytes.words(size),
            match judge.sets {
                Some(_) => [
                    judge.cpu_seconds.words(|seconds| format!("{seconds} s")),
                    judge.memory_bytes.words(size),
                    judge.stack_bytes.words(size),
                ]
                .join("; "),
                None => String::new(),
            },
        ];
        format!("| {} |\n", cells.join(" | "))
    }

    #[test]
    fn the_docs_say_what_the_records_do() {
        let page = include_str!("../../../docs/judges.md");
        let table: String = JUDGES.iter().map(row).collect();
        assert!(page.contains(&table), "docs/judges.md should have:\n{table}");
        let flowed = page.replace("\n  ", " ").replace('`', "");
        JUDGES.iter().for_each(|judge| assert!(flowed.contains(judge.note), "{}", judge.note));
    }
}
