//! The public reader: numbers, tokens and lines, in any mix. `cursor` finds them.

use std::io::{self, Read, Stdin};

use super::cursor::Cursor;
use super::error::{ReadError, stop};
use super::readable::Readable;

/// A count in the input may be wrong, so no more is set aside before the values come.
const MOST_RESERVED_BYTES: usize = 64 << 20;

/// Reads values that are parted by blanks: spaces, tabs and line ends.
///
/// It never waits for more input than it is asked for. If the input does not hold what is asked
/// for, every method but [`try_read`](Self::try_read) says so, and ends the program with status 1.
///
/// Like a `BufReader`, it reads ahead, so nothing else should read its input. `gridhop bundle` gives a
/// program that may do so a reader which takes only what it returns.
pub struct Reader<R = Stdin> {
    pub(crate) cursor: Cursor<R>,
}

impl Reader {
    /// A reader of standard input.
    pub fn stdin() -> Reader {
        Reader::new(io::stdin())
    }
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Reader { cursor: Cursor::new(input) }
    }

    /// The next value: a number, a character, a `String`, or a tuple or an array of values.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> T {
        or_stop(self.try_read())
    }

    /// As [`read`](Self::read). A token that is at fault has been read past.
    ///
    /// # Errors
    /// A token is not of its type, or the input has ended or cannot be read.
    #[inline(always)]
    pub fn try_read<T: Readable>(&mut self) -> Result<T, ReadError> {
        T::read_from(self)
    }

    /// The next `count` values.
    pub fn vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        let step = (MOST_RESERVED_BYTES / std::mem::size_of::<T>().max(1)).max(1);
        let mut values = Vec::new();
        while values.len() < count {
            values.extend((0..step.min(count - values.len())).map(|_| self.read::<T>()));
        }
        values
    }

    /// The next run of bytes between blanks.
    pub fn token(&mut self) -> &[u8] {
        or_stop(self.cursor.token("a token"))
    }

    /// The rest of the line, without its end. Right after a line's last value, that is empty.
    pub fn line(&mut self) -> &[u8] {
        or_stop(self.cursor.line())
    }

    /// Whether only blanks are left. On a pipe, it waits for a token or for the end. If it passes
    /// more than 64 KiB of blanks, they are lost to [`line`](Self::line), which then fails.
    #[inline]
    pub fn at_end(&mut self) -> bool {
        or_stop(self.cursor.at_end())
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Reader").finish_non_exhaustive()
    }
}

#[inline(always)]
fn or_stop<T>(outcome: Result<T, ReadError>) -> T {
    match outcome {
        Ok(value) => value,
        Err(error) => stop(error),
    }
}
