//! What one cell of a table is.

use super::alphabet::{Alphabet, Class};

pub const LONGEST_CELL: usize = 40;

pub struct Cell<'a> {
    pub number: Option<f64>,
    /// Without its quotes.
    pub text: &'a [u8],
    pub is_quoted: bool,
    pub class: Class,
    /// Whether it is only one character of the walls' name, as `X` is of `XT`.
    pub is_part_of_name: bool,
}

impl<'a> Cell<'a> {
    /// `written` is not empty.
    pub fn new(written: &'a [u8], alphabet: &Alphabet) -> Cell<'a> {
        let text = match written {
            [first @ (b'"' | b'\''), inside @ .., last] if first == last && !inside.is_empty() => inside,
            _ => written,
        };
        let value = number(text);
        let is_named = |word: &[u8]| word == text || value.is_some() && number(word) == value;
        let as_word = match alphabet.classes[usize::from(text[0])] {
            mark @ Class::Mark(_) if text.len() == 1 => mark,
            _ if alphabet.wall_words().any(is_named) => Class::Wall,
            _ => Class::Free,
        };
        let is_part_of_name =
            as_word == Class::Free && text.len() == 1 && alphabet.wall_characters.contains(&text[0]);
        let class = if is_part_of_name && !alphabet.may_be_one_name { Class::Wall } else { as_word };
        Cell { number: value, text, is_quoted: text.len() < written.len(), class, is_part_of_name }
    }
}

/// Digits such as `010` are a row of squares sooner than a number.
pub fn number(text: &[u8]) -> Option<f64> {
    match text {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [_] | [b'0', b'0'..=b'9', ..] | [b'.', ..] => None,
        _ => str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
