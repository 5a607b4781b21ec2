//! What one cell of a table is.

use super::alphabet::{Alphabet, Class};

pub const LONGEST_CELL: usize = 40;

/// By its spelling alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number(f64),
    /// `True` or `False`, or anything in quotes.
    Literal,
    Character,
    Word,
    /// Such as `#..` or `010`, which the grammar has no place for.
    Other,
}

pub struct Cell<'a> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'a [u8],
    pub is_quoted: bool,
    /// Its class where every cell is one character, and where some are longer.
    pub as_character: Class,
    pub as_word: Class,
}

impl<'a> Cell<'a> {
    /// `written` is not empty.
    pub fn new(written: &'a [u8], alphabet: &Alphabet) -> Cell<'a> {
        let text = match written {
            [first @ (b'"' | b'\''), inside @ .., last] if first == last && !inside.is_empty() => inside,
            _ => written,
        };
        let is_truth = text.eq_ignore_ascii_case(b"true") || text.eq_ignore_ascii_case(b"false");
        let name = text.strip_prefix(b"-").unwrap_or(text);
        let kind = match number(text) {
            Some(number) => Kind::Number(number),
            None if is_truth || text.len() < written.len() => Kind::Literal,
            None if text.len() == 1 => Kind::Character,
            None if name[0].is_ascii_alphabetic() && name.iter().all(is_in_words) => Kind::Word,
            None => Kind::Other,
        };
        let is_named =
            |word: &[u8]| word == text || number(word).is_some_and(|one| kind == Kind::Number(one));
        let as_word = match alphabet.classes[usize::from(text[0])] {
            mark @ Class::Mark(_) if text.len() == 1 => mark,
            _ if alphabet.wall_words().any(is_named) => Class::Wall,
            _ => Class::Free,
        };
        let is_listed = as_word == Class::Free && alphabet.wall_characters.contains(&text[0]);
        Cell {
            kind,
            text,
            is_quoted: text.len() < written.len(),
            as_character: if is_listed { Class::Wall } else { as_word },
            as_word,
        }
    }
}

fn is_in_words(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-/".contains(byte)
}

/// Digits such as `010` are a row of squares sooner than a number.
pub fn number(text: &[u8]) -> Option<f64> {
    match text {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [_] | [b'0', b'0'..=b'9', ..] | [b'.', ..] => None,
        _ => str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
