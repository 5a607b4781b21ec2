//! What one cell of a table is.

use super::alphabet::{Alphabet, Class};

pub const LONGEST_CELL: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number(f64),
    /// `True` or `False`, a mark, or anything in quotes.
    OtherValue,
    /// A single one that is neither wall nor mark.
    Letter,
    /// Any other single character.
    Character,
    Word,
}

pub struct Cell {
    pub kind: Kind,
    /// Longer than one character, without its quotes.
    pub is_word: bool,
    /// As `111` is, where 1 is a wall. A map of characters has those too.
    pub is_run_of_walls: bool,
    /// Its class if the walls are a list of characters, and if they are a list of words.
    pub as_character: Class,
    pub as_word: Class,
}

impl Cell {
    /// `written` is not empty.
    pub fn new(written: &[u8], alphabet: &Alphabet) -> Cell {
        let text = match written {
            [first @ (b'"' | b'\''), inside @ .., last] if first == last && !inside.is_empty() => inside,
            _ => written,
        };
        let is_word = text.len() > 1;
        let class = |byte: u8| alphabet.classes[usize::from(byte)];
        let as_character = class(text[0]);
        let is_mark = !is_word && matches!(as_character, Class::Mark(_));
        let is_truth = text.eq_ignore_ascii_case(b"true") || text.eq_ignore_ascii_case(b"false");
        let kind = match number(text) {
            Some(number) => Kind::Number(number),
            None if is_mark || is_truth || text.len() < written.len() => Kind::OtherValue,
            None if is_word => Kind::Word,
            None if text[0].is_ascii_alphabetic() && as_character == Class::Free => Kind::Letter,
            None => Kind::Character,
        };
        let is_wall =
            |word: &[u8]| word == text || number(word).is_some_and(|number| kind == Kind::Number(number));
        let as_word = match is_mark {
            true => as_character,
            false if alphabet.wall_words().any(is_wall) => Class::Wall,
            false => Class::Free,
        };
        // A mark is no evidence either, and a sign is.
        let is_plain_wall = written[0] != b'-' && written.iter().all(|&byte| class(byte) != Class::Free);
        let is_named_word = is_word && as_word == Class::Wall && text.iter().any(|&byte| byte != text[0]);
        Cell {
            kind,
            is_word,
            is_run_of_walls: is_plain_wall && !(is_named_word && text[0].is_ascii_alphanumeric()),
            as_character,
            as_word,
        }
    }
}

/// Digits such as `010` are a row of squares sooner than a number.
fn number(text: &[u8]) -> Option<f64> {
    match text {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [_] | [b'0', b'0'..=b'9', ..] | [b'.', ..] => None,
        _ => str::from_utf8(text).ok()?.parse().ok().filter(|number: &f64| number.is_finite()),
    }
}
