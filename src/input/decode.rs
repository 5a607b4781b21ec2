//! A reader of UTF-8 without a byte order mark, over a reader of UTF-8 or of UTF-16 with one.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-8 goes from `source` straight into the caller's buffer. `bytes_read` counts what it gave.
pub fn decoder<R: Read>(source: R, bytes_read: Arc<AtomicU64>) -> Decoder<R> {
    let source = Tally { source, bytes_read, ended: false };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub type Decoder<R> = encoding_rs_io::DecodeReaderBytes<Tally<R>, Vec<u8>>;

pub struct Tally<R> {
    source: R,
    bytes_read: Arc<AtomicU64>,
    /// A terminal can be read after its end, so the end is remembered.
    ended: bool,
}

impl<R: Read> Read for Tally<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.ended {
            match self.source.read(buffer) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read.inspect(|&count| _ = self.bytes_read.fetch_add(count as u64, Relaxed)),
            }
        }
        Ok(0)
    }
}
