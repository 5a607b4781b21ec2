//! Which of its readings a text means: a table if all of it parses as one, and else rows of characters.

use super::alphabet::Alphabet;
use super::contents::Contents;
use super::doubts::{Layout, corner_of_map, doubt};
use super::grid::{Fault, Grid};
use super::map::Format;
use super::rows::{RowReader, Spelling};
use crate::error::Error;
use crate::input::Location;

const WIDE_GAPS: &str =
    "these spaces may part squares, or be free squares; give --format table or --format map";
const BLANK_ROW: &str =
    "this line of spaces may be a row of free squares, or a blank line; remove it, or give --format map";

/// The text, as each reading took it.
pub struct Readings<'a> {
    pub alphabet: &'a Alphabet,
    pub table: Option<Contents<'a>>,
    /// One for each spelling.
    pub rows: Vec<RowReader<'a>>,
    /// The first lines that are not blank, and where they start.
    pub opening: &'a [&'a str],
    pub start: Location,
}

impl Readings<'_> {
    /// The squares, and whether they were cells of more than one character.
    pub fn choose(mut self, format: Option<Format>) -> Result<(Grid, bool), Fault> {
        let is_table = |table: &Contents| format == Some(Format::Table) || self.is_table(table);
        let (grid, has_words, corner, layout) = if self.table.as_ref().is_some_and(is_table) {
            let mut table = self.table.take().expect("just seen");
            if format.is_none() {
                self.check_spaces(&table)?;
            }
            let layout = if table.has_brackets { Layout::Brackets } else { Layout::Lines };
            let (has_words, corner) = (table.has_words, std::mem::take(&mut table.corner));
            (table.finish(self.alphabet, format.is_some())?, has_words, Some(corner), layout)
        } else {
            let grid = self.take_rows(format.is_some())?;
            (grid, false, None, Layout::Characters)
        };
        if grid.squares == 0 {
            return Err((self.start, Error::EmptyMap));
        }
        if format.is_none() && self.alphabet.has_own_walls() {
            let corner = corner.unwrap_or_else(|| corner_of_map(self.opening, self.alphabet));
            if let Some(doubt) = doubt(&corner, layout, self.opening, self.alphabet) {
                return Err((self.start, Error::Ambiguous(doubt)));
            }
        }
        Ok((grid, has_words))
    }

    /// Whether the text is a table, whole or damaged.
    fn is_table(&self, table: &Contents) -> bool {
        let map = self.rows.iter().find(|reading| reading.fault.is_none());
        let is_spaced = !table.has_punctuation && !table.has_brackets;
        let looks_drawn = table.has_other || is_spaced && table.has_run_of_letters;
        // One column needs no separator. A map of characters would have characters for walls.
        let is_narrow = map.is_some_and(|map| map.grid.shape().1 == 1);
        let is_column = self.alphabet.wall_characters.is_empty() && (is_narrow || table.has_wall_word);
        let is_whole = table.fault.is_none()
            && table.start.is_some()
            && (is_column || table.is_parted || table.has_brackets)
            && (!looks_drawn || table.has_wall_word);
        // A damaged table must not pass for rows of characters, whose separators would be squares.
        let has_only_values = table.is_varied && !looks_drawn && !table.has_run_of_digits;
        let is_damaged = map.is_none() || !table.has_drawn_wall && (!is_spaced || has_only_values);
        is_whole || table.has_row_of_values && is_damaged
    }

    /// The reading in which spaces are squares, if it took the whole text.
    fn spaced(&self) -> Option<usize> {
        self.rows.iter().position(|reading| reading.spelling == Spelling::Spaced && reading.fault.is_none())
    }

    fn blank_row(&self) -> Option<Fault> {
        self.rows[self.spaced()?].row_of_spaces.map(|place| (place, Error::Ambiguous(BLANK_ROW)))
    }

    /// Refuses a table of single characters whose spaces could be squares as well.
    fn check_spaces(&self, table: &Contents) -> Result<(), Fault> {
        if table.fault.is_some()
            || table.has_words
            || table.has_brackets
            || self.alphabet.wall_characters.is_empty()
        {
            return Ok(());
        }
        let wide_gap = self.spaced().and(table.wide_gap).map(|place| (place, Error::Ambiguous(WIDE_GAPS)));
        wide_gap.or(self.blank_row().filter(|_| !table.has_row_of_values)).map_or(Ok(()), Err)
    }

    /// The squares of the first spelling that took the whole text.
    fn take_rows(&mut self, is_known: bool) -> Result<Grid, Fault> {
        let first = self.rows.iter().position(|reading| reading.fault.is_none());
        let mut chosen = first.ok_or_else(|| self.farthest_fault())?;
        if let Some(doubt) = self.blank_row().filter(|_| self.rows[chosen].spelling == Spelling::Tight) {
            chosen = self.spaced().filter(|_| is_known).ok_or(doubt)?;
        }
        Ok(self.rows.swap_remove(chosen).grid)
    }

    /// The reading that came farthest is the likeliest to have been meant.
    fn farthest_fault(&self) -> Fault {
        let usual = self.rows.iter().rev().filter(|reading| reading.spelling != Spelling::Trimmed);
        let in_rows = usual.filter_map(|reading| reading.fault).max_by_key(|&(place, _)| place);
        // One gap does not make a table, if the first row has squares side by side as well.
        let in_table = self.table.as_ref().and_then(|table| {
            table.fault.filter(|&(place, error)| {
                let is_later = table.start.is_some_and(|start| place.line > start.line);
                table.is_parted && (is_later || !matches!(error, Error::Expected(_)))
            })
        });
        let farthest = in_rows.into_iter().chain(in_table).max_by_key(|(place, _)| place.line);
        farthest.expect("one spelling is always possible")
    }
}
