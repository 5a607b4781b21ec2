//! The blocks of an input that is in memory as UTF-8. They borrow it, so no byte is copied.

use std::io::{self, Read};

use super::block::{Block, READ_BYTES};
use super::frame::{Blocks, Cutter};
use super::title::Opening;

/// Whether an input that starts with `bytes` is no UTF-16.
pub fn needs_no_decoding(bytes: &[u8]) -> bool {
    !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub struct Slicer<'a> {
    bytes: &'a [u8],
    at: usize,
    cutter: Cutter,
    /// It is told each offset from which text is taken.
    passing: &'a (dyn Fn(usize) + Sync),
}

impl<'a> Slicer<'a> {
    /// Passes the title, and tells what was there.
    pub fn open(bytes: &'a [u8], passing: &'a (dyn Fn(usize) + Sync)) -> io::Result<(Self, Opening)> {
        let mark = "\u{feff}".as_bytes();
        let at = if bytes.starts_with(mark) { mark.len() } else { 0 };
        let mut slicer = Slicer { bytes, at, cutter: Cutter::default(), passing };
        let opening = Opening::read(&mut slicer)?;
        slicer.at -= opening.rest.len();
        Ok((slicer, opening))
    }
}

/// For the opening.
impl Read for Slicer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (self.passing)(self.at);
        (&self.bytes[self.at..]).read(buffer).inspect(|count| self.at += count)
    }
}

impl<'a> Blocks<'a> for Slicer<'a> {
    #[inline(never)]
    fn next_block(&mut self, block: &mut Block<'a>) -> io::Result<()> {
        (self.passing)(self.at);
        let end = self.bytes.len().min(self.at + READ_BYTES);
        block.borrowed = Some(self.bytes);
        block.text = self.at..end;
        block.is_last = end == self.bytes.len();
        block.bytes_read = end as u64;
        self.at = end - self.cutter.trim(block);
        Ok(())
    }
}
