//! One source file for a judge, from whole files that are embedded in the binary.
//!
//! `solution` makes our submissions. `cpp` and `rust` add the reader and the writer to a program of
//! the user's.

mod compact;
pub mod cpp;
mod modules;
mod rust;
mod solution;

use std::path::Path;

pub use solution::{SCANNER, Solution};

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

/// Embeds the C++ files of these names.
macro_rules! cpp_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/gridhop/bundle/cpp/", $name)))),*]
    };
}

pub(crate) use {cpp_files, kernel_files};

const CREDIT: &str = concat!("gridhop ", env!("CARGO_PKG_VERSION"), " (MIT OR Apache-2.0)");

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// Rust 1.63 or later, any edition; picks AVX2 at run time
    Rust,
    /// C++98 or later, for GCC or Clang; picks AVX2 at run time
    Cpp,
    /// Standard C++98, and nothing else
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

/// A user's program as one file.
pub struct Bundled {
    pub text: Vec<u8>,
    /// Whether anything of ours was added.
    pub uses_gridhop: bool,
    /// The user's files that went into it.
    pub sources: Vec<std::path::PathBuf>,
}

pub fn program(path: &Path, language: Language, judge: Option<&Judge>) -> Result<Bundled, Failure> {
    if language == Language::Rust { rust::program(path) } else { cpp::program(path, judge) }
}

/// Our code without its comments and blank lines. Each comment of ours has a line to itself, or
/// follows the code after a space.
fn stripped(text: &str) -> String {
    let lines = text.lines().map(|line| line.trim().split(" //").next().unwrap_or(line).trim_end());
    lines.filter(|line| !line.is_empty() && !line.starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}
