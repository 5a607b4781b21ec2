//! The blocks of a stored input: UTF-8 that can be read at any offset, by several threads at once.
//!
//! Blocks of bytes in memory borrow them, so nothing is copied.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use super::block::{Block, PAGE, READ_AT, READ_BYTES};
use super::frame::{Blocks, Cutter};
use super::title::Opening;

pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether an input that starts with `bytes` is no UTF-16.
pub fn needs_no_decoding(bytes: &[u8]) -> bool {
    !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// It is told each range of an input in memory that has been read, so that a mapping can give pages back.
pub type Passed<'a> = &'a (dyn Fn(Range<usize>) + Sync);

#[derive(Clone, Copy)]
pub enum Stored<'a> {
    Bytes {
        bytes: &'a [u8],
        passed: Passed<'a>,
    },
    /// Offsets count from `start`.
    File {
        file: &'a File,
        start: u64,
    },
}

impl<'a> Stored<'a> {
    /// Fills `buffer` from `offset` on, and returns the count of bytes. It is short only where the input ends.
    pub fn read_at(self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        #[cfg(unix)]
        let read = <File as std::os::unix::fs::FileExt>::read_at;
        #[cfg(windows)]
        let read = <File as std::os::windows::fs::FileExt>::seek_read;

        let (file, start) = match self {
            Stored::Bytes { bytes, .. } => return bytes.get(offset as usize..).unwrap_or(&[]).read(buffer),
            Stored::File { file, start } => (file, start),
        };
        let mut filled = 0;
        while filled < buffer.len() {
            match read(file, &mut buffer[filled..], start + offset + filled as u64) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }

    pub fn pass(self, range: Range<u64>) {
        if let Stored::Bytes { passed, .. } = self {
            passed(range.start as usize..range.end as usize);
        }
    }

    /// Returns the blocks of that `range`, as far as the input reaches.
    pub fn slicer(self, range: Range<u64>) -> Slicer<'a> {
        Slicer { stored: self, at: range.start, end: range.end, cutter: Cutter::default() }
    }

    /// Returns the blocks of all that follows a byte order mark.
    pub fn whole(self) -> io::Result<Slicer<'a>> {
        let mut first = [0; BYTE_ORDER_MARK.len()];
        self.read_at(&mut first, 0)?;
        let start = if first == BYTE_ORDER_MARK { first.len() as u64 } else { 0 };
        Ok(self.slicer(start..u64::MAX))
    }
}

pub struct Slicer<'a> {
    stored: Stored<'a>,
    /// Where the next block starts.
    pub at: u64,
    end: u64,
    cutter: Cutter,
}

impl<'a> Slicer<'a> {
    /// Passes the title, and tells what was there.
    pub fn open(stored: Stored<'a>) -> io::Result<(Self, Opening)> {
        let mut slicer = stored.whole()?;
        let opening = Opening::read(&mut slicer)?;
        slicer.at -= opening.rest.len() as u64;
        Ok((slicer, opening))
    }

    fn advance(&mut self, bytes: usize) {
        self.stored.pass(self.at..self.at + bytes as u64);
        self.at += bytes as u64;
    }
}

/// For the opening, and for UTF-16.
impl Read for Slicer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stored.read_at(buffer, self.at).inspect(|&count| self.advance(count))
    }
}

impl<'a> Blocks<'a> for Slicer<'a> {
    #[inline(never)]
    fn next_block(&mut self, block: &mut Block<'a>) -> io::Result<()> {
        let wanted = (self.end - self.at).min(READ_BYTES as u64) as usize;
        block.text = match self.stored {
            Stored::Bytes { bytes, .. } => {
                block.borrowed = Some(bytes);
                self.at as usize..bytes.len().min(self.at as usize + wanted)
            }
            Stored::File { start, .. } => {
                // The system copies fastest between the same places in two pages.
                let first = READ_AT - PAGE + (start + self.at) as usize % PAGE;
                first..first + self.stored.read_at(&mut block.bytes[first..][..wanted], self.at)?
            }
        };
        let length = block.text.len();
        block.is_last = length < READ_BYTES;
        block.bytes_read = self.at + length as u64;
        let carried = self.cutter.trim(block);
        self.advance(length - carried);
        Ok(())
    }
}
