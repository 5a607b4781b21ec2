//! Takes the place of `cursor` in a bundle whose program may read its input in other ways too.
//!
//! It looks into standard input's own buffer, and consumes only what it returns.

use std::any::type_name;
use std::convert::TryFrom;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Stdin, StdinLock};
use std::str::FromStr;

use super::decimal::{Decimal, MOST_DIGITS, append_digits};
use super::error::{Found, ReadError};
use super::text::{BYTE_ORDER_MARK, MOST_KEPT_BLANKS, blanks, check_encoding, is_line_end, lost_blanks};
use crate::kernel::buffer::piece;
use crate::kernel::scan::window::WINDOW;
use crate::kernel::scan::word::{Word, is_blank};

const BUFFER_BYTES: usize = 64 << 10;

pub struct Cursor<R> {
    /// Standard input has a buffer already, and leaves this one empty.
    input: BufReader<R>,
    state: State,
}

#[derive(Default)]
struct State {
    /// The last token or line.
    taken: Vec<u8>,
    /// Blanks that `at_end` had to consume to see past them, and whether they were too many to keep.
    kept: Vec<u8>,
    lost_blanks: bool,
    has_begun: bool,
    /// Whether a value has been read from a line whose end has not.
    is_in_line: bool,
    /// Only those that this reader has consumed.
    lines: u64,
}

/// Returns whether `R` is a `T`. Code that takes any `Read` has no other way to ask.
#[inline(always)]
fn is<R, T>() -> bool {
    type_name::<R>() == type_name::<T>()
}

#[inline(always)]
fn is_handle<R>() -> bool {
    is::<R, Stdin>() || is::<R, &Stdin>() || is::<R, &mut Stdin>()
}

impl<R: Read> Cursor<R> {
    pub fn new(input: R) -> Self {
        let has_buffer = is_handle::<R>() || is::<R, StdinLock>() || is::<R, &mut StdinLock>();
        let input = BufReader::with_capacity(if has_buffer { 0 } else { BUFFER_BYTES }, input);
        Cursor { input, state: State::default() }
    }

    /// Runs `read` on the buffer that the rest of the program reads too.
    #[allow(unsafe_code)]
    #[inline(always)]
    fn with_buffer<T>(&mut self, read: impl FnOnce(&mut dyn BufRead, &mut State) -> T) -> T {
        let input: *mut R = self.input.get_mut();
        let mut lock;
        let buffer: &mut dyn BufRead = if is_handle::<R>() {
            lock = io::stdin().lock();
            &mut lock
        } else if is::<R, StdinLock>() {
            // SAFETY: the input has that type, and is borrowed for this call.
            unsafe { &mut *input.cast::<StdinLock>() }
        } else if is::<R, &mut StdinLock>() {
            // SAFETY: as above.
            unsafe { &mut **input.cast::<&mut StdinLock>() }
        } else {
            &mut self.input
        };
        read(buffer, &mut self.state)
    }

    pub fn token(&mut self, wanted: &'static str) -> Result<&[u8], ReadError> {
        match self.with_buffer(|buffer, state| state.token(buffer)) {
            Ok(()) if self.state.taken.is_empty() => Err(self.error(Found::End, wanted)),
            Ok(()) => Ok(&self.state.taken),
            Err(error) => Err(self.error(Found::Failure(error), wanted)),
        }
    }

    pub fn line(&mut self) -> Result<&[u8], ReadError> {
        match self.with_buffer(|buffer, state| state.line(buffer)) {
            Ok(true) => Ok(&self.state.taken),
            Ok(false) => Err(self.error(Found::End, "a line")),
            Err(error) => Err(self.error(Found::Failure(error), "a line")),
        }
    }

    pub fn at_end(&mut self) -> Result<bool, ReadError> {
        let is_at_end = self.with_buffer(|buffer, state| state.at_end(buffer));
        is_at_end.map_err(|error| self.error(Found::Failure(error), "a token or the end"))
    }

    #[inline]
    pub fn integer<T: TryFrom<i64> + FromStr>(&mut self, wanted: &'static str) -> Result<T, ReadError> {
        let short = self.in_place(|token| {
            let word = Word::of(*piece(token, 0));
            if let Some(length @ 1..) = word.digits().filter(|&length| is_blank(token[length])) {
                return Some((T::try_from(word.number(length).into()).ok()?, length));
            }
            let sign = usize::from(token[0] == b'-');
            let (magnitude, digits) = append_digits(0, &token[sign..]);
            // `-0` goes the long way, as unsigned types refuse it.
            let is_number =
                (1..=MOST_DIGITS).contains(&digits) && is_blank(token[sign + digits]) && magnitude > 0;
            let magnitude = i64::try_from(magnitude).ok().filter(|_| is_number)?;
            Some((T::try_from(magnitude * (1 - 2 * sign as i64)).ok()?, sign + digits))
        });
        short.map_or_else(|| self.parse(wanted, |text| text.parse().ok()), Ok)
    }

    /// Reads the next token if it is a short decimal that `exact` takes.
    #[inline(always)]
    pub fn decimal<T>(&mut self, exact: fn(&Decimal) -> Option<T>) -> Option<T> {
        self.in_place(|token| {
            Decimal::read(token).and_then(|decimal| Some((exact(&decimal)?, decimal.length)))
        })
    }

    /// Reads the next token where it lies, if `convert` returns its value and its length.
    #[inline(always)]
    fn in_place<T>(&mut self, convert: impl FnOnce(&[u8; WINDOW]) -> Option<(T, usize)>) -> Option<T> {
        self.with_buffer(|buffer, state| {
            let text = buffer.fill_buf().ok().filter(|_| state.has_begun && state.kept.is_empty())?;
            let (mut start, mut lines) = (0, 0);
            while is_blank(*text.get(start)?) {
                lines += u64::from(text[start] == b'\n');
                start += 1;
            }
            let (value, length) = convert(piece(text.get(start..start + WINDOW)?, 0))?;
            buffer.consume(start + length);
            state.lines += lines;
            state.is_in_line = true;
            state.lost_blanks = false;
            Some(value)
        })
    }

    /// Reads the next token from its text.
    pub fn parse<T>(&mut self, wanted: &'static str, parse: fn(&str) -> Option<T>) -> Result<T, ReadError> {
        let parsed = std::str::from_utf8(self.token(wanted)?).ok().and_then(parse);
        parsed.ok_or_else(|| self.error(Found::token(&self.state.taken), wanted))
    }

    fn error(&self, found: Found, wanted: &'static str) -> ReadError {
        found.instead_of(wanted, self.state.lines + 1)
    }
}

impl State {
    /// Takes the next token, which is empty at the end of the input.
    fn token(&mut self, buffer: &mut dyn BufRead) -> io::Result<()> {
        let mut lines = feeds(&self.kept);
        self.kept.clear();
        self.lost_blanks = false;
        self.begin(buffer)?;
        consume_until(buffer, |byte| !is_blank(byte), |blanks| lines += feeds(blanks))?;
        self.lines += lines;
        self.taken.clear();
        self.is_in_line = true;
        consume_until(buffer, is_blank, |text| self.taken.extend_from_slice(text)).map(drop)
    }

    /// Takes the rest of the line and its end, and returns whether there was a line.
    fn line(&mut self, buffer: &mut dyn BufRead) -> io::Result<bool> {
        if self.lost_blanks {
            return Err(lost_blanks());
        }
        self.begin(buffer)?;
        let kept = std::mem::take(&mut self.kept);
        let mut text = Read::chain(&kept[..], buffer);
        self.taken.clear();
        let ending = consume_until(&mut text, is_line_end, |part| self.taken.extend_from_slice(part))?;
        text.consume(usize::from(ending.is_some()));
        if ending == Some(b'\r') && filled(&mut text)?.starts_with(b"\n") {
            text.consume(1);
        }
        self.kept = text.into_inner().0.to_vec();
        self.lines += u64::from(ending.is_some());
        Ok(std::mem::take(&mut self.is_in_line) || ending.is_some() || !self.taken.is_empty())
    }

    fn at_end(&mut self, buffer: &mut dyn BufRead) -> io::Result<bool> {
        self.begin(buffer)?;
        loop {
            let text = filled(buffer)?;
            let length = text.len();
            if length == 0 || blanks(text) < length {
                return Ok(length == 0);
            }
            self.kept.extend_from_slice(text);
            buffer.consume(length);
            if self.kept.len() > MOST_KEPT_BLANKS {
                self.lines += feeds(&std::mem::take(&mut self.kept));
                self.lost_blanks = true;
            }
        }
    }

    /// Drops a byte order mark.
    fn begin(&mut self, buffer: &mut dyn BufRead) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_begun, true) {
            let text = filled(buffer)?;
            check_encoding(text)?;
            if text.starts_with(BYTE_ORDER_MARK) {
                buffer.consume(BYTE_ORDER_MARK.len());
            }
        }
        Ok(())
    }
}

/// Hands `take` the text before the first byte that `is_last`, and returns that byte, which stays unread.
fn consume_until(
    buffer: &mut dyn BufRead,
    is_last: impl Fn(u8) -> bool,
    mut take: impl FnMut(&[u8]),
) -> io::Result<Option<u8>> {
    loop {
        let text = filled(buffer)?;
        let length = text.iter().position(|&byte| is_last(byte)).unwrap_or(text.len());
        let (last, is_at_end) = (text.get(length).copied(), text.is_empty());
        take(&text[..length]);
        buffer.consume(length);
        if last.is_some() || is_at_end {
            return Ok(last);
        }
    }
}

/// As `fill_buf`, but it tries again after a signal.
fn filled(buffer: &mut dyn BufRead) -> io::Result<&[u8]> {
    loop {
        match buffer.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
            // To ask again would make a terminal wait after its end.
            Ok([]) => return Ok(&[]),
            Ok(_) => return buffer.fill_buf(),
        }
    }
}

#[inline]
fn feeds(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte == b'\n').count() as u64
}
