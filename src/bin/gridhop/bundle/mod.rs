//! One source file for a judge, from whole files that are embedded in the binary.
//!
//! `solution` makes our submissions. `cpp` and `rust` add the reader and the writer to a program of
//! the user's.

pub mod cpp;
mod origins;
mod rust;
mod short_names;
mod solution;
pub mod stamp;

use std::path::{Path, PathBuf};

pub use origins::Origins;
pub use solution::submission;

use crate::failure::Failure;
use crate::language::Language;
use crate::problems::{Embedded, kernel_files};
use crate::sites::Judge;

/// What a program may take where no judge's limit is known: that of Codeforces.
const USUAL_LIMIT: u64 = 64_000;
/// No program that ends has its files nested more deeply, or more text.
const MOST_DEPTH: usize = 64;
const MOST_BYTES: usize = 16 << 20;

const CREDIT: &str = concat!("gridhop ", env!("CARGO_PKG_VERSION"), " (MIT OR Apache-2.0)");

/// A program to start from.
pub fn template(language: Language) -> &'static str {
    if language == Language::Rust {
        include_str!("templates/main.rs")
    } else {
        include_str!("templates/main.cpp")
    }
}

/// What a user's program is bundled for, and with.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    pub judge: Option<&'a Judge>,
    /// Where else to look for C++ headers.
    pub folders: &'a [PathBuf],
    /// The user's flags for the compiler, and the first that names code which `bundle` does not see.
    pub flags: &'a str,
    pub unseen: Option<&'a str>,
}

/// A user's program as one file.
pub struct Bundled {
    pub text: Vec<u8>,
    /// Whether anything of ours was added.
    pub uses_gridhop: bool,
    /// The user's files that went into it.
    pub sources: Vec<PathBuf>,
    /// Why `text` would not mean what the program does. That matters only if the text is used.
    pub refusal: Option<String>,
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
    let bytes = fastest.text.len() + stamp::BYTES;
    if bytes as u64 <= limit {
        return Ok(fastest);
    }
    let mut smallest = with(Reader::Smallest)?;
    if smallest.text.len() < fastest.text.len() {
        smallest.warnings.push(format!(
            "with vectors the file would have {bytes} bytes, over the limit of {limit}, so it has the slower reader without them"
        ));
    }
    Ok(smallest)
}

/// The same for every name of a file.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}
