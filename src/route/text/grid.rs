//! The squares that a reading has found so far: a bit each, and the places of the marks.

use super::alphabet::{Alphabet, Class};
use crate::Square;
use crate::error::Error;
use crate::input::Location;
use crate::memory::{grow, reserve};
use crate::route::board::MAX_SQUARES;

pub type Fault = (Location, Error);

#[derive(Default)]
pub struct Grid {
    /// Row after row, with a spare word at the end.
    pub walls: Vec<u64>,
    /// The squares of each mark.
    pub marked: Vec<Vec<Square>>,
    pub squares: u64,
    /// The first row's length, once it has ended.
    pub columns: Option<u64>,
    pub in_row: u64,
    /// The first blank line after a row, which is a fault only if another row follows.
    blank_line: Option<u64>,
}

impl Grid {
    pub fn new(alphabet: &Alphabet) -> Grid {
        Grid { marked: vec![Vec::new(); alphabet.marks.len()], ..Grid::default() }
    }

    /// The rows and the columns.
    pub fn shape(&self) -> (u32, u32) {
        self.columns.map_or((0, 0), |columns| ((self.squares / columns) as u32, columns as u32))
    }

    /// Makes space for the bits of so many more squares.
    pub fn expect(&mut self, squares: usize) -> Result<(), Error> {
        grow(&mut self.walls, (self.squares as usize + squares) / 64 + 2)
    }

    pub fn left_in_row(&self) -> u64 {
        self.columns.map_or(u64::MAX, |columns| columns - self.in_row)
    }

    /// Counts squares whose bits are set already. The first stands at `place`.
    #[inline(always)]
    pub fn count(&mut self, count: u64, place: Location) -> Result<(), Fault> {
        let after = |squares: u64| Location { column: place.column + squares, ..place };
        let left_in_all = MAX_SQUARES - self.squares;
        if let Some(line) = self.blank_line {
            return Err((Location { line, column: 1 }, self.ragged()));
        }
        if count > left_in_all && left_in_all < self.left_in_row() {
            return Err((after(left_in_all), Error::BoardTooLarge { limit: MAX_SQUARES }));
        }
        if count > self.left_in_row() {
            return Err((after(self.left_in_row()), self.ragged()));
        }
        self.in_row += count;
        self.squares += count;
        Ok(())
    }

    pub fn push(&mut self, class: Class, place: Location) -> Result<(), Fault> {
        self.expect(1).map_err(|error| (place, error))?;
        self.walls[self.squares as usize / 64] |= u64::from(class == Class::Wall) << (self.squares % 64);
        if let Class::Mark(number) = class {
            let square = (self.shape().0, self.in_row as u32);
            let squares = &mut self.marked[usize::from(number)];
            reserve(squares, 1).map_err(|error| (place, error))?;
            squares.push(square);
        }
        self.count(1, place)
    }

    /// Ends a row that has squares, the last of them just before `place`.
    #[inline(always)]
    pub fn end_row(&mut self, place: Location) -> Result<(), Fault> {
        let length = std::mem::take(&mut self.in_row);
        if *self.columns.get_or_insert(length) == length { Ok(()) } else { Err((place, self.ragged())) }
    }

    pub fn pass_blank_line(&mut self, line: u64) {
        self.blank_line = self.blank_line.or(self.columns.map(|_| line));
    }

    pub fn ragged(&self) -> Error {
        Error::RaggedRow { columns: self.columns.unwrap_or(0) as u32 }
    }
}
