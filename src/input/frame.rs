//! Cuts the stream into blocks that end between numbers, so that each can be scanned by itself.
//!
//! memchr finds the cut: the block's last line end or space. Only if a rarer separator may follow
//! that is the rest walked through. All that waits for the next block is an unfinished number or
//! character, so memory does not depend on the length of a line, and a case is answered as soon as
//! it is complete.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memchr::memrchr3;

use super::block::Block;
use super::block::READ_AT;
use super::decode::{Decoder, decoder};
use super::text::unfinished_bytes;
use super::title::Opening;

const MAX_DIGITS: usize = u32::MAX.ilog10() as usize + 1;

/// Where blocks come from.
pub trait Blocks<'a> {
    /// Gives `block` the next text. It may be empty without being the last.
    fn next_block(&mut self, block: &mut Block<'a>) -> io::Result<()>;
}

/// The blocks of a stream, with one read each at most.
pub struct Framer<R> {
    source: Decoder<R>,
    bytes_read: Arc<AtomicU64>,
    /// The start of the next block.
    carry: Vec<u8>,
    cutter: Cutter,
    /// `carry` holds what was read with the opening, which may be all that a typist will send.
    read_ahead: bool,
}

impl<R: Read> Framer<R> {
    /// Reads past the title, and tells what was there.
    pub fn open(source: R) -> io::Result<(Self, Opening)> {
        let bytes_read = Arc::default();
        let mut source = decoder(source, Arc::clone(&bytes_read));
        let mut opening = Opening::read(&mut source)?;
        let carry = std::mem::take(&mut opening.rest);
        Ok((Framer { source, bytes_read, carry, cutter: Cutter::default(), read_ahead: true }, opening))
    }
}

impl<R: Read> Blocks<'_> for Framer<R> {
    #[inline(never)]
    fn next_block(&mut self, block: &mut Block) -> io::Result<()> {
        let start = READ_AT - self.carry.len();
        block.bytes[start..READ_AT].copy_from_slice(&self.carry);
        let mut end = READ_AT;
        block.is_last = false;
        if !std::mem::take(&mut self.read_ahead) {
            end += self.source.read(&mut block.bytes[READ_AT..])?;
            block.is_last = end == READ_AT;
        }
        block.text = start..end;
        let carried = self.cutter.trim(block);
        self.carry.clear();
        self.carry.extend_from_slice(&block.bytes[end - carried..end]);
        block.bytes_read = self.bytes_read.load(Relaxed);
        Ok(())
    }
}

#[derive(Default)]
pub struct Cutter {
    /// Leading zeros dropped from the number that waits, which may have any count of them.
    dropped_zeros: u64,
}

impl Cutter {
    /// Ends the text of `block` between numbers. Gives how many of its last bytes must start the next.
    pub fn trim(&mut self, block: &mut Block) -> usize {
        let text = block.text();
        let (whole, zeros) = if block.is_last { (text.len(), 0) } else { cut(text) };
        let carried = text.len() - whole - zeros;
        block.digit_follows = text.get(whole + zeros).is_some_and(u8::is_ascii_digit);
        block.text.end = block.text.start + whole;
        block.dropped_zeros = if whole > 0 { std::mem::take(&mut self.dropped_zeros) } else { 0 };
        self.dropped_zeros += zeros as u64;
        carried
    }
}

/// The length of the text that can be scanned now, and of the spare zeros that follow it.
fn cut(text: &[u8]) -> (usize, usize) {
    let mut whole = memrchr3(b'\n', b'\r', b' ', text).map_or(0, |blank| blank + 1);
    let mut end = text.len();
    if !text[whole..].iter().all(u8::is_ascii_digit) {
        end -= unfinished_bytes(&text[whole..]);
        whole +=
            text[whole..end].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |other| other + 1);
    }
    let digits = end - whole;
    let zeros =
        text[whole..end].iter().take_while(|&&byte| byte == b'0').count().min(digits.saturating_sub(1));
    // No later byte can save a number with too many digits, so do not wait for its end.
    if digits - zeros > MAX_DIGITS { (end, 0) } else { (whole, zeros) }
}
