//! Lines and columns, kept a block at a time.

use std::fmt;

use memchr::{memchr2_iter, memrchr2};

/// A place in the input. Both parts count from 1, in characters, without a byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// LF, CRLF and CR each end a line.
    pub line: u64,
    /// The character within the line.
    pub column: u64,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.line, self.column)
    }
}

/// A location that can move on through the text.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub location: Location,
    /// A block may end between the two halves of a CRLF.
    after_return: bool,
}

impl Position {
    pub const START: Position = Position { location: Location { line: 1, column: 1 }, after_return: false };

    /// Moves past any text.
    pub fn advance(&mut self, text: &[u8]) {
        let ends_line = |&at: &usize| text[at] == b'\r' || at == 0 || text[at - 1] != b'\r';
        let line_ends = memchr2_iter(b'\n', b'\r', text).filter(ends_line).count();
        let last_line = self.pass_lines(text, line_ends as u64);
        self.location.column += last_line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
    }

    /// Moves past a text that took another position from `START` to `end`. No CRLF may straddle its start.
    pub fn advance_to(&mut self, end: Position) {
        let Location { line, column } = end.location;
        self.location.column = if line > 1 { column } else { self.location.column + column - 1 };
        self.location.line += line - 1;
        self.after_return = end.after_return;
    }

    /// Moves past ASCII text whose line ends the scanner has already counted.
    pub fn advance_plain(&mut self, text: &[u8], line_ends: u64) {
        self.location.column += self.pass_lines(text, line_ends).len() as u64;
    }

    /// Moves to the start of the last line of `text`, and gives that line.
    fn pass_lines<'a>(&mut self, text: &'a [u8], line_ends: u64) -> &'a [u8] {
        let Some(&last) = text.last() else { return text };
        self.location.line += line_ends - u64::from(self.after_return && text[0] == b'\n');
        self.after_return = last == b'\r';
        match (line_ends > 0).then(|| memrchr2(b'\n', b'\r', text)).flatten() {
            Some(end) => {
                self.location.column = 1;
                &text[end + 1..]
            }
            None => text,
        }
    }
}
