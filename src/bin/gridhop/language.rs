//! The languages of source files.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// Rust 1.63 or later, any edition; picks AVX2 at run time
    Rust,
    /// C++98 or later, for GCC or Clang; picks AVX2 at run time
    Cpp,
    /// A short file of standard C++98: the same as cpp with --small
    Cpp98,
    /// Only built: gridhop has no code in it.
    #[value(skip)]
    C,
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

    /// As `of`, for a file that is to be built.
    pub fn of_source(path: &Path) -> Option<Language> {
        Language::of(path).or((path.extension()? == "c").then_some(Language::C))
    }

    pub fn title(self) -> &'static str {
        match self {
            Language::Rust => "Rust",
            Language::Cpp => "C++",
            Language::Cpp98 => "C++98",
            Language::C => "C",
        }
    }

    pub fn compiler(self) -> &'static str {
        match self {
            Language::Rust => "rustc",
            Language::C => "gcc",
            Language::Cpp | Language::Cpp98 => "g++",
        }
    }

    /// The variable that names another compiler.
    pub fn compiler_variable(self) -> &'static str {
        match self {
            Language::Rust => "RUSTC",
            Language::C => "CC",
            Language::Cpp | Language::Cpp98 => "CXX",
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Language::Rust { "rs" } else { "cpp" }
    }
}
