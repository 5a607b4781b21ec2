//! A list of trips on one map.

use std::io::{BufReader, Bytes, Read};

use super::error::MapError;
use crate::Square;
use crate::error::Error;
use crate::input::{Decoder, decoder};

const MAX_LINE_BYTES: usize = 4096;
const PLAIN: &str = "four whole numbers: the start's row and column, and the target's";
const SCENARIO: &str = "a .scen line, whose fields 5 to 8 are the start's column and row, and the target's";

/// One trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Square,
    /// The target.
    pub to: Square,
    /// Its line, counted from 1.
    pub line: u64,
    /// The rows and columns of the map that a `.scen` file was made for.
    pub shape: Option<(u32, u32)>,
}

/// Reads trips, one a line, and ends after the first error.
///
/// A line is `ROW COLUMN ROW COLUMN`, parted by blanks, commas or semicolons. After a first line
/// that starts with `version`, the text is a Moving AI `.scen` file instead. Blank lines are skipped.
///
/// ```
/// use gridhop::route::Queries;
///
/// let text = "version 1\n0\ta.map\t8\t5\t1\t2\t3\t4\t2.83";
/// let query = Queries::new(text.as_bytes()).next().unwrap()?;
/// assert_eq!((query.from, query.to, query.line), ((2, 1), (4, 3), 2));
/// # Ok::<(), gridhop::route::MapError>(())
/// ```
pub struct Queries<R> {
    bytes: Bytes<BufReader<Decoder<R>>>,
    line: u64,
    after_return: bool,
    /// Known from the first line that is not blank.
    is_scenario: Option<bool>,
    has_ended: bool,
    odd_version: Option<u64>,
}

impl<R: Read> Queries<R> {
    /// The queries in `text`, which is encoded as a map may be.
    pub fn new(text: R) -> Self {
        let bytes = BufReader::new(decoder(text, Default::default())).bytes();
        Queries {
            bytes,
            line: 0,
            after_return: false,
            is_scenario: None,
            has_ended: false,
            odd_version: None,
        }
    }

    /// The line of a `.scen` file's version, if one has been read that is not 1. The file is read as version 1.
    pub fn unknown_version(&self) -> Option<u64> {
        self.odd_version
    }

    fn read_line(&mut self) -> Result<String, MapError> {
        let mut line = Vec::new();
        self.line += 1;
        while line.len() <= MAX_LINE_BYTES {
            let byte = self.bytes.next().transpose()?;
            self.has_ended = byte.is_none();
            match (byte, std::mem::replace(&mut self.after_return, byte == Some(b'\r'))) {
                (Some(b'\n'), true) => {}
                (None | Some(b'\n' | b'\r'), _) => return Ok(String::from_utf8_lossy(&line).into_owned()),
                (Some(byte), _) => line.push(byte),
            }
        }
        Err(MapError::at(self.line, 1, Error::Expected("a line of at most 4,096 bytes")))
    }

    /// `None` for a line that holds no trip.
    fn read_query(&mut self) -> Result<Option<Query>, MapError> {
        let text = self.read_line()?;
        let is_blank = |one: char| one.is_whitespace() || ",;".contains(one);
        let Some(first) = text.split(is_blank).find(|word| !word.is_empty()) else { return Ok(None) };
        let is_first_line = self.is_scenario.is_none();
        let is_scenario = *self.is_scenario.get_or_insert(first.eq_ignore_ascii_case("version"));
        if is_scenario && is_first_line {
            let version = text.split(is_blank).filter(|word| !word.is_empty()).nth(1);
            self.odd_version = version.filter(|version| version.parse() != Ok(1.0)).map(|_| self.line);
            return Ok(None);
        }
        let split = |is_separator: &dyn Fn(char) -> bool| {
            Vec::from_iter(text.split(is_separator).map(str::trim).filter(|field| !field.is_empty()))
        };
        // Between tabs, a map's name may hold anything.
        let by_tabs = split(&|one| one == '\t');
        let is_whole = is_scenario
            && by_tabs.len() >= 8
            && by_tabs.iter().enumerate().all(|(index, field)| index == 1 || !field.contains(' '));
        let mut fields = if is_whole { by_tabs } else { split(&is_blank) };
        // Between spaces, it takes the words that are no number.
        while is_scenario && fields.len() > 9 && fields[2].parse::<f64>().is_err() {
            fields.remove(2);
        }
        let (form, wanted, most) = if is_scenario { (SCENARIO, 2..8, 9) } else { (PLAIN, 0..4, 4) };
        let fault = |index: usize| {
            let offset = fields
                .get(index)
                .map_or(text.trim_end().len(), |field| field.as_ptr().addr() - text.as_ptr().addr());
            let error =
                if text.contains('\0') { Error::UnexpectedCharacter('\0') } else { Error::Expected(form) };
            MapError::at(self.line, text[..offset].chars().count() as u64 + 1, error)
        };
        let number =
            |index: usize| fields.get(index).and_then(|field| field.parse().ok()).ok_or_else(|| fault(index));
        let numbers = wanted.map(number).collect::<Result<Vec<u32>, _>>()?;
        let (from, to, shape) = match numbers[..] {
            _ if fields.len() > most => return Err(fault(most)),
            [width, height, x, y, to_x, to_y] => ((y, x), (to_y, to_x), Some((height, width))),
            _ => ((numbers[0], numbers[1]), (numbers[2], numbers[3]), None),
        };
        Ok(Some(Query { from, to, line: self.line, shape }))
    }
}

impl<R: Read> Iterator for Queries<R> {
    type Item = Result<Query, MapError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            if let Some(item) = self.read_query().transpose() {
                self.has_ended |= item.is_err();
                return Some(item);
            }
        }
        None
    }
}
