//! The reader's place in a buffer of its own.
//!
//! A number comes from the batch in hand (see `tokens`). Anything else, and any number that the
//! batch has no value for, is read from the text itself.

use std::convert::TryFrom;
use std::io::{self, Read};
use std::str::FromStr;

use super::decimal::Decimal;
use super::error::{Found, ReadError};
use super::source::Source;
use super::text::{MOST_KEPT_BLANKS, blanks, is_line_end, lost_blanks};
use super::tokens::Tokens;
use crate::kernel::scan::window::OTHER;
use crate::kernel::scan::word::is_blank;

pub struct Cursor<R> {
    /// The first token of the batch that is unread.
    next: u16,
    tokens: Tokens,
    /// Where the batch starts in `source`, whose own place lags until `catch_up`.
    batch_start: usize,
    pub source: Source<R>,
    /// `at_end` has passed more blanks than it could keep.
    lost_blanks: bool,
    /// `line` has given a line that has no end.
    took_last_line: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(input: R) -> Self {
        Cursor {
            next: 0,
            tokens: Tokens::new(),
            batch_start: 0,
            source: Source::new(input),
            lost_blanks: false,
            took_last_line: false,
        }
    }

    pub fn token(&mut self, wanted: &'static str) -> Result<&[u8], ReadError> {
        let length = self.pass_token(wanted)?;
        Ok(self.source.taken(length))
    }

    pub fn line(&mut self) -> Result<&[u8], ReadError> {
        let (length, ending) = match self.find_line() {
            Ok(Some(found)) => found,
            Ok(None) => return Err(self.error(Found::End, "a line")),
            Err(error) => return Err(self.error(Found::Failure(error), "a line")),
        };
        self.source.at += length + ending;
        self.took_last_line = ending == 0;
        let offset = self.source.at.wrapping_sub(self.batch_start);
        self.next = self.tokens.ends().partition_point(|&end| usize::from(end) <= offset) as u16;
        Ok(&self.source.taken(length + ending)[..length])
    }

    #[inline]
    pub fn at_end(&mut self) -> Result<bool, ReadError> {
        if self.next < self.tokens.count {
            return Ok(false);
        }
        let is_found = self.look_for_token();
        is_found
            .map(|is_found| !is_found)
            .map_err(|error| self.error(Found::Failure(error), "a token or the end"))
    }

    #[inline(always)]
    pub fn integer<T: TryFrom<i64> + FromStr>(&mut self, wanted: &'static str) -> Result<T, ReadError> {
        let mut index = self.next;
        let integer = match self.value(index) {
            Some(integer) => integer,
            None => {
                let integer = self.other_integer(wanted)?;
                index = self.next.wrapping_sub(1);
                integer
            }
        };
        // Both ways end in this store, which lets the caller's loop keep `next` in a register.
        self.next = index.wrapping_add(1);
        Ok(integer)
    }

    #[inline(always)]
    fn value<T: TryFrom<i64>>(&self, index: u16) -> Option<T> {
        let value = self.tokens.values[usize::from(index)];
        T::try_from(value).ok().filter(|_| value != OTHER)
    }

    #[cold]
    #[inline(never)]
    fn other_integer<T: TryFrom<i64> + FromStr>(&mut self, wanted: &'static str) -> Result<T, ReadError> {
        self.reach_token(wanted)?;
        let ready = self.value(self.next);
        self.next += u16::from(ready.is_some());
        ready.map_or_else(|| self.parse(wanted, |text| text.parse().ok()), Ok)
    }

    /// Reads the next token if it is a short decimal that `exact` takes. It starts no batch, which
    /// would have no value for it.
    #[inline(always)]
    pub fn decimal<T>(&mut self, exact: fn(&Decimal) -> Option<T>) -> Option<T> {
        if self.tokens.count > 0 {
            self.catch_up();
            if self.next == self.tokens.count {
                self.tokens.finish(0);
                self.next = 0;
            }
        }
        let start = blanks(self.source.unread());
        let decimal = Decimal::read(self.source.window(start))?;
        let value = exact(&decimal)?;
        self.source.at += start + decimal.length;
        self.next += u16::from(self.tokens.count > 0);
        self.lost_blanks = false;
        Some(value)
    }

    /// Reads the next token from its text.
    pub fn parse<T>(&mut self, wanted: &'static str, parse: fn(&str) -> Option<T>) -> Result<T, ReadError> {
        let length = self.pass_token(wanted)?;
        let token = self.source.taken(length);
        std::str::from_utf8(token).ok().and_then(parse).ok_or_else(|| self.error(Found::token(token), wanted))
    }

    fn error(&self, found: Found, wanted: &'static str) -> ReadError {
        found.instead_of(wanted, self.source.line())
    }

    /// Moves the source past the tokens that were read as values.
    fn catch_up(&mut self) {
        if let Some(end) = self.tokens.end_of(self.next) {
            self.source.at = self.source.at.max(self.batch_start + end);
        }
    }

    /// Refills the source, which ends the batch.
    fn refill(&mut self) -> io::Result<bool> {
        self.tokens.finish(0);
        self.next = 0;
        self.source.refill()
    }

    /// Takes a new batch if this one is used up. It stays empty if the next token's end is not in sight.
    fn reach_token(&mut self, wanted: &'static str) -> Result<(), ReadError> {
        if self.next < self.tokens.count {
            return Ok(());
        }
        self.catch_up();
        loop {
            self.source.at += blanks(self.source.unread());
            if !self.source.unread().is_empty() {
                break;
            }
            match self.refill() {
                Ok(true) => {}
                Ok(false) => return Err(self.error(Found::End, wanted)),
                Err(error) => return Err(self.error(Found::Failure(error), wanted)),
            }
        }
        self.lost_blanks = false;
        self.batch_start = self.source.at;
        self.next = 0;
        self.source.scan(&mut self.tokens);
        Ok(())
    }

    /// Reads past the next token, and gives its length.
    fn pass_token(&mut self, wanted: &'static str) -> Result<usize, ReadError> {
        self.reach_token(wanted)?;
        self.catch_up();
        self.source.at += blanks(self.source.unread());
        let length = if self.next < self.tokens.count {
            self.next += 1;
            self.batch_start + usize::from(self.tokens.ends()[usize::from(self.next - 1)]) - self.source.at
        } else {
            self.length_before(is_blank).map_err(|error| self.error(Found::Failure(error), wanted))?
        };
        self.source.at += length;
        Ok(length)
    }

    /// How many unread bytes come before one that `is_last`, or before the end of the input.
    fn length_before(&mut self, is_last: impl Fn(u8) -> bool) -> io::Result<usize> {
        let mut length = 0;
        loop {
            length += self.source.unread()[length..].iter().take_while(|&&byte| !is_last(byte)).count();
            if length < self.source.unread().len() || !self.refill()? {
                return Ok(length);
            }
        }
    }

    /// The lengths of the rest of the line and of its end, unless no line is left.
    fn find_line(&mut self) -> io::Result<Option<(usize, usize)>> {
        if self.lost_blanks {
            return Err(lost_blanks());
        }
        self.catch_up();
        // The line before ended at its CR, without waiting to see an LF.
        if self.source.previous() == b'\r' && self.length_before(|_| true)? == 0 {
            self.source.at += usize::from(self.source.unread().starts_with(b"\n"));
        }
        let length = self.length_before(is_line_end)?;
        let ending = usize::from(length < self.source.unread().len());
        let is_open = !is_line_end(self.source.previous()) && !self.took_last_line;
        Ok((length + ending > 0 || is_open).then_some((length, ending)))
    }

    /// Tells whether a token is left. It keeps the blanks before that for `line`, as far as they fit.
    fn look_for_token(&mut self) -> io::Result<bool> {
        self.catch_up();
        let mut passed = 0;
        loop {
            passed += blanks(&self.source.unread()[passed..]);
            if passed > MOST_KEPT_BLANKS {
                self.source.at += std::mem::take(&mut passed);
                self.lost_blanks = true;
            }
            if passed < self.source.unread().len() {
                return Ok(true);
            }
            if !self.refill()? {
                return Ok(false);
            }
        }
    }
}
