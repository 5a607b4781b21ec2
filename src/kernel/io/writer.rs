//! Values become text in a buffer, which goes out when it is full.

use std::any::type_name;
use std::fmt;
use std::io::{self, Stdout, StdoutLock, Write};

use super::error::stop;
use super::printable::Printable;
use super::sharing::WRITES_THROUGH;
use crate::kernel::buffer::{FRESH_BYTES, boxed_zeros, piece_mut};
use crate::kernel::print::digits::{LINE_BYTES, Line};

/// A writer that keeps nothing back needs little space, and a program may make one for each line.
const BLOCK_BYTES: usize = if WRITES_THROUGH { 256 } else { 64 << 10 };
const BUFFER_BYTES: usize = if WRITES_THROUGH { BLOCK_BYTES + LINE_BYTES } else { FRESH_BYTES };
const _: () = assert!(BLOCK_BYTES + LINE_BYTES <= BUFFER_BYTES);

/// Prints values. The text goes out when 64 KiB have gathered, on [`flush`](Self::flush), and when
/// the writer is dropped. If a write fails, it says so and ends the program with status 1.
///
/// As with a `BufWriter`, flush it before anything else prints, and before `process::exit`. `gridhop bundle`
/// gives a program that may do either a writer which keeps nothing back.
///
/// `write!` and `writeln!` work on it too, and give an `io::Result`.
pub struct Writer<W: Write = Stdout> {
    /// Only a block, and one line past it, is ever touched.
    bytes: Box<[u8; BUFFER_BYTES]>,
    length: usize,
    output: W,
    /// Whether the output has failed, and so is not tried again on drop.
    has_failed: bool,
}

impl Writer {
    /// A writer to standard output.
    pub fn stdout() -> Writer {
        Writer::new(io::stdout())
    }
}

impl<W: Write> Writer<W> {
    /// A writer to `output`, which needs no buffer of its own.
    pub fn new(output: W) -> Self {
        Writer { bytes: boxed_zeros(), length: 0, output, has_failed: false }
    }

    /// Prints `value`, with nothing after it.
    #[inline(always)]
    pub fn put(&mut self, value: impl Printable) {
        value.print_to(self);
        self.share();
    }

    /// Prints `value` and a line end.
    #[inline(always)]
    pub fn line(&mut self, value: impl Printable) {
        value.print_to(self);
        self.byte(b'\n');
        self.share();
    }

    /// Prints `values` with spaces between them, and a line end.
    #[inline]
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        self.spaced(values);
        self.byte(b'\n');
        self.share();
    }

    /// Sends all that has been printed. An interactive program calls it before it waits for a reply.
    pub fn flush(&mut self) {
        self.send();
        let outcome = self.output.flush();
        self.check(outcome);
    }

    /// What `write!` calls.
    ///
    /// # Errors
    /// A value's own formatting failed.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> io::Result<()> {
        let outcome = Write::write_fmt(&mut Pieces(self), text);
        self.share();
        outcome
    }

    #[inline(always)]
    pub(crate) fn spaced(&mut self, values: impl IntoIterator<Item = impl Printable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.byte(b' ');
            }
            value.print_to(self);
        }
    }

    #[inline(always)]
    pub(crate) fn byte(&mut self, byte: u8) {
        let start = self.next_place();
        self.bytes[start] = byte;
        self.length = start + 1;
    }

    #[inline(always)]
    pub(crate) fn integer(&mut self, is_negative: bool, magnitude: u64) {
        let start = self.next_place();
        let mut line = Line { bytes: piece_mut(&mut *self.bytes, start), at: usize::from(is_negative) };
        line.bytes[0] = b'-';
        line.long_number(magnitude);
        self.length = start + line.at;
    }

    /// Prints a point in place of the leading 1 of `digits`, which keeps the zeros after it.
    #[inline(always)]
    pub(crate) fn fraction(&mut self, digits: u64) {
        let start = self.next_place();
        self.integer(false, digits);
        self.bytes[start] = b'.';
    }

    #[inline]
    pub(crate) fn text(&mut self, text: &[u8]) {
        if self.length + text.len() > BLOCK_BYTES + LINE_BYTES {
            self.send();
        }
        if text.len() > BLOCK_BYTES {
            let outcome = self.output.write_all(text);
            return self.check(outcome);
        }
        self.bytes[self.length..][..text.len()].copy_from_slice(text);
        self.length += text.len();
    }

    /// Where the next bytes go. The one test both sends a full block and bounds the stores.
    #[inline(always)]
    fn next_place(&mut self) -> usize {
        if self.length < BLOCK_BYTES {
            return self.length;
        }
        self.send();
        0
    }

    /// Ends a call. Only standard output's own buffer is one that `println!` and `process::exit` know of.
    #[inline(always)]
    fn share(&mut self) {
        if WRITES_THROUGH && [type_name::<Stdout>(), type_name::<StdoutLock>()].contains(&type_name::<W>()) {
            self.send();
        } else if WRITES_THROUGH {
            self.flush();
        }
    }

    #[cold]
    #[inline(never)]
    fn send(&mut self) {
        let outcome = self.output.write_all(&self.bytes[..std::mem::take(&mut self.length)]);
        self.check(outcome);
    }

    fn check(&mut self, outcome: io::Result<()>) {
        if let Err(error) = outcome {
            self.has_failed = true;
            stop(format_args!("cannot write the output: {}", error));
        }
    }
}

impl<W: Write> Write for Writer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text(bytes);
        self.share();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Writer::flush(self);
        Ok(())
    }
}

/// Takes the pieces of one `write!`, which go out together.
struct Pieces<'a, W: Write>(&'a mut Writer<W>);

impl<W: Write> Write for Pieces<'_, W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.text(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        if !self.has_failed {
            self.flush();
        }
    }
}

impl<W: Write> fmt::Debug for Writer<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Writer").finish_non_exhaustive()
    }
}
