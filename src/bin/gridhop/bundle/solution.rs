//! Our submissions: a list of whole files, comments included.

use super::rust::kernel::{BASE, VECTORS, WORDS, modules};
use super::{CREDIT, Embedded, Language, cpp, kernel_files};
use crate::judges::{self, Judge};

const RUST: &[Embedded] = kernel_files!["scan/cursor", "print/printer", "format", "submission"];
/// With the converter, the vector scanner, for a submission whose time goes into reading.
pub const SCANNER: &[Embedded] = kernel_files![
    "simd/prefetch",
    "scan/methods/chunk",
    "scan/methods/runs",
    "scan/methods/pairs",
    "scan/bulk",
    "scan/lenient"
];

/// One way to solve one problem, and the files that it adds in each language.
pub struct Solution {
    pub engine: &'static str,
    /// What is solved and how, for the opening comment.
    pub about: &'static str,
    /// The last has the `main`.
    pub rust: &'static [&'static [Embedded]],
    /// The file in `src/cpp` that has the `main`.
    pub cpp: Option<&'static str>,
}

impl Solution {
    /// The submission, if there is one in `language`.
    pub fn source(&self, language: Language, judge: Option<&Judge>) -> Option<String> {
        let body = match language {
            Language::Rust => rust(&self.rust.concat())?,
            _ => cpp::solution(self.cpp?, language, judge),
        };
        Some(self.opening(language, judge) + &body)
    }

    fn opening(&self, language: Language, judge: Option<&Judge>) -> String {
        // Only a file that differs from the usual one names a judge's flags.
        let flags = judges::flags(judge.filter(|judge| judge.needs_pragma()), language);
        let versions =
            if language == Language::Rust { "1.63 or later; any edition" } else { "C++98 or later" };
        let text = format!(
            "{}\nInput is taken a block at a time and turned into numbers in bulk; answers go out in batches.\n\n\
             Made by {CREDIT}. To compile:\n    {} {flags} main.{}    ({versions})",
            self.about,
            language.compiler(),
            language.extension(),
        );
        text.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
    }
}

fn rust(own: &[Embedded]) -> Option<String> {
    let (main, _) = own.last()?;
    Some(format!(
        "\n// Each module is whole, so some of its items go unused.\n#![allow(dead_code, unused_unsafe)]\n\n\
         mod kernel {{\n{}}} // mod kernel\n\nfn main() {{\n    \
         // A failed read or write just ends the program.\n    let _ = kernel::{}::main();\n}}\n",
        modules(&[VECTORS, BASE, WORDS, RUST, own].concat()),
        main.replace('/', "::")
    ))
}
