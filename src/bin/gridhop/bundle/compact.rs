//! The kernel's files in few bytes, so that a user's program keeps most of a judge's limit on size.

use super::modules::{BASE, VECTORS, modules};
use super::{Embedded, stripped};

/// The modules of `files`, with their names, and without comments or what they never call.
pub fn compact(files: &[Embedded]) -> String {
    let whole = modules(files);
    // The user may call any method of `io`, but none of the files under it.
    let private =
        Vec::from_iter(VECTORS.iter().chain(BASE).flat_map(|(_, text)| text.lines().filter_map(method_name)));
    let is_unused = |name: &str| private.contains(&name) && !whole.contains(&format!(".{name}("));
    tightened(&stripped(&without_methods(&whole, is_unused)))
}

/// The name of the method that starts on `line`. An operator's line starts with its trait, so it has none.
fn method_name(line: &str) -> Option<&str> {
    let signature = line.trim_start().trim_start_matches("pub ").strip_prefix("fn ")?;
    let (with_generics, parameters) = signature.split_once('(')?;
    let name = with_generics.split('<').next()?;
    parameters.trim_start_matches("&mut ").starts_with("self").then_some(name)
}

/// `text` is formatted, so a method ends at the first line of its indent that closes it.
fn without_methods(text: &str, is_unused: impl Fn(&str) -> bool) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut kept: Vec<&str> = Vec::new();
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if !method_name(line).is_some_and(&is_unused) {
            kept.push(line);
            continue;
        }
        kept.pop_if(|before| before.trim_start().starts_with("#[inline"));
        if line.ends_with('{') {
            lines.find(|later| indent(later) == indent(line) && later.trim() == "}");
        }
    }
    kept.join("\n")
}

/// Our code without the blanks that part no tokens, and with a line for each large item. A line with a
/// literal keeps its spaces. One `allow` around it all replaces those inside.
fn tightened(text: &str) -> String {
    let is_word = |one: char| one.is_alphanumeric() || "_'#$".contains(one);
    let is_bracket = |one: char| "{}()[],;".contains(one);
    let may_touch = |(a, b): (char, char)| {
        is_bracket(a) || is_bracket(b) || is_word(a) != is_word(b) || a == ':' && b != ':'
    };
    let mut tight = String::new();
    for line in text.lines().filter(|line| !line.starts_with("#[allow(")) {
        if ["pub mod ", "impl", "macro_rules!"].iter().any(|item| line.starts_with(item)) {
            tight.push('\n');
        }
        let has_literal = line.contains('"') || line.contains("' '");
        for word in line.split(|one| one == ' ' && !has_literal) {
            if !tight.chars().next_back().zip(word.chars().next()).is_none_or(may_touch) {
                tight.push(' ');
            }
            tight += word;
        }
    }
    tight
}
