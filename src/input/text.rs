//! Characters one at a time, for everything off the fast path.

use crate::error::Error;

/// What some bytes start with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Char(char),
    /// A byte that is no UTF-8, or the first of a character that is cut short.
    Stray(u8),
}

impl Unit {
    pub fn bytes(self) -> usize {
        match self {
            Unit::Char(character) => character.len_utf8(),
            Unit::Stray(_) => 1,
        }
    }

    /// Line ends, spaces, tabs, semicolons, and no-break and ideographic spaces.
    pub fn is_separator(self) -> bool {
        matches!(
            self,
            Unit::Char('\n' | '\r' | ' ' | '\t' | ';' | '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}')
        )
    }

    /// The error for meeting this among numbers.
    pub fn unexpected(self) -> Error {
        match self {
            Unit::Char(',') => Error::Comma,
            Unit::Char(character) => Error::UnexpectedCharacter(character),
            Unit::Stray(byte) => Error::NotText(byte),
        }
    }
}

#[inline]
pub fn first_unit(text: &[u8]) -> Option<Unit> {
    let &first = text.first()?;
    if first.is_ascii() {
        return Some(Unit::Char(first.into()));
    }
    // A mapped file may change between the check for UTF-8 and the decoding, so both work on a copy.
    let mut copy = [0; 4];
    let length = text.len().min(copy.len());
    copy[..length].copy_from_slice(&text[..length]);
    let start = copy[..length].utf8_chunks().next()?;
    Some(start.valid().chars().next().map_or(Unit::Stray(first), Unit::Char))
}

/// How many bytes at the end of `text` begin a character that more bytes could finish.
pub fn unfinished_bytes(text: &[u8]) -> usize {
    let unfinished = |count: &usize| {
        str::from_utf8(&text[text.len() - count..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (1..=text.len().min(3)).find(unfinished).unwrap_or(0)
}

/// The length of the separators that `text` starts with.
pub fn separator_bytes(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(unit) = first_unit(&text[length..]).filter(|unit| unit.is_separator()) {
        length += unit.bytes();
    }
    length
}
