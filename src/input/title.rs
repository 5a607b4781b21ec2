//! What stands above the count: separators, and perhaps a title such as `Sample input 1`.

use std::io::{self, Read};

use memchr::memchr2;

use super::text::{separator_bytes, unfinished_bytes};
use super::{Location, Position, Unit, first_unit};

/// A line is a title only if a letter comes within this many characters of its first.
const LETTER_WITHIN: usize = 1024;
const READ_BYTES: usize = 4096;
/// The most that [`Opening::rest`] can hold.
pub const MAX_REST_BYTES: usize = 4 * LETTER_WITHIN + READ_BYTES + 4;

/// The start of an input, read past.
pub struct Opening {
    pub title: Option<Location>,
    /// A title such as `T=2` may be the count itself.
    pub title_has_digit: bool,
    /// The program that seems to have compressed the input.
    pub packer: Option<&'static str>,
    /// Text that was read ahead, and where it starts.
    pub rest: Vec<u8>,
    pub position: Position,
}

impl Opening {
    pub fn read(source: &mut impl Read) -> io::Result<Opening> {
        let mut opening = Opening {
            title: None,
            title_has_digit: false,
            packer: None,
            rest: Vec::new(),
            position: Position::START,
        };
        opening.read_more(source)?;
        opening.packer = packer(&opening.rest);
        opening.skip_separators(source)?;
        if opening.is_at_title(source)? {
            opening.title = Some(opening.position.location);
            opening.skip_line(source)?;
        }
        Ok(opening)
    }

    fn skip_separators(&mut self, source: &mut impl Read) -> io::Result<()> {
        while self.peek(0, source)?.is_some_and(Unit::is_separator) {
            self.consume(separator_bytes(&self.rest));
        }
        Ok(())
    }

    fn is_at_title(&mut self, source: &mut impl Read) -> io::Result<bool> {
        let mut offset = 0;
        for _ in 0..LETTER_WITHIN {
            match self.peek(offset, source)? {
                None | Some(Unit::Char('\n' | '\r')) => break,
                Some(Unit::Char('0'..='9')) if offset == 0 => break,
                Some(Unit::Char(character)) if character.is_alphabetic() => return Ok(true),
                Some(unit) => offset += unit.bytes(),
            }
        }
        Ok(false)
    }

    fn skip_line(&mut self, source: &mut impl Read) -> io::Result<()> {
        loop {
            let end = memchr2(b'\n', b'\r', &self.rest);
            let length = end.unwrap_or(self.rest.len());
            self.title_has_digit |= self.rest[..length].iter().any(u8::is_ascii_digit);
            self.consume(length);
            if end.is_some() || !self.read_more(source)? {
                return Ok(());
            }
        }
    }

    /// The character at `offset`, read only if it has not arrived whole.
    fn peek(&mut self, offset: usize, source: &mut impl Read) -> io::Result<Option<Unit>> {
        while self.rest.len() - unfinished_bytes(&self.rest[offset..]) == offset && self.read_more(source)? {}
        Ok(first_unit(&self.rest[offset..]))
    }

    fn read_more(&mut self, source: &mut impl Read) -> io::Result<bool> {
        let mut buffer = [0; READ_BYTES];
        let count = source.read(&mut buffer)?;
        self.rest.extend_from_slice(&buffer[..count]);
        Ok(count > 0)
    }

    fn consume(&mut self, bytes: usize) {
        self.position.advance(&self.rest[..bytes]);
        self.rest.drain(..bytes);
    }
}

/// The compressor whose files open with the same three bytes as `text`. It only words a message.
fn packer(text: &[u8]) -> Option<&'static str> {
    match text {
        [0x1f, 0x8b, 0x08, ..] => Some("gzip"),
        [b'P', b'K', 0x03, ..] => Some("zip"),
        [b'B', b'Z', b'h', ..] => Some("bzip2"),
        [0xfd, b'7', b'z', ..] => Some("xz"),
        [0x28, 0xb5, 0x2f, ..] => Some("zstd"),
        _ => None,
    }
}
