//! Which files make each of our submissions. `bundle` joins them.

use crate::language::Language;

/// A file's path and its text.
pub type Embedded = (&'static str, &'static str);

/// Embeds the kernel's files at these paths.
macro_rules! kernel_files {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/", $path, ".rs")))),*]
    };
}

pub(crate) use kernel_files;

/// One file that solves one problem.
pub struct Solution {
    pub engine: &'static str,
    pub code: Code,
}

/// `about` says what is solved and how, for the opening comment.
pub enum Code {
    /// The first of the `files` has the `main`.
    VectorRust {
        about: &'static str,
        files: &'static [Embedded],
    },
    /// `main` names a file in `src/cpp`.
    VectorCpp {
        about: &'static str,
        main: &'static str,
    },
    SmallRust(&'static str),
    SmallCpp(&'static str),
}

impl Solution {
    pub fn language(&self) -> Language {
        match self.code {
            Code::VectorRust { .. } | Code::SmallRust(_) => Language::Rust,
            Code::VectorCpp { .. } => Language::Cpp,
            Code::SmallCpp(_) => Language::Cpp98,
        }
    }

    pub fn is_small(&self) -> bool {
        matches!(self.code, Code::SmallRust(_) | Code::SmallCpp(_))
    }
}
