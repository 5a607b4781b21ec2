//! C++ as one file: `ours` joins our files, and `expansion` the user's, with our header among them.

mod compact;
mod expansion;
mod lexer;
mod ours;
mod sharing;

use std::collections::BTreeSet;
use std::path::Path;

use compact::compact;
use expansion::Expansion;
use ours::{Amalgam, Settled};

use super::{Bundled, CREDIT, Reader, Target};
use crate::failure::Failure;
use crate::sites::{Filter, Judge};

pub const HEADER_NAME: &str = "gridhop.h";

pub const PRAGMA: &str = "#pragma GCC optimize(\"O2,inline\")";
/// What contest programs define, and our code or the standard headers may use as names.
const USUAL_MACROS: &str = "int long double float char bool endl cin cout in out min max size begin end first second \
                            all count left right next last line text at x y f s N M BLOCK";

/// What must come ahead of every `#include`.
fn preamble(amalgam: &mut Amalgam, judge: Option<&Judge>) -> String {
    let pragma = format!("\n// The judge likely compiles with no -O.\n{PRAGMA}\n");
    amalgam.add("vectors.h") + if judge.is_some_and(Judge::needs_pragma) { &pragma } else { "" }
}

/// Our vector submission whose `main` is in the file of this `name`.
pub fn solution(name: &str, judge: Option<&Judge>) -> String {
    let mut amalgam = Amalgam::new(vec![
        ("GRIDHOP_STDIO", true),
        ("GRIDHOP_NO_VECTORS", false),
        ("GRIDHOP_PRIVATE_OUTPUT", true),
    ]);
    preamble(&mut amalgam, judge) + &amalgam.add(name)
}

/// The preamble, and the rest of the reader and the writer.
fn library(judge: Option<&Judge>, reader: Reader, mut settled: Settled) -> (String, String) {
    let may_refuse_read = judge.is_some_and(|judge| judge.filter == Filter::Unpublished);
    settled.extend([("GRIDHOP_STDIO", may_refuse_read), ("GRIDHOP_NO_VECTORS", reader == Reader::Smallest)]);
    settled.extend((reader == Reader::Smallest).then_some(("GRIDHOP_AVX2", false)));
    let mut amalgam = Amalgam::new(settled);
    (preamble(&mut amalgam, judge), amalgam.add(HEADER_NAME))
}

/// `code`, once only, and with the program's `macros` put aside for its length.
fn shielded<'a>(code: &str, macros: impl Iterator<Item = &'a str>) -> String {
    // The reserved ones set up the standard library.
    let names =
        BTreeSet::from_iter(macros.filter(|name| !name.starts_with('_') && !name.starts_with("GRIDHOP_")));
    let before = String::from_iter(
        names.iter().map(|name| format!("#pragma push_macro(\"{name}\")\n#undef {name}\n")),
    );
    let after = String::from_iter(names.iter().map(|name| format!("#pragma pop_macro(\"{name}\")\n")));
    format!("#ifndef GRIDHOP_H\n#define GRIDHOP_H\n{before}{code}{after}#endif\n")
}

/// The header, for local work.
pub fn header(judge: Option<&Judge>) -> String {
    let (preamble, rest) = library(judge, Reader::Fastest, Vec::new());
    let code = shielded(&(preamble + &rest), USUAL_MACROS.split(' '));
    format!("// gridhop::in and gridhop::out stand in for cin and cout. From {CREDIT}.\n\n{code}")
}

pub fn program(path: &Path, target: Target, reader: Reader) -> Result<Bundled, Failure> {
    let mut program = Expansion::new(path, target)?;
    let mut opening = String::new();
    if let Some(place) = &program.header {
        let (above, below) = program.text.split_at(place.offset);
        let above = format!("{}\n{}", target.flags, String::from_utf8_lossy(above));
        let below = String::from_utf8_lossy(below);
        let unseen = target.unseen.or(program.unseen.as_deref());
        let (mut settled, notes) = sharing::settle(&above, &below, unseen);
        let names_a_cpu = ["arch=", "tune=", "no-", "fpmath="]
            .iter()
            .any(|option| above.contains(option) || below.contains(option));
        settled.push(("GRIDHOP_ONE_CPU", !names_a_cpu));
        let (preamble, code) = library(target.judge, reader, settled);
        // The pragma must come ahead of the program's own includes.
        let needs_pragma = target.judge.is_some_and(Judge::needs_pragma);
        let code = compact(&(preamble + &code), reader);
        let (early, late) = code.split_at(code.find("#include").filter(|_| needs_pragma).unwrap_or(0));
        opening += early;
        let code = program.line(HEADER_NAME.as_ref(), 1) + late;
        let macros = program.macros[..place.macros].iter().map(String::as_str);
        let header = format!("// {HEADER_NAME}, from {CREDIT}\n{}{}", shielded(&code, macros), place.line);
        program.text.splice(place.offset..place.offset, header.into_bytes());
        program.warnings.extend(notes);
    } else if program.sources.len() > 1 {
        opening = format!("// Bundled by {CREDIT}\n");
    }
    if program.header.is_some() || program.sources.len() > 1 {
        opening += &program.line(path, 1);
    }
    let says = |word: &str| memchr::memmem::find(&program.text, word.as_bytes()).is_some();
    Ok(Bundled {
        tests_for_a_judge: says("ONLINE_JUDGE") && program.words.iter().any(|word| word == "freopen"),
        text: [opening.into_bytes(), program.text].concat(),
        uses_gridhop: program.header.is_some(),
        sources: program.sources,
        refusal: program.refusal,
        warnings: Vec::from_iter(program.warnings),
        origins: Default::default(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_file_that_is_guarded_as_a_whole_has_a_guard() {
        let has_guard =
            |text: &str| super::lexer::Lexed::new(text.replace('|', "\n").as_bytes()).guard().is_some();
        assert!(has_guard("// a|#ifndef A|#define A 1|#if B|#else|#endif|int a;|#endif // A"));
        for text in [
            "int a;|#ifndef A|#define A|#endif",
            "#ifndef A|#define A|#endif|int a;",
            "#ifndef A|#define B|#endif",
        ] {
            assert!(!has_guard(text), "{text}");
        }
        assert!(
            !has_guard("#ifndef A|#define A|#else|#endif")
                && !has_guard("#ifndef A|#define A|#endif|#if B|#endif")
        );
    }
}
