//! A map's text becomes bits: two compares turn 64 characters into 64 squares.
//!
//! Only what ends a run of squares is looked at by itself, and nothing but the bits is kept.

use std::io::{self, Read};

use super::{Board, MAX_SQUARES};
use crate::error::Error;
use crate::input::Location;
use crate::input::{Unit, decoder, first_unit, unfinished_bytes};
use crate::kernel::simd::bytes::Bytes;
use crate::kernel::simd::cpu::Cpu;
use crate::memory;
use crate::tier::Tier;

const READ_BYTES: usize = 64 << 10;

/// Why a map could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The earliest fault in the text.
    #[error("{location}: {}", reason(*location, *error))]
    Input {
        /// The character at fault, or the place where one is missing.
        location: Location,
        /// What is wrong.
        error: Error,
    },
    /// The reader failed.
    #[error("cannot read the map: {0}")]
    Read(#[from] io::Error),
    /// The CPU lacks the tier, or there is no memory for the board.
    #[error("{0}")]
    Setup(Error),
}

/// Some errors mean more at the start of a line.
fn reason(location: Location, error: Error) -> String {
    match (location.line, location.column, error) {
        (_, 1, Error::RaggedRow { .. }) => {
            "a blank line stands between two rows of the map: remove it".into()
        }
        (1, 1, Error::NotASquare('\x1f')) => "the map looks compressed with gzip: unpack it first".into(),
        _ => error.to_string(),
    }
}

impl Board {
    /// Reads a map: a row a line, `.` for a free square and `#` for a wall.
    ///
    /// It may be UTF-8, or UTF-16 with a byte order mark, with any line ends, blanks at the end of
    /// a line, and blank lines at either end.
    ///
    /// ```
    /// use gridhop::route::Board;
    ///
    /// assert_eq!(Board::read(&b".#.\r\n..."[..])?.columns(), 3);
    /// let error = Board::read(&b".#.\n.."[..]).unwrap_err();
    /// assert_eq!(error.to_string(), "2:3: ragged row: the first row has 3 squares, and so must this one");
    /// # Ok::<(), gridhop::route::MapError>(())
    /// ```
    ///
    /// # Errors
    /// The map is empty, ragged or too large, holds another character, or cannot be read.
    pub fn read(map: impl Read) -> Result<Board, MapError> {
        read(Cpu::best(), &mut decoder(map, Default::default()))
    }

    /// As [`Board::read`], on the given tier.
    ///
    /// # Errors
    /// As [`Board::read`], or the CPU lacks the tier.
    pub fn read_with_tier(map: impl Read, tier: Tier) -> Result<Board, MapError> {
        read(
            tier.cpu().ok_or(MapError::Setup(Error::UnsupportedTier(tier)))?,
            &mut decoder(map, Default::default()),
        )
    }
}

fn read(cpu: Cpu, source: &mut dyn Read) -> Result<Board, MapError> {
    let mut buffer = vec![0; READ_BYTES + 64];
    let mut parser = Parser::default();
    loop {
        let length = source.read(&mut buffer[..READ_BYTES])?;
        if length == 0 {
            return parser.finish();
        }
        // No square, so every run ends here at the latest.
        buffer[length] = 0;
        parser.reserve(length)?;
        let taken = feed(cpu, &mut parser, &buffer, length)?;
        if taken < length {
            let error = whole_unit(&buffer[taken..length], source)?;
            return Err(parser.fault(parser.in_row + parser.blanks, error));
        }
    }
}

/// The error for the character that `text` starts with, whose end may not have been read yet.
fn whole_unit(text: &[u8], source: &mut dyn Read) -> io::Result<Error> {
    let mut bytes = text[..text.len().min(4)].to_vec();
    while unfinished_bytes(&bytes) == bytes.len() && source.take(1).read_to_end(&mut bytes)? > 0 {}
    Ok(match first_unit(&bytes) {
        Some(Unit::Char(character)) => Error::NotASquare(character),
        _ => Error::NotText(bytes[0]),
    })
}

#[derive(Default)]
struct Parser {
    /// The walls row after row, and how many squares that is.
    walls: Vec<u64>,
    squares: u64,
    /// The first row's length, once it has ended.
    columns: Option<u64>,
    lines_ended: u64,
    after_return: bool,
    /// The squares on this line, the blanks after them, and the first of those.
    in_row: u64,
    blanks: u64,
    first_blank: u8,
    /// The first blank line after a row, which is a fault only if another row follows.
    gap: Option<u64>,
}

dispatch! {
    /// Takes the first `length` bytes of `text`, and gives how many came before a foreign one.
    fn feed(parser: &mut Parser, text: &[u8], length: usize) -> Result<usize, MapError> = feed_on;
}

#[inline(always)]
fn feed_on<S: Bytes>(simd: S, parser: &mut Parser, text: &[u8], length: usize) -> Result<usize, MapError> {
    let mut at = 0;
    while at < length {
        let byte = text[at];
        let mut taken = 1;
        match byte {
            b'.' | b'#' => {
                taken = pack_run(simd, &text[at..], &mut parser.walls, parser.squares as usize);
                parser.add_squares(taken as u64)?;
            }
            b'\n' if parser.after_return => {}
            b'\n' | b'\r' => parser.end_line()?,
            b' ' | b'\t' => parser.add_blank(byte),
            _ => break,
        }
        parser.after_return = byte == b'\r';
        at += taken;
    }
    Ok(at)
}

/// Puts the run of squares that `text` starts with into `walls`, from bit `first` on. Gives its length.
#[inline(always)]
fn pack_run<S: Bytes>(simd: S, text: &[u8], walls: &mut [u64], first: usize) -> usize {
    let (walls, offset) = (&mut walls[first / 64..], first % 64);
    let (mut open, mut whole) = (walls[0], 0);
    loop {
        let window = text[64 * whole..][..64].try_into().unwrap();
        let hashes = simd.bytes_equal(window, b'#');
        let squares = hashes | simd.bytes_equal(window, b'.');
        // Adding one clears the run of squares at the bottom, and nothing else.
        let shifted = u128::from(hashes & !squares.wrapping_add(1) & squares) << offset;
        walls[whole] = open | shifted as u64;
        open = (shifted >> 64) as u64;
        if squares != u64::MAX {
            walls[whole + 1] = open;
            return 64 * whole + squares.trailing_ones() as usize;
        }
        whole += 1;
    }
}

impl Parser {
    fn reserve(&mut self, more: usize) -> Result<(), MapError> {
        let words = self.walls.len().max((self.squares as usize + more) / 64 + 2);
        let lacking = words - self.walls.len();
        memory::reserve(&mut self.walls, lacking).map_err(MapError::Setup)?;
        self.walls.resize(words, 0);
        Ok(())
    }

    #[inline(always)]
    fn add_squares(&mut self, count: u64) -> Result<(), MapError> {
        let columns = self.columns.unwrap_or(u64::MAX);
        if let Some(line) = self.gap {
            let location = Location { line, column: 1 };
            return Err(MapError::Input { location, error: Error::RaggedRow { columns: columns as u32 } });
        }
        if self.blanks > 0 {
            return Err(self.fault(self.in_row, Error::NotASquare(self.first_blank.into())));
        }
        let (left_in_row, left_in_all) = (columns - self.in_row, MAX_SQUARES - self.squares);
        if count > left_in_all && left_in_all < left_in_row {
            return Err(self.fault(self.in_row + left_in_all, Error::BoardTooLarge { limit: MAX_SQUARES }));
        }
        if count > left_in_row {
            return Err(self.fault(columns, Error::RaggedRow { columns: columns as u32 }));
        }
        self.in_row += count;
        self.squares += count;
        Ok(())
    }

    fn add_blank(&mut self, byte: u8) {
        if self.blanks == 0 {
            self.first_blank = byte;
        }
        self.blanks += 1;
    }

    #[inline(always)]
    fn end_line(&mut self) -> Result<(), MapError> {
        match (self.in_row, self.columns) {
            (0, None) => {}
            (0, Some(_)) => self.gap = self.gap.or(Some(self.lines_ended + 1)),
            (length, None) => self.columns = Some(length),
            (length, Some(columns)) if length == columns => {}
            (length, Some(columns)) => {
                return Err(self.fault(length, Error::RaggedRow { columns: columns as u32 }));
            }
        }
        self.lines_ended += 1;
        (self.in_row, self.blanks) = (0, 0);
        Ok(())
    }

    fn finish(mut self) -> Result<Board, MapError> {
        let empty = self.fault(self.blanks, Error::EmptyMap);
        self.end_line()?;
        let columns = self.columns.ok_or(empty)?;
        Board::from_rows((self.squares / columns) as u32, columns as u32, &self.walls)
            .map_err(MapError::Setup)
    }

    /// A fault on this line, after `before` characters.
    #[cold]
    fn fault(&self, before: u64, error: Error) -> MapError {
        MapError::Input { location: Location { line: self.lines_ended + 1, column: before + 1 }, error }
    }
}
