//! The reader's text: a buffer that is refilled one read at a time, and the count of lines before it.

use std::io::{self, ErrorKind, Read};

use super::scanner::Scanner;
use super::text::{BYTE_ORDER_MARK, check_encoding};
use super::tokens::{TRAIL, Tokens};
use crate::kernel::buffer::{piece, zeros};
use crate::kernel::scan::window::{LEAD, WINDOW};

const READ_BYTES: usize = 64 << 10;

pub struct Source<R> {
    input: R,
    pub scanner: Scanner,
    /// At least `LEAD` bytes, the text from `start` up to `end`, and `TRAIL` digits.
    bytes: Vec<u8>,
    start: usize,
    /// The first byte that is unread. The one before it is always kept.
    pub at: usize,
    end: usize,
    /// Of the text that has been dropped.
    lines: Lines,
    has_begun: bool,
    /// A terminal can be read after its end, so the end is remembered.
    has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let mut bytes = zeros(LEAD + READ_BYTES + TRAIL);
        bytes[LEAD - 1] = b'\n';
        Source {
            input,
            scanner: Scanner::new(),
            bytes,
            start: LEAD,
            at: LEAD,
            end: LEAD,
            lines: Lines::default(),
            has_begun: false,
            has_ended: false,
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.at..self.end]
    }

    /// A window of text from `offset` in the unread text. It may reach into the digits after the end.
    pub fn window(&self, offset: usize) -> &[u8; WINDOW] {
        piece(&self.bytes, self.at + offset)
    }

    /// Takes a batch from the unread text, which starts with a token.
    pub fn scan(&mut self, tokens: &mut Tokens) {
        let padded = &self.bytes[self.at - LEAD..self.end + TRAIL];
        tokens.begin(padded);
        let count = self.scanner.scan(tokens, padded);
        tokens.finish(count);
    }

    /// The last byte that was read: a line end, at the start.
    pub fn previous(&self) -> u8 {
        self.bytes[self.at - 1]
    }

    /// The last `count` bytes that were read past.
    pub fn taken(&self, count: usize) -> &[u8] {
        &self.bytes[self.at - count..self.at]
    }

    /// The line of the first unread byte, counted from 1.
    pub fn line(&self) -> u64 {
        self.lines.after(&self.scanner, &self.bytes[self.start..self.at]).ended + 1
    }

    /// Adds to the unread text, which may move. Tells whether the input had more.
    pub fn refill(&mut self) -> io::Result<bool> {
        if self.at > self.start {
            self.lines = self.lines.after(&self.scanner, &self.bytes[self.start..self.at]);
            // The system copies fastest to the start of a cache line.
            let kept = self.end - self.at;
            self.start = LEAD + (self.bytes.as_ptr() as usize + LEAD + kept).wrapping_neg() % WINDOW;
            self.bytes.resize(self.bytes.len().max(self.start + kept + TRAIL), 0);
            self.bytes.copy_within(self.at - 1..self.end + TRAIL, self.start - 1);
            self.at = self.start;
            self.end = self.at + kept;
        }
        let before = self.end;
        while self.end == before && !self.has_ended {
            self.read()?;
            if !self.has_begun {
                self.begin()?;
            }
        }
        Ok(self.end > before)
    }

    fn read(&mut self) -> io::Result<()> {
        // Only a long token or line makes the buffer grow.
        let needed = self.end + READ_BYTES + TRAIL;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let outcome = self.input.read(&mut self.bytes[self.end..][..READ_BYTES]);
        self.end += outcome.as_ref().map_or(0, |&count| count);
        self.bytes[self.end..][..TRAIL].fill(b'1');
        match outcome {
            Ok(count) => self.has_ended = count == 0,
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            Err(_) => {}
        }
        Ok(())
    }

    /// Drops a byte order mark. It waits for more only while the text could be the start of one.
    fn begin(&mut self) -> io::Result<()> {
        let is_cut = |text: &[u8]| matches!(text, [] | [0xef] | [0xef, 0xbb] | [0xfe] | [0xff]);
        while is_cut(self.unread()) && !self.has_ended {
            self.read()?;
        }
        self.has_begun = true;
        if self.unread().starts_with(BYTE_ORDER_MARK) {
            self.bytes.copy_within(LEAD + BYTE_ORDER_MARK.len()..self.end + TRAIL, LEAD);
            self.end -= BYTE_ORDER_MARK.len();
            return Ok(());
        }
        check_encoding(self.unread())
    }
}

/// A line ends at LF. In a block of text that has none, it ends at CR.
#[derive(Clone, Copy, Default)]
struct Lines {
    ended: u64,
    /// The last byte was a CR that has been counted, so an LF right after it is not.
    counted_return: bool,
}

impl Lines {
    fn after(self, scanner: &Scanner, text: &[u8]) -> Lines {
        let feeds = scanner.count(text, b'\n');
        let returns = if feeds == 0 { scanner.count(text, b'\r') } else { 0 };
        let repeated = u64::from(self.counted_return && text.starts_with(b"\n"));
        Lines {
            ended: self.ended + feeds + returns - repeated,
            counted_return: returns > 0 && text.ends_with(b"\r"),
        }
    }
}
