//! One source file for a judge, from whole files that are embedded in the binary.
//!
//! `solution` makes our submissions. `cpp` and `rust` add the reader and the writer to a program of
//! the user's.

pub mod cpp;
mod origins;
mod rust;
mod short_names;
mod solution;

use std::path::{Path, PathBuf};

pub use origins::Origins;
pub use solution::{Code, Solution};

use crate::failure::Failure;
use crate::judges::Judge;

/// A file's path and its text.
type Embedded = (&'static str, &'static str);

/// Embeds the kernel's files at these paths.
macro_rules! kernel_files {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/", $path, ".rs")))),*]
    };
}

pub(crate) use kernel_files;

/// What a program may take where no judge's limit is known: that of Codeforces.
const USUAL_LIMIT: u64 = 64_000;
/// No program that ends has its files nested more deeply, or more text.
const MOST_DEPTH: usize = 64;
const MOST_BYTES: usize = 16 << 20;

const CREDIT: &str = concat!("gridhop ", env!("CARGO_PKG_VERSION"), " (MIT OR Apache-2.0)");

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// Rust 1.63 or later, any edition; picks AVX2 at run time
    Rust,
    /// C++98 or later, for GCC or Clang; picks AVX2 at run time
    Cpp,
    /// One page of standard C++98: the same as cpp with --small
    Cpp98,
}

impl Language {
    /// The language that a file's extension stands for.
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "rs" => Some(Language::Rust),
            "cpp" | "cc" | "cxx" | "c++" => Some(Language::Cpp),
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Language::Rust => "Rust",
            Language::Cpp => "C++",
            Language::Cpp98 => "C++98",
        }
    }

    pub fn compiler(self) -> &'static str {
        if self == Language::Rust { "rustc" } else { "g++" }
    }

    pub fn extension(self) -> &'static str {
        if self == Language::Rust { "rs" } else { "cpp" }
    }

    /// A program to start from.
    pub fn template(self) -> &'static str {
        if self == Language::Rust {
            include_str!("templates/main.rs")
        } else {
            include_str!("templates/main.cpp")
        }
    }
}

/// What a user's program is bundled for, and with.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub judge: Option<&'a Judge>,
    /// Where else to look for C++ headers.
    pub folders: &'a [PathBuf],
}

/// A user's program as one file.
pub struct Bundled {
    pub text: Vec<u8>,
    /// Whether anything of ours was added.
    pub uses_gridhop: bool,
    /// The user's files that went into it.
    pub sources: Vec<PathBuf>,
    /// Why it may not do on the judge what the user means.
    pub warnings: Vec<String>,
    /// Whether it calls `freopen`, and asks for the macro `ONLINE_JUDGE`.
    pub tests_for_a_judge: bool,
    /// For Rust, which has no `#line`.
    pub origins: Origins,
}

/// With vectors; or without them, and with short names.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Fastest,
    Smallest,
}

pub fn program(path: &Path, language: Language, target: Target) -> Result<Bundled, Failure> {
    let with = |reader| {
        if language == Language::Rust {
            rust::program(path, reader)
        } else {
            cpp::program(path, target, reader)
        }
    };
    let limit = target.judge.and_then(|judge| judge.source_bytes.value()).unwrap_or(USUAL_LIMIT);
    let fastest = with(Reader::Fastest)?;
    let bytes = fastest.text.len();
    if bytes as u64 <= limit {
        return Ok(fastest);
    }
    let mut smallest = with(Reader::Smallest)?;
    if smallest.text.len() < bytes {
        smallest.warnings.push(format!(
            "with vectors the file would have {bytes} bytes, over the limit of {limit}, so it has the slower reader without them"
        ));
    }
    Ok(smallest)
}

/// Whether `text` is something that this command has made, in any version.
pub fn is_ours(text: &[u8]) -> bool {
    let is_credit = |line: &str| {
        line.starts_with("//") && line.contains(" gridhop ") && line.contains(" (MIT OR Apache-2.0)")
    };
    String::from_utf8_lossy(text).lines().any(is_credit)
}

/// The same for every name of a file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
