//! A reader of UTF-8 without a byte order mark, over a reader of UTF-8 or UTF-16.
//!
//! It never reads more than it needs to give something, so that typed input is not kept waiting.

use std::io::{self, ErrorKind, Read};

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";
const LITTLE_MARK: &[u8] = b"\xff\xfe";
const BIG_MARK: &[u8] = b"\xfe\xff";
const UTF16_READ_BYTES: usize = 1 << 15;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { unit: fn([u8; 2]) -> u16 },
}

pub struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// Read, but not decoded yet.
    raw: Vec<u8>,
    /// Decoded, and given out up to `given`.
    decoded: Vec<u8>,
    given: usize,
    ended: bool,
    /// The bytes taken from the source.
    pub bytes_read: u64,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        let (raw, decoded) = (Vec::new(), Vec::new());
        Decoder { source, encoding: Encoding::Unknown, raw, decoded, given: 0, ended: false, bytes_read: 0 }
    }

    /// Gives 0 only at the end. A terminal can be read after its end, so the end is remembered.
    fn read_source(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            match self.source.read(buffer) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.bytes_read += count as u64;
                    return Ok(count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }

    fn read_raw(&mut self, most: usize) -> io::Result<()> {
        let mut raw = std::mem::take(&mut self.raw);
        let held = raw.len();
        raw.resize(held + most, 0);
        let count = self.read_source(&mut raw[held..])?;
        raw.truncate(held + count);
        self.raw = raw;
        Ok(())
    }

    fn find_encoding(&mut self, first_read: usize) -> io::Result<()> {
        let undecided = |raw: &[u8]| {
            [UTF8_MARK, LITTLE_MARK, BIG_MARK]
                .iter()
                .any(|mark| mark.len() > raw.len() && mark.starts_with(raw))
        };
        while !self.ended && undecided(&self.raw) {
            self.read_raw(first_read)?;
        }
        let (encoding, mark) = match &self.raw {
            raw if raw.starts_with(LITTLE_MARK) => {
                (Encoding::Utf16 { unit: u16::from_le_bytes }, LITTLE_MARK.len())
            }
            raw if raw.starts_with(BIG_MARK) => {
                (Encoding::Utf16 { unit: u16::from_be_bytes }, BIG_MARK.len())
            }
            raw if raw.starts_with(UTF8_MARK) => (Encoding::Utf8, UTF8_MARK.len()),
            _ => (Encoding::Utf8, 0),
        };
        self.encoding = encoding;
        self.raw.drain(..mark);
        match encoding {
            Encoding::Utf16 { unit } => self.decode_utf16(unit),
            _ => self.decoded = std::mem::take(&mut self.raw),
        }
        Ok(())
    }

    /// Decodes the whole characters in `raw`. Broken ones become U+FFFD, which no format accepts.
    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16) {
        let (mut pairs, odd) = self.raw.as_chunks::<2>();
        if !self.ended && pairs.last().is_some_and(|&pair| (0xd800..0xdc00).contains(&unit(pair))) {
            pairs = &pairs[..pairs.len() - 1];
        }
        let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
        let mut text: String =
            characters.map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        let mut used = 2 * pairs.len();
        if self.ended && !odd.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
            used += 1;
        }
        self.raw.drain(..used);
        (self.decoded, self.given) = (text.into_bytes(), 0);
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.given == self.decoded.len() {
            match self.encoding {
                Encoding::Unknown => self.find_encoding(buffer.len())?,
                Encoding::Utf8 => return self.read_source(buffer),
                Encoding::Utf16 { .. } if self.ended && self.raw.is_empty() => return Ok(0),
                Encoding::Utf16 { unit } => {
                    self.read_raw(UTF16_READ_BYTES)?;
                    self.decode_utf16(unit);
                }
            }
        }
        let count = (&self.decoded[self.given..]).read(buffer)?;
        self.given += count;
        Ok(count)
    }
}
