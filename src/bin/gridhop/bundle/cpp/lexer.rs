//! Finds the directives and the words of a C++ file, outside its comments and literals.
//!
//! It stays bytes, since comments come in any encoding. It settles no condition: the real preprocessor
//! would fix a judge's to this machine's values.

use std::ops::Range;

use memchr::memmem;

/// A line that starts with `#`.
pub struct Directive {
    /// From the `#` through the line's end.
    pub place: Range<usize>,
    pub name: String,
    /// What follows the name, without comments.
    pub rest: String,
    /// Whether any code stands between the directive before and this one.
    pub follows_code: bool,
}

impl Directive {
    /// The macro that it defines or tests.
    pub fn subject(&self) -> &str {
        self.rest.split(|one| u8::try_from(one).is_ok_and(|byte| !is_word(byte))).next().unwrap_or("")
    }

    /// Whether it is `#ifndef NAME` or `#if !defined(NAME)`.
    fn tests_absence_of(&self, name: &str) -> bool {
        self.name == "ifndef" && self.subject() == name
            || self.name == "if" && self.rest.replace([' ', '(', ')'], "") == format!("!defined{name}")
    }

    pub fn opens(&self) -> bool {
        self.name.starts_with("if")
    }

    /// `#else`, `#elif` and their like.
    pub fn branches(&self) -> bool {
        self.name.starts_with("el")
    }
}

#[derive(Default)]
pub struct Lexed {
    pub directives: Vec<Directive>,
    pub words: Vec<String>,
    ends_with_code: bool,
}

impl Lexed {
    pub fn new(text: &[u8]) -> Lexed {
        let mut lexed = Lexed::default();
        // Where the directive in hand starts, and its text so far.
        let mut directive: Option<(usize, Vec<u8>)> = None;
        let mut is_line_empty = true;
        let mut at = 0;
        while at < text.len() || directive.is_some() {
            let rest = &text[at.min(text.len())..];
            let wants_path = directive.as_ref().is_some_and(|(_, so_far)| so_far.trim_ascii() == b"include");
            let (length, kind) = token(rest, wants_path);
            match (kind, &mut directive) {
                (Kind::LineEnd, _) => {
                    is_line_empty = true;
                    if let Some((start, whole)) = directive.take() {
                        lexed.add(start..at + length, &String::from_utf8_lossy(&whole));
                    }
                }
                (Kind::Splice, _) | (Kind::Blank, None) => {}
                (Kind::Blank, Some((_, so_far))) => so_far.push(b' '),
                (_, Some((_, so_far))) => so_far.extend(&rest[..length]),
                (_, None) if is_line_empty && rest[0] == b'#' => directive = Some((at, Vec::new())),
                (_, None) => (is_line_empty, lexed.ends_with_code) = (false, true),
            }
            if kind == Kind::Word {
                lexed.words.push(String::from_utf8_lossy(&rest[..length]).into());
            }
            at += length;
        }
        lexed
    }

    fn add(&mut self, place: Range<usize>, text: &str) {
        let text = text.trim();
        let (name, rest) =
            text.split_at(text.find(|one: char| !one.is_alphabetic() && one != '_').unwrap_or(text.len()));
        let follows_code = std::mem::take(&mut self.ends_with_code);
        self.directives.push(Directive { place, name: name.into(), rest: rest.trim().into(), follows_code });
    }

    /// The macro `X`, if the whole file is `#ifndef X`, `#define X`, anything, and the matching `#endif`.
    pub fn guard(&self) -> Option<&str> {
        let [test, definition, inside @ .., _] = &self.directives[..] else { return None };
        let mut depth = 1;
        let stays_open = inside.iter().all(|one| {
            depth += i32::from(one.opens()) - i32::from(one.name == "endif");
            depth > i32::from(one.branches())
        });
        let is_whole = stays_open && depth == 1 && !test.follows_code && !self.ends_with_code;
        let is_guard = definition.name == "define" && test.tests_absence_of(definition.subject());
        (is_whole && is_guard).then(|| definition.subject())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The end of the text is one too.
    LineEnd,
    /// A backslash that joins two lines.
    Splice,
    /// A comment is one too.
    Blank,
    Word,
    Other,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

/// The length of the splice that `text` starts with, if any.
fn splice(text: &[u8]) -> Option<usize> {
    let blanks = text.strip_prefix(b"\\")?.iter().take_while(|byte| b" \t\r".contains(byte)).count();
    (text.get(1 + blanks) == Some(&b'\n')).then_some(blanks + 2)
}

/// Returns each token of `text`. A line that names a header, or has a pragma, is one.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (&str, Kind)> {
    std::iter::from_fn(move || {
        let (length, kind) = match text.starts_with("#include") || text.starts_with("#pragma") {
            true => (text.find('\n').unwrap_or(text.len()), Kind::Other),
            false => token(text.as_bytes(), false),
        };
        let word;
        (word, text) = text.split_at(length);
        (length > 0).then_some((word, kind))
    })
}

/// The length and the kind of what `text` starts with.
fn token(text: &[u8], wants_path: bool) -> (usize, Kind) {
    let through = |start: usize, end: &[u8]| {
        memmem::find(&text[start..], end).map_or(text.len(), |at| start + at + end.len())
    };
    if let Some(length) = splice(text) {
        return (length, Kind::Splice);
    }
    match text {
        [] | [b'\n', ..] => (text.len().min(1), Kind::LineEnd),
        [b'/', b'*', ..] => (through(2, b"*/"), Kind::Blank),
        [b'/', b'/', ..] => (quoted(text, b'\n', false), Kind::Blank),
        [b'<', ..] if wants_path => (quoted(text, b'>', false), Kind::Other),
        [quote @ (b'"' | b'\''), ..] => (quoted(text, *quote, !wants_path), Kind::Other),
        [first, ..] if first.is_ascii_whitespace() => (1, Kind::Blank),
        [first, ..] if first.is_ascii_digit() => {
            // As in 1'000.
            let goes_on = |at: &usize| {
                is_word(text[*at])
                    || text[*at] == b'\'' && text.get(at + 1).is_some_and(|&next| is_word(next))
            };
            ((0..text.len()).take_while(goes_on).count(), Kind::Other)
        }
        [first, ..] if is_word(*first) => {
            let length = text.iter().take_while(|&&byte| is_word(byte)).count();
            if !matches!(&text[..length], b"R" | b"LR" | b"uR" | b"UR" | b"u8R")
                || text.get(length) != Some(&b'"')
            {
                return (length, Kind::Word);
            }
            let start = through(length, b"(");
            let delimiter = text.get(length + 1..start - 1).unwrap_or(b"");
            (through(start, &[b")", delimiter, b"\""].concat()), Kind::Other)
        }
        _ => (1, Kind::Other),
    }
}

/// The length through the next `closing` byte, or up to the end of the line.
fn quoted(text: &[u8], closing: u8, has_escapes: bool) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != b'\n' {
        if text[at] == closing {
            return at + 1;
        }
        at += splice(&text[at..]).unwrap_or(1 + usize::from(has_escapes && text[at] == b'\\'));
    }
    at.min(text.len())
}
