//! Our submissions. A small one is a program of `src/small`. A vector one is a list of whole files,
//! comments included.

use super::rust::kernel::{BASE, CONVERTER, VECTORS, WORDS, modules};
use super::{CREDIT, Embedded, Language, cpp, kernel_files};
use crate::problems::{Code, Solution};
use crate::sites::{self, ByteSource, Judge};

/// What every vector submission in Rust adds to the problem's own files.
const SHARED: &[Embedded] = kernel_files![
    "submission",
    "format",
    "print/printer",
    "simd/prefetch",
    "scan/lenient",
    "scan/bulk",
    "scan/methods/runs"
];
/// The macros that the problem's files use. Those files come first, and so must name them by path.
const MACROS: [&str; 4] = ["dispatch", "inlined", "match_tier", "with_tiers"];

/// Each small C++ program holds this text, in whose place another source of bytes may stand.
const FREAD: &str = include_str!("../../../small/bytes/fread.h");
const CIN: &str = include_str!("../../../small/bytes/cin.h");
const SYSTEM_CALLS: &str = include_str!("../../../small/bytes/system_calls.h");

/// The file to paste. Only a small C++ one has a choice of where its `bytes` come from.
pub fn submission(solution: &Solution, judge: Option<&Judge>, bytes: ByteSource) -> String {
    // Only a file that differs from the usual one names a judge's flags.
    let is_special = |judge: &&Judge| match solution.code {
        Code::SmallCpp(_) => bytes != ByteSource::Fread,
        _ => judge.needs_pragma(),
    };
    let credit = credit(solution.language(), judge.filter(is_special));
    // The credit ends the opening comment.
    let credited = |text| patched(text, "\n\n", &format!("\n{credit}\n"));
    match solution.code {
        Code::VectorRust { about, files } => opening(about) + &credit + &rust(files),
        Code::VectorCpp { about, main } => opening(about) + &credit + &cpp::solution(main, judge),
        Code::SmallRust(text) => credited(text),
        Code::SmallCpp(text) => patched(&credited(text), FREAD, &byte_source(bytes)),
    }
}

/// Returns `text` with `new` for the first `old`. An edit to one of our files must not lose that in silence.
fn patched(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "a submission's source lacks this text, which bundle replaces:\n{old}");
    text.replacen(old, new, 1)
}

fn opening(about: &str) -> String {
    let text = format!(
        "{about}\nInput is taken a block at a time and turned into numbers in bulk; answers go out in batches."
    );
    text.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}

fn credit(language: Language, judge: Option<&Judge>) -> String {
    let versions = if language == Language::Rust { "1.63 or later; any edition" } else { "C++98 or later" };
    format!(
        "//\n// Made by {CREDIT}. To compile:\n//     {} {} main.{}    ({versions})\n",
        language.compiler(),
        sites::flags(judge, language),
        language.extension(),
    )
}

fn byte_source(bytes: ByteSource) -> String {
    match bytes {
        ByteSource::Fread => FREAD.to_owned(),
        ByteSource::Cin => CIN.to_owned(),
        ByteSource::SystemCalls => patched(SYSTEM_CALLS, "#include \"fread.h\"\n", FREAD),
    }
}

fn rust(own: &[Embedded]) -> String {
    let main = own[0].0.replace('/', "::");
    let imports = format!("#[allow(unused_imports)]\nuse crate::{{{}}};\n", MACROS.join(", "));
    let own = Vec::from_iter(own.iter().map(|&(path, text)| (path, format!("{text}\n{imports}"))));
    let own = modules(&Vec::from_iter(own.iter().map(|(path, text)| (*path, text.as_str()))));
    let shared =
        MACROS.iter().fold(modules(&[VECTORS, SHARED, BASE, WORDS, CONVERTER].concat()), |text, name| {
            patched(
                &text,
                &format!("macro_rules! {name} "),
                &format!("#[macro_export]\nmacro_rules! {name} "),
            )
        });
    format!(
        "\n// Each module is whole, so some of its items go unused.\n#![allow(dead_code, unused_unsafe)]\n\n\
         fn main() {{\n    // A failed read or write just ends the program.\n    let _ = kernel::{main}::main();\n}}\n\n\
         mod kernel {{\n{own}{shared}}} // mod kernel\n"
    )
}

#[test]
#[should_panic = "lacks this text"]
fn a_patch_that_does_not_match_fails() {
    patched("int main() {}", FREAD, CIN);
}
