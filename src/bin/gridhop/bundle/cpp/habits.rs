//! What a program does with the streams, which decides the header that it gets.
//!
//! Two buffers on one stream do not take turns. So a program that uses a stream both through us and
//! through the C or C++ library gets a header that shares the C library's buffer. That is right for
//! any program, but slower, so a name counts only where it is used.

use std::collections::{BTreeMap, BTreeSet};

use memchr::memmem;

use super::lexer::Lexed;

const READERS: [&str; 9] =
    ["cin", "wcin", "scanf", "scanf_s", "vscanf", "getchar", "getchar_unlocked", "gets", "stdin"];
const WRITERS: [&str; 11] = [
    "cout",
    "wcout",
    "printf",
    "printf_s",
    "vprintf",
    "puts",
    "putchar",
    "putchar_unlocked",
    "print",
    "println",
    "stdout",
];
/// These take `stdin` or `stdout`, and move no text through it.
const SETTLERS: [&str; 5] = ["freopen", "fflush", "fclose", "setbuf", "setvbuf"];
/// These take a file too, which is then not the one of a settler before them.
const FILE_CALLS: [&str; 10] =
    ["fprintf", "fputs", "fputc", "putc", "fwrite", "fscanf", "fgets", "fgetc", "getc", "fread"];
const TUNERS: [&str; 3] = ["tie", "sync_with_stdio", "exceptions"];
/// All of the standard library that changes a stream's width or flags, but for `fixed` and `defaultfloat`.
const FORMATTERS: &str = "setf unsetf flags copyfmt width setw setbase setiosflags resetiosflags \
    boolalpha showbase showpoint showpos noskipws uppercase unitbuf internal left right hex oct scientific hexfloat";

#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// For each stream that is mixed, the library's name that the program uses.
    pub input: Option<&'static str>,
    pub output: Option<&'static str>,
    pub may_change_format: bool,
    /// As `#pragma GCC target` does.
    pub may_name_a_cpu: bool,
}

impl Habits {
    pub fn of(text: &[u8]) -> Habits {
        let lexed = Lexed::new(text);
        let words = [&["", ""], &used_words(&lexed)[..], &[""]].concat();
        let is_open =
            words.windows(3).any(|three| three[2] == "gridhop" && three[..2].contains(&"namespace"));
        let mut used = BTreeSet::new();
        let mut is_settling = false;
        for three in words.windows(3) {
            let [before, word, after] = [three[0], three[1], three[2]];
            let counts = match word {
                "in" | "out" => is_open || before == "gridhop",
                "stdin" | "stdout" | "stderr" => !std::mem::take(&mut is_settling),
                "print" | "println" => {
                    before == "std" || lexed.directives.iter().any(|one| one.rest == "<print>")
                }
                "cin" | "cout" => before != "tie" && !TUNERS.contains(&after),
                _ => true,
            };
            is_settling = SETTLERS.contains(&word) || is_settling && !FILE_CALLS.contains(&word);
            used.extend(counts.then_some(word));
        }
        let beside = |ours: &str, others: &[&'static str]| {
            others.iter().copied().find(|other| used.contains(ours) && used.contains(other))
        };
        // A macro can paste any name together.
        let pastes = lexed.directives.iter().any(|one| one.rest.contains("##"));
        let may_change_format = pastes || FORMATTERS.split(' ').any(|name| used.contains(name));
        let may_name_a_cpu = ["arch=", "tune=", "no-", "fpmath="]
            .iter()
            .any(|option| memmem::find(text, option.as_bytes()).is_some());
        Habits {
            input: beside("in", &READERS),
            output: beside("out", &WRITERS),
            may_change_format,
            may_name_a_cpu,
        }
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        [("in", self.input), ("out", self.output)].into_iter().filter_map(|(ours, other)| {
            Some(format!(
                "the program uses both gridhop::{ours} and {}, so they share a buffer, which is slower",
                other?
            ))
        })
    }
}

/// The words of the code, with each macro replaced by those of its definitions so far.
fn used_words(lexed: &Lexed) -> Vec<&str> {
    let mut definitions: BTreeMap<&str, Vec<&[String]>> = BTreeMap::new();
    let mut used = Vec::new();
    let mut passed = 0;
    for directive in lexed.directives.iter().map(Some).chain([None]) {
        let own = directive.map_or(lexed.words.len()..lexed.words.len(), |one| one.words.clone());
        for word in &lexed.words[passed..own.start] {
            // Each macro is replaced once in a use, so that nested macros cannot multiply.
            let mut replaced = BTreeSet::new();
            let mut pending = vec![word.as_str()];
            while let Some(word) = pending.pop() {
                match definitions.get(word) {
                    Some(bodies) if replaced.insert(word) => {
                        pending.extend(bodies.iter().copied().flatten().rev().map(String::as_str))
                    }
                    // A macro that names itself means the function of that name.
                    Some(bodies) if !bodies.iter().copied().flatten().any(|own| own == word) => {}
                    _ => used.push(word),
                }
            }
        }
        passed = own.end;
        match &lexed.words[own] {
            [action, name, body @ ..] if action == "define" => {
                definitions.entry(name).or_default().push(body)
            }
            [action, name] if action == "undef" => drop(definitions.remove(name.as_str())),
            _ => {}
        }
    }
    used
}
