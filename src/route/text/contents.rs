//! The squares that a table's cells stand for.
//!
//! A spreadsheet leaves free cells empty, where others end a line with a spare comma. Only the whole table
//! tells which it is, so the cells go to two grids: a *full* one, and a *sparse* one whose free cells are empty.

use super::alphabet::{Alphabet, Class};
use super::cell::Cell;
use super::grid::{Fault, Grid};
use super::plain_table::Traits;
use crate::error::Error;
use crate::input::Location;

const EMPTY_CELL: Error = Error::Ambiguous("this cell is empty, and so may be free or a wall; fill it in");

/// The row in hand.
#[derive(Default)]
pub struct Row {
    /// Of its first cell, and just after its last.
    pub start: Option<Location>,
    end: Option<Location>,
    /// Since its last cell: the tabs, and the commas or semicolons, with the last of those.
    pub tabs: u64,
    pub stops: u64,
    pub stop: u8,
}

pub struct Contents {
    pub full: Result<Grid, Fault>,
    pub sparse: Option<Grid>,
    pub row: Row,
    pub traits: Traits,
}

impl Contents {
    pub fn new(alphabet: &Alphabet) -> Contents {
        let sparse = alphabet.has_own_walls().then(|| Grid::new(alphabet));
        Contents { full: Ok(Grid::new(alphabet)), sparse, row: Row::default(), traits: Traits::default() }
    }

    pub fn fail(&mut self, fault: Fault) {
        self.on_full(|_| Err(fault));
        self.sparse = None;
    }

    pub fn on_full(&mut self, change: impl FnOnce(&mut Grid) -> Result<(), Fault>) {
        if let Ok(Err(fault)) = self.full.as_mut().map(change) {
            self.full = Err(fault);
        }
    }

    fn on_sparse(&mut self, change: impl FnOnce(&mut Grid) -> Result<(), Fault>) {
        self.sparse.take_if(|grid| change(grid).is_err());
    }

    /// Takes the separators before `next`. Returns their kind, and whether they leave a cell empty.
    fn pass_gap(&mut self, next: Location) -> (u8, bool) {
        let Row { tabs, stops, stop, end, .. } = self.row;
        (self.row.tabs, self.row.stops) = (0, 0);
        let (kind, count) = if stops > 0 { (stop, stops) } else { (b'\t', tabs) };
        let empty = count.saturating_sub(end.is_some().into());
        self.on_sparse(|grid| (0..empty).try_for_each(|_| grid.push(Class::Free, next)));
        (if count > 0 { kind } else { b' ' }, empty > 0)
    }

    pub fn add(&mut self, cell: &Cell, start: Location, end: Location) {
        let empty_cell = (self.row.end.unwrap_or(Location { column: 1, ..start }), EMPTY_CELL);
        let (gap, follows_empty) = self.pass_gap(start);
        let is_on_top = self.full.as_ref().is_ok_and(|grid| grid.columns.is_none());
        self.traits.take(cell, gap, [is_on_top, self.row.end.is_none()], start);
        self.on_full(|grid| if follows_empty { Err(empty_cell) } else { grid.push(cell.class, start) });
        self.on_sparse(|grid| {
            if cell.class == Class::Free { Err(empty_cell) } else { grid.push(cell.class, start) }
        });
        (self.row.start, self.row.end) = (self.row.start.or(Some(start)), Some(end));
    }

    /// The row ends at `place`. Outside brackets, one with no square is a blank line.
    pub fn end_row(&mut self, place: Location) {
        let Row { end, stops, tabs, .. } = self.row;
        self.traits.end_row(end.is_some(), (stops, tabs), place);
        self.pass_gap(place);
        self.row = Row::default();
        if stops + tabs > 0 {
            self.on_sparse(|grid| grid.push(Class::Free, place));
        }
        let has_brackets = self.traits.has_brackets;
        let end_row = |grid: &mut Grid| {
            if grid.in_row == 0 && !has_brackets {
                grid.pass_blank_line(place.line);
            }
            if grid.in_row == 0 { Ok(()) } else { grid.end_row(end.unwrap_or(place)) }
        };
        self.on_full(end_row);
        self.on_sparse(end_row);
    }
}
