//! A map's text becomes a board.
//!
//! `header` looks above the rows. The rows may be a `table`, or `rows` of characters in up to three
//! spellings, which only the whole text can tell apart. So it is streamed through one reading for
//! each, and `choice` picks one, by the rules of `plain_map` and `plain_table`. A reading drops out at its
//! first fault: on a map of `.` and `#`, all but one within the first two characters.

use std::io::{self, Read};

use super::alphabet::Alphabet;
use super::choice::Readings;
use super::error::MapError;
use super::header::{self, Header};
use super::rows::{RowReader, Spelling};
use super::table::Table;

use crate::Square;
use crate::error::Error;
use crate::input::{decoder, unfinished_bytes};
use crate::route::board::Board;
use crate::tier::Tier;

const READ_BYTES: usize = 64 << 10;

impl Board {
    /// Reads a map: a row a line, `.` for a free square and `#` for a wall.
    ///
    /// It may be UTF-8, or UTF-16 with a byte order mark, with any line ends, blanks at the end of
    /// a line, and blank lines at either end. A [`MapReader`] tells what else it may be.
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
        MapReader::new().read(map).map(|map| map.board)
    }

    /// As [`Board::read`], on the given tier.
    ///
    /// # Errors
    /// As [`Board::read`], or the CPU lacks the tier.
    pub fn read_with_tier(map: impl Read, tier: Tier) -> Result<Board, MapError> {
        MapReader::new().tier(tier).read(map).map(|map| map.board)
    }
}

/// Reads maps as people have them.
///
/// | text | how it is read |
/// | --- | --- |
/// | rows of `.` and `#` | free squares and walls |
/// | a Moving AI map, from `type octile` on | `.GS` are free, and `@OTW` walls |
/// | a line such as `5 8`, `5x8` or `5` above the rows | skipped, if the rows have that shape |
/// | spaces, tabs, commas or semicolons between all squares | as without them |
/// | with [`walls`](Self::walls): rows in brackets, cells in quotes, or cells such as `-1` | as a table of cells |
///
/// ```
/// use gridhop::route::MapReader;
///
/// let map = MapReader::new().walls("1").marks("AB").read(&b"2 3\nA,1,0\n0,0,B"[..])?;
/// assert!(!map.board.is_free((0, 1)) && map.board.is_free((0, 2)));
/// assert_eq!(map.marked('B'), [(1, 2)]);
/// # Ok::<(), gridhop::route::MapError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MapReader {
    walls: Option<String>,
    marks: String,
    format: Option<Format>,
    tier: Option<Tier>,
}

/// How a text holds its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Each character is a square.
    Map,
    /// Each cell is a square. Separators stand between the cells.
    Table,
}

/// A board, and what else its text said.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Its edges do not wrap.
    pub board: Board,
    /// Whether the text had the header of a Moving AI map.
    pub is_moving_ai: bool,
    /// Whether it was a table with a cell of several characters, so that the walls named whole words.
    pub has_words: bool,
    marks: Vec<(char, Vec<Square>)>,
}

impl Map {
    /// The squares that have `mark`, in reading order. It must be one of [`MapReader::marks`].
    pub fn marked(&self, mark: char) -> &[Square] {
        self.marks.iter().find(|(own, _)| *own == mark).map_or(&[], |(_, squares)| squares)
    }
}

impl MapReader {
    /// A reader of the usual characters, on the fastest tier.
    pub fn new() -> MapReader {
        MapReader::default()
    }

    /// Makes these characters the walls, and every other printable ASCII character free.
    ///
    /// If the map is a table with a cell of several characters, `walls` names whole words instead,
    /// parted by commas: `-1,10`.
    #[must_use]
    pub fn walls(self, walls: &str) -> MapReader {
        MapReader { walls: Some(walls.to_owned()), ..self }
    }

    /// Makes these characters free, and notes where each stands. Each must be on the map.
    #[must_use]
    pub fn marks(self, marks: &str) -> MapReader {
        MapReader { marks: marks.to_owned(), ..self }
    }

    /// Says what the text is, so that one that is not plainly a map or a table is not refused.
    #[must_use]
    pub fn format(self, format: Format) -> MapReader {
        MapReader { format: Some(format), ..self }
    }

    /// Forces a tier.
    #[must_use]
    pub fn tier(self, tier: Tier) -> MapReader {
        MapReader { tier: Some(tier), ..self }
    }

    /// Reads one map, to the end of `text`.
    ///
    /// # Errors
    /// As [`Board::read_with_tier`]; or the rows disagree with their header, the text can be read
    /// in two ways, a mark is missing, or a wall or a mark is not printable ASCII.
    pub fn read(&self, text: impl Read) -> Result<Map, MapError> {
        self.read_decoded(&mut decoder(text, Default::default()))
    }

    fn read_decoded(&self, source: &mut dyn Read) -> Result<Map, MapError> {
        let tier = self.tier.unwrap_or_else(Tier::best);
        let cpu = tier.cpu().ok_or(MapError::Setup(Error::UnsupportedTier(tier)))?;
        let mut opening = Vec::new();
        source.take(READ_BYTES as u64).read_to_end(&mut opening)?;
        let header = Header::read(
            &opening[..opening.len().min(header::MAX_BYTES)],
            self.walls.as_deref().unwrap_or(""),
        )?;
        let alphabet = Alphabet::new(self.walls.as_deref(), &self.marks, header.is_moving_ai)
            .map_err(MapError::Setup)?;
        let is_table = self.format == Some(Format::Table);
        let spellings = Spelling::possible(&alphabet).iter().filter(|_| !is_table);
        let mut readings = Vec::from_iter(spellings.map(|&one| RowReader::new(one, &alphabet, header.lines)));
        let lines = opening_lines(&opening[header.bytes..], opening.len() < READ_BYTES);
        let mut table =
            (self.format != Some(Format::Map)).then(|| Table::new(&alphabet, header.lines, &lines, is_table));
        let mut source = opening[header.bytes..].chain(source);
        let mut buffer = vec![0; READ_BYTES + 128];
        while table.as_ref().is_some_and(Table::wants_more)
            || readings.iter().any(|reading| reading.fault.is_none())
        {
            let length = read_characters(&mut source, &mut buffer)?;
            // No square, so every run ends here at the latest.
            buffer[length] = 0;
            table.iter_mut().for_each(|table| table.feed(&buffer[..length]));
            readings.iter_mut().for_each(|reading| reading.feed(cpu, &buffer, length));
            let in_table = table.as_ref().map(|table| table.contents.full.as_ref().err().copied());
            let mut faults = readings.iter().map(|reading| reading.fault).chain(in_table);
            if faults.any(|fault| matches!(fault, Some((_, Error::OutOfMemory)))) {
                return Err(MapError::Setup(Error::OutOfMemory));
            }
            if length == 0 {
                break;
            }
        }
        let table = table.map(|table| table.contents);
        let (has_format, has_header) = (self.format.is_some(), header.bytes > 0);
        let readings = Readings { alphabet: &alphabet, table, rows: readings, has_format, has_header };
        let (rows, has_words) =
            readings.choose().map_err(|(location, error)| MapError::Input { location, error })?;
        let shape = rows.shape();
        header.check(shape, has_format)?;
        let marks = Vec::from_iter(alphabet.marks.iter().copied().zip(rows.marked));
        if let Some(&(mark, _)) = marks.iter().find(|(_, squares)| squares.is_empty()) {
            return Err(MapError::Setup(Error::MarkMissing(mark)));
        }
        let board = Board::from_rows(shape.0, shape.1, &rows.walls).map_err(MapError::Setup)?;
        Ok(Map { board, is_moving_ai: header.is_moving_ai, has_words, marks })
    }
}

/// The first lines that are not blank. The last line of a text that goes on may be cut, and is left out.
fn opening_lines(text: &[u8], is_whole: bool) -> Vec<&str> {
    let text = header::valid(text);
    let text = if is_whole { text } else { text.rsplit_once(['\n', '\r']).map_or(text, |(whole, _)| whole) };
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect()
}

/// Reads a block that does not end inside a character, so that a message can name any of them.
fn read_characters(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut length = source.read(&mut buffer[..READ_BYTES])?;
    for _ in 0..3 {
        if unfinished_bytes(&buffer[..length]) > 0 {
            length += source.read(&mut buffer[length..=length])?;
        }
    }
    Ok(length)
}
