//! What both cursors know of text.

use std::io::{self, ErrorKind};

use crate::kernel::scan::word::is_blank;

pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// The blanks in a row that `at_end` keeps for `line`.
pub const MOST_KEPT_BLANKS: usize = 64 << 10;

pub fn lost_blanks() -> io::Error {
    io::Error::new(ErrorKind::Other, "`at_end` has skipped over 64 KiB of blanks")
}

/// Refuses an input that starts with `text`, if that is not UTF-8.
pub fn check_encoding(text: &[u8]) -> io::Result<()> {
    match text {
        [0xfe, 0xff, ..] | [0xff, 0xfe, ..] => {
            Err(io::Error::new(ErrorKind::InvalidData, "it is UTF-16 or UTF-32: save it as UTF-8"))
        }
        _ => Ok(()),
    }
}

#[inline]
pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Returns how many blanks `text` starts with.
#[inline]
pub fn blanks(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| is_blank(byte)).count()
}
