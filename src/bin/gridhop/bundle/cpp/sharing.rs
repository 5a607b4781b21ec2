//! Which streams of a C++ program may have a private buffer.
//!
//! Two buffers on one stream do not take turns, so ours shares the C library's by default, which is right
//! for any program. A stream gets a faster one of its own only where no name that reaches it occurs at all.

use super::lexer::{Kind, tokens};
use super::ours::Settled;
use crate::failure::tame;

struct Stream {
    ours: &'static str,
    file: &'static str,
    /// The names that reach it. Each counts as a part of a name too, as in `getchar_unlocked`.
    stems: &'static str,
    /// The calls that could reach it through the file that `freopen` returns.
    file_calls: &'static str,
    switch: &'static str,
}

const STREAMS: [Stream; 2] = [
    Stream {
        ours: "in",
        file: "stdin",
        stems: "stdin stdinp scanf vscanf wscanf vwscanf getchar fgetchar getwchar gets getws wcin seekg tellg",
        file_calls: "fscanf vfscanf fwscanf getc fgetc getwc fgetwc fgets fgetws fread ungetc getdelim feof fseek \
                     ftell rewind setbuf setvbuf",
        switch: "GRIDHOP_PRIVATE_INPUT",
    },
    Stream {
        ours: "out",
        file: "stdout",
        stems: "stdout stdoutp printf vprintf wprintf vwprintf putchar fputchar putwchar puts putws wcout println \
                vprint fcloseall flushall",
        file_calls: "fprintf vfprintf fwprintf putc fputc putwc fputwc fputs fputws fwrite fseek ftell rewind \
                     setbuf setvbuf",
        switch: "GRIDHOP_PRIVATE_OUTPUT",
    },
];
/// These can reach either stream without its name.
const BACK_DOORS: &str = "asm dlsym iob pubseekoff pubseekpos";
/// Below our header these are macros, which settle our buffers first.
const SETTLERS: [&str; 3] = ["freopen", "fflush", "fclose"];

/// Returns the macro of each stream for the program `above` and `below` our header, and a note on each stream
/// that is shared. `unseen` names any code that goes into it besides.
pub fn settle(above: &str, below: &str, unseen: Option<&str>) -> (Settled, Vec<String>) {
    let texts = [above, below].map(|text| text.replace("\\\r\n", "").replace("\\\n", ""));
    let [above, below] = [&texts[0], &texts[1]].map(|text| {
        Vec::from_iter(
            tokens(text)
                .filter(|(_, kind)| matches!(kind, Kind::Word | Kind::Other | Kind::LineEnd))
                .map(|one| one.0),
        )
    });
    let all = [&above[..], &below].concat();
    let (mut settled, mut notes) = (Vec::new(), Vec::new());
    // A macro that the program names is left to the preprocessor.
    for stream @ Stream { ours, file, switch, .. } in
        STREAMS.iter().filter(|one| !all.iter().any(|word| word.ends_with(one.switch)))
    {
        let cause = stream.reached_by(&all, above.len()).or(pasting(&all)).or(unseen);
        settled.push((*switch, cause.is_none()));
        notes.extend(cause.filter(|_| all.contains(ours)).map(|cause| {
            format!("{} may reach {file}, so gridhop::{ours} shares the C library's buffer, which is slower; if it does not, define {switch}", tame(cause, 80))
        }));
    }
    (settled, notes)
}

impl Stream {
    /// Returns the first of `words` that reaches the stream. Our header stands before the one at `header`.
    fn reached_by<'a>(&self, words: &[&'a str], header: usize) -> Option<&'a str> {
        let mut settled = Vec::new();
        let mut is_reopened = false;
        for (at, &word) in words.iter().enumerate().filter(|(_, word)| SETTLERS.contains(word)) {
            let Some(last) = last_argument(words, at).filter(|_| expands_below(words, at, header)) else {
                return Some(word);
            };
            settled.push(last);
            is_reopened |= word == "freopen" && words[last] == self.file;
        }
        let reaches = |&(at, word): &(usize, &&str)| {
            let is_in = |list: &str| word.split('_').any(|part| list.split(' ').any(|stem| stem == part));
            let next = words.get(at + 2).copied();
            let takes_a_file =
                is_in(self.file_calls) && next != Some("stderr") || *word == "getline" && next == Some("&");
            let is_print = self.file == "stdout" && *word == "print";
            is_in(self.stems) && !settled.contains(&at)
                || is_in(BACK_DOORS)
                || is_print
                || is_reopened && takes_a_file
        };
        words.iter().enumerate().find(reaches).map(|(_, word)| *word)
    }
}

/// Returns the place of the last word in the brackets after the one `at` that place, if that is a call.
fn last_argument(words: &[&str], at: usize) -> Option<usize> {
    let is_call =
        words.get(at + 1) == Some(&"(") && !matches!(words[..at].last(), Some(&"define" | &"undef"));
    let mut depth = 0;
    let closing = words[at + 1..].iter().position(|&word| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        depth == 0
    })?;
    is_call.then_some(at + closing)
}

/// Returns whether the word `at` that place is below the `header`, or in a macro that is used only there.
fn expands_below(words: &[&str], at: usize, header: usize) -> bool {
    let line = words[..at].iter().rposition(|&word| word == "\n").map_or(0, |end| end + 1);
    at >= header
        || matches!(words[line..], ["#", "define", name, ..] if words[..header].iter().filter(|&&word| word == name).count() == 1)
}

/// Returns `##`, if a macro may paste a name together. After a comma it only drops that.
fn pasting(words: &[&str]) -> Option<&'static str> {
    let pastes = |four: &[&str]| {
        matches!(four, [before, "#", "#", _] if *before != ",") || four == ["%", ":", "%", ":"]
    };
    words.windows(4).any(pastes).then_some("a name that ## pastes")
}
