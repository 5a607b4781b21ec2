//! Our submissions: a list of whole files, comments included.

use super::modules::{BASE, VECTORS, modules};
use super::{CREDIT, Embedded, Language, cpp, cpp_files, kernel_files};
use crate::judges::{self, Filter, Judge};

const RUST: &[Embedded] = kernel_files!["scan/cursor", "print/printer", "format", "submission"];
/// The vector scanner, for a submission whose time goes into reading.
pub const SCANNER: &[Embedded] = kernel_files![
    "simd/prefetch",
    "scan/arch/digits",
    "scan/methods/backward",
    "scan/methods/convert",
    "scan/arch/portable",
    "scan/arch/avx2",
    "scan/methods/chunk",
    "scan/methods/runs",
    "scan/methods/pairs",
    "scan/methods/slots",
    "scan/bulk",
    "scan/lenient"
];
const CPP: &[Embedded] = cpp_files!["slots.h", "scan.h", "scan_avx2.h", "numbers.h"];
const CPP98: &[Embedded] = cpp_files!["scan.h", "numbers.h"];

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
    pub fn source(&self, language: Language, judge: Option<&Judge>) -> Option<String> {
        let body = match language {
            Language::Rust => rust(&self.rust.concat())?,
            _ if self.cpp.is_empty() => return None,
            Language::Cpp => {
                cpp::preamble(judge)
                    + &cpp::joined(&[cpp::core(cpp::STDIO), CPP.into(), self.cpp.into()].concat())
            }
            Language::Cpp98 => {
                // The fallback shares no unproven call with the file that the judge has refused.
                let is_fallback =
                    judge.is_some_and(|judge| judge.filter == Filter::Unpublished && judge.needs_pragma());
                let stream = if is_fallback { cpp::IOSTREAM } else { cpp::STDIO };
                let files = [cpp::core(stream), CPP98.into(), self.cpp98.into()].concat();
                let notice = if judge.is_some_and(Judge::needs_pragma) { cpp::UNOPTIMISED } else { "" };
                notice.to_owned() + &cpp::without_vectors(&cpp::joined(&files))
            }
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
        modules(&[VECTORS, BASE, RUST, own].concat()),
        main.replace('/', "::")
    ))
}
