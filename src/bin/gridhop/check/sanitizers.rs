//! What a sanitizer, a checked container or a panic has said, with the user's own line first.

use std::collections::HashSet;
use std::path::PathBuf;

use super::explain::{indented, lines};
use crate::failure::tame;

const OPENINGS: [&str; 5] = ["Sanitizer: ", ": runtime error: ", "/debug/", "In function:", " panicked at "];
const SHOWN_LINES: usize = 30;
const SHOWN_CHARACTERS: usize = 200;

/// `None` if `errors` holds no such report. `sources` are the user's files.
pub fn report(errors: &str, sources: &[PathBuf]) -> Option<String> {
    let lines = lines(errors);
    let first = lines.iter().position(|line| OPENINGS.iter().any(|opening| line.contains(opening)))?;
    let place =
        lines[first..].iter().find_map(|line| sources.iter().find_map(|source| place_in(line, source)));
    let title = place.map_or(String::new(), |place| format!(" at {}", tame(place, SHOWN_CHARACTERS)));
    let folded = folded(&lines[first..]);
    let shown = Vec::from_iter(folded.iter().take(SHOWN_LINES).map(String::as_str));
    Some(indented(&format!("A check of --debug stopped it{title}"), &shown, SHOWN_CHARACTERS))
}

/// The `NAME:LINE` in `line` that is in `source`.
fn place_in<'a>(line: &'a str, source: &std::path::Path) -> Option<&'a str> {
    let name = format!("{}:", source.file_name()?.to_str()?);
    let is_whole_name = |&(start, _): &(usize, &str)| start == 0 || line[..start].ends_with([' ', '/', '\\']);
    let (start, _) = line.match_indices(&name).find(is_whole_name)?;
    let digits = line[start + name.len()..].bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| &line[start..start + name.len() + digits])
}

/// Recursion repeats the frames of a stack trace, which look like `#7 0x5f3a in solve(int) main.cpp:4`.
fn folded(lines: &[&str]) -> Vec<String> {
    let mut seen = HashSet::new();
    let is_repeat =
        |line: &&str| match line.trim_start().split_once(" 0x").filter(|(number, _)| number.starts_with('#'))
        {
            Some((_, frame)) => !seen.insert(frame.to_owned()),
            None => {
                seen.clear();
                false
            }
        };
    let marked = Vec::from_iter(lines.iter().zip(lines.iter().map(is_repeat)));
    let shown = |run: &[(&&str, bool)]| match run[0] {
        (_, true) => format!("    ... and {} frames that repeat those above", run.len()),
        (line, false) => line.to_string(),
    };
    marked.chunk_by(|a, b| a.1 && b.1).map(shown).collect()
}
