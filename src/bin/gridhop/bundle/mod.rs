//! One source file for a judge: a list of whole files, which are embedded in the binary.
//!
//! C++ files follow one another. The kernel's files go into modules named after their paths.

use std::path::Path;

/// A file's path and its text.
type Embedded = (&'static str, &'static str);

/// Embeds the kernel's files at these paths.
macro_rules! kernel {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kernel/", $path, ".rs")))),*]
    };
}

/// Embeds the C++ files of these names.
macro_rules! cpp {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/gridhop/bundle/cpp/", $name)))),*]
    };
}

pub(crate) use {cpp, kernel};

/// What every submission starts with. Macros come before their uses.
const RUST: &[Embedded] = kernel![
    "simd/judge_tiers",
    "simd/cpu",
    "simd/vector",
    "simd/portable",
    "simd/avx2",
    "buffer",
    "scan/cursor",
    "scan/arch/digits",
    "scan/arch/portable",
    "scan/arch/avx2",
    "scan/methods/chunk",
    "scan/methods/runs",
    "scan/methods/pairs",
    "scan/methods/slots",
    "scan/bulk",
    "scan/lenient",
    "print/digits",
    "print/printer",
    "format",
    "submission"
];
const CPP: &[Embedded] = cpp!["scan.h", "avx2.h", "scan_avx2.h", "reader.h", "writer.h"];
const CPP98: &[Embedded] = cpp!["scan.h", "reader.h", "writer.h"];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// Rust 1.63 or later, any edition; picks AVX2 at run time
    Rust,
    /// C++14 for GCC or Clang; picks AVX2 at run time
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
            Language::Cpp => "C++14",
            Language::Cpp98 => "C++98",
        }
    }

    fn compiler(self) -> &'static str {
        match self {
            Language::Rust => "rustc -O main.rs    (1.63 or later; edition 2015, 2018 or 2021)",
            Language::Cpp => "g++ -O2 main.cpp    (C++14 or later)",
            Language::Cpp98 => "g++ -O2 main.cpp    (C++98 or later)",
        }
    }
}

/// One way to solve one problem, and the files that it adds in each language.
pub struct Solution {
    pub engine: &'static str,
    /// What is solved and how, for the opening comment.
    pub about: &'static str,
    /// The last has the `main`.
    pub rust: &'static [&'static [Embedded]],
    pub cpp: &'static [Embedded],
    pub cpp98: &'static [Embedded],
}

impl Solution {
    /// The submission, if there is one in `language`.
    pub fn source(&self, language: Language) -> Option<String> {
        let (common, own) = match language {
            Language::Rust => (RUST, self.rust.concat()),
            Language::Cpp => (CPP, self.cpp.to_vec()),
            Language::Cpp98 => (CPP98, self.cpp98.to_vec()),
        };
        let files = [common, &own].concat();
        let &(main, _) = own.last()?;
        let body = match language {
            Language::Rust => rust(&files, main),
            Language::Cpp | Language::Cpp98 => files.iter().map(|(_, text)| format!("\n{text}")).collect(),
        };
        Some(self.opening(language) + &body)
    }

    fn opening(&self, language: Language) -> String {
        let text = format!(
            "{}\nInput is taken a block at a time and turned into numbers in bulk; answers go out in batches.\n\n\
             Made by gridhop {} (MIT OR Apache-2.0). To compile:\n    {}",
            self.about,
            env!("CARGO_PKG_VERSION"),
            language.compiler()
        );
        text.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
    }
}

fn rust(files: &[Embedded], main: &str) -> String {
    format!(
        "\n// Each module is whole, so some of its items go unused.\n#![allow(dead_code, unused_unsafe)]\n\n\
         mod kernel {{\n{}}} // mod kernel\n\nfn main() {{\n    \
         // A failed read or write leaves nothing to do, and nobody to tell.\n    let _ = kernel::{}::main();\n}}\n",
        modules(files),
        main.replace('/', "::")
    )
}

/// The modules are not indented, so that each file stands there as it is.
fn modules(files: &[Embedded]) -> String {
    let top = |(path, _): &Embedded| path.split('/').next().unwrap_or(path);
    let mut text = String::new();
    for (index, first) in files.iter().enumerate() {
        let name = top(first);
        if files[..index].iter().any(|earlier| top(earlier) == name) {
            continue;
        }
        let inside = |&(path, text): &Embedded| Some((path.strip_prefix(name)?.strip_prefix('/')?, text));
        let body = match first.0 == name {
            true => first.1.to_owned(),
            false => modules(&Vec::from_iter(files.iter().filter_map(inside))),
        };
        if body.contains("\nmacro_rules!") {
            text += "#[macro_use]\n";
        }
        if name.ends_with("avx2") {
            text += "#[cfg(target_arch = \"x86_64\")]\n";
        }
        text += &format!("pub mod {name} {{\n{body}}}\n\n");
    }
    text
}
