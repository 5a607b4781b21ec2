//! Cuts the stream into blocks that end between numbers, so that each can be scanned by itself.
//!
//! A block ends at its last line end or space, found by memchr, or later if another separator
//! follows. All that waits for the next block is an unfinished number or character: memory does not
//! depend on the length of a line, and a case is answered as soon as it is complete.

use std::io::{self, Read};

use memchr::memrchr3;

use super::block::READ_AT;
use super::text::unfinished_bytes;
use super::title::Opening;
use super::{Block, Decoder, Location, Position};

const MAX_DIGITS: usize = u32::MAX.ilog10() as usize + 1;

pub struct Framer<R> {
    source: Decoder<R>,
    /// The start of the next block.
    carry: Vec<u8>,
    /// Leading zeros dropped from the number in `carry`, which may have any count of them.
    dropped_zeros: u64,
    /// `carry` holds what was read with the opening, which may be all that a typist will send.
    read_ahead: bool,
}

impl<R: Read> Framer<R> {
    /// Reads past the title. Also gives where the first block starts, and where the title was.
    pub fn open(source: R) -> io::Result<(Self, Position, Option<Location>)> {
        let mut source = Decoder::new(source);
        let Opening { title, rest, position } = Opening::read(&mut source)?;
        Ok((Framer { source, carry: rest, dropped_zeros: 0, read_ahead: true }, position, title))
    }

    /// Fills `block` with one read at most. The block may be empty without being the last.
    #[inline(never)]
    pub fn read_block(&mut self, block: &mut Block) -> io::Result<()> {
        let start = READ_AT - self.carry.len();
        block.bytes[start..READ_AT].copy_from_slice(&self.carry);
        let mut end = READ_AT;
        block.is_last = false;
        if !std::mem::take(&mut self.read_ahead) {
            end += self.source.read(&mut block.bytes[READ_AT..])?;
            block.is_last = end == READ_AT;
        }

        let text = &block.bytes[start..end];
        let (whole, zeros) = if block.is_last { (text.len(), 0) } else { cut(text) };
        self.carry.clear();
        self.carry.extend_from_slice(&text[whole + zeros..]);
        block.text = start..start + whole;
        block.dropped_zeros = if whole > 0 { std::mem::take(&mut self.dropped_zeros) } else { 0 };
        self.dropped_zeros += zeros as u64;
        block.digit_follows = self.carry.first().is_some_and(u8::is_ascii_digit);
        block.bytes_read = self.source.bytes_read;
        Ok(())
    }
}

/// The length of the text that can be scanned now, and of the spare zeros that follow it.
fn cut(text: &[u8]) -> (usize, usize) {
    let tail = &text[memrchr3(b'\n', b'\r', b' ', text).map_or(0, |blank| blank + 1)..];
    let end = text.len() - unfinished_bytes(tail);
    let digits = text[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let whole = end - digits;
    let zeros =
        text[whole..end].iter().take_while(|&&byte| byte == b'0').count().min(digits.saturating_sub(1));
    // No later byte can save a number with too many digits, so do not wait for its end.
    if digits - zeros > MAX_DIGITS { (end, 0) } else { (whole, zeros) }
}
