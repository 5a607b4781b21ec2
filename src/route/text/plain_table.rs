//! Whether a text that parses as a table is plainly one.
//!
//! A title, a header or markup parses as cells too. What gives it away is that the free cells of a real
//! table are alike: all numbers, or all one value.

use std::collections::BTreeSet;

use super::alphabet::{Alphabet, Class};
use super::cell::Cell;
use super::grid::Grid;
use super::plain_map::is_plain;
use crate::input::Location;

const UNLIKE: &str = "its free cells are neither all numbers nor all one value, as with a title or markup";
const ROWS: &str = "its cells may be rows of characters, or the walls may be misnamed";
const HALF_SEEN: &str = "spaces alone part it, and it lacks a wall or a free cell";

/// What the table so far has been like.
#[derive(Default)]
pub struct Traits {
    pub start: Option<Location>,
    pub has_brackets: bool,
    pub has_layers: bool,
    pub has_wrapped_row: bool,
    /// Each tab, comma and semicolon, once.
    pub stops: BTreeSet<u8>,
    /// Those between two cells outside brackets.
    separators: BTreeSet<u8>,
    /// Whether some row ends with no comma or semicolon, with one, and with more.
    line_ends: [bool; 3],
    has_spare_separator: bool,
    first_width: Option<u64>,
    has_uneven_lines: bool,
    /// Cells of several characters, and walls among them.
    pub has_words: bool,
    pub has_wall_word: bool,
    pub part_of_name: Option<Location>,
    has_quotes: bool,
    has_wall: bool,
    has_wall_at_left: bool,
    /// The first free cell; the first that differs from it; and the first that is no number.
    first_free: Option<Vec<u8>>,
    other: Option<Location>,
    pub non_number: Option<Location>,
    /// The first row, and the first column.
    edges: [Counter; 2],
    /// How many free cells are 1, and 2.
    ones_and_twos: [u64; 2],
}

/// Cells that may rise in equal steps. Once they do not, `last` is not a number.
#[derive(Default)]
struct Counter {
    cells: u64,
    last: f64,
    step: f64,
}

impl Traits {
    /// The cell follows the separator `gap`. `is_on_edge` tells whether it is in the first row, and the first column.
    pub fn take(&mut self, cell: &Cell, gap: u8, is_on_edge: [bool; 2], place: Location) {
        self.start.get_or_insert(place);
        self.separators.extend((!is_on_edge[1] && !self.has_brackets).then_some(gap));
        for (edge, _) in self.edges.iter_mut().zip(is_on_edge).filter(|(_, is_on)| *is_on) {
            let step = cell.number.unwrap_or(f64::NAN) - edge.last;
            let is_even = edge.cells < 2 || (step - edge.step).abs() < 1e-6 * step;
            let last = if is_even { edge.last + step } else { f64::NAN };
            *edge = Counter { cells: edge.cells + 1, last, step };
        }
        let is_wall = cell.class == Class::Wall;
        self.has_words |= cell.text.len() > 1;
        self.has_wall_word |= cell.text.len() > 1 && is_wall;
        self.part_of_name = self.part_of_name.or(cell.is_part_of_name.then_some(place));
        self.has_quotes |= cell.is_quoted;
        self.has_wall |= is_wall;
        self.has_wall_at_left |= is_wall && is_on_edge[1];
        if cell.class == Class::Free {
            let is_other = self.first_free.get_or_insert_with(|| cell.text.into()) != cell.text;
            self.other = self.other.or(is_other.then_some(place));
            self.non_number = self.non_number.or(cell.number.is_none().then_some(place));
            self.ones_and_twos[0] += u64::from(cell.number == Some(1.0));
            self.ones_and_twos[1] += u64::from(cell.number == Some(2.0));
        }
    }

    /// The row ends at `place`, after so many commas or semicolons, and tabs.
    pub fn end_row(&mut self, has_cells: bool, (stops, tabs): (u64, u64), place: Location) {
        self.line_ends[stops.min(2) as usize] |= has_cells;
        self.has_spare_separator |= stops + tabs > 0;
        self.has_uneven_lines |=
            (has_cells || stops > 0) && *self.first_width.get_or_insert(place.column) != place.column;
    }

    /// Lines of one length may be a map whose free squares are commas, and tabs may only align.
    pub fn is_plainly_sparse(&self) -> bool {
        let has_one_stop = self.stops.len() == 1 && !self.stops.contains(&b'\t');
        self.has_uneven_lines && has_one_stop && !self.separators.contains(&b' ')
    }

    pub fn is_parted(&self) -> bool {
        self.has_brackets || !self.separators.is_empty()
    }

    /// Why the text is not plainly the table `grid`, and where.
    pub fn objection(
        &self,
        grid: &Grid,
        alphabet: &Alphabet,
        has_header: bool,
    ) -> Option<(Location, &'static str)> {
        let (rows, columns) = grid.shape();
        let here = |arises: bool| self.start.filter(|_| arises);
        let in_lines = |arises: bool| here(arises && !self.has_brackets);
        let (has_free, is_spaced) = (self.first_free.is_some(), self.separators.contains(&b' '));
        let word = self.non_number.and(self.first_free.as_deref()).unwrap_or_default();
        let is_bullet = matches!(word, [b'-' | b'*' | b'+' | b'#']) && is_spaced && !self.has_wall_at_left;
        let is_markup = is_bullet || !self.has_quotes && !word.iter().copied().all(is_plain);
        // As in `#  .#`, which is a row of a map.
        let is_wall = |byte: &u8| alphabet.is_named(*byte) && !self.has_wall_word;
        let is_name = word.first().is_some_and(u8::is_ascii_alphabetic) || word == b"\"\"";
        let is_drawn = word.len() > 1 && (word.iter().any(is_wall) || !is_name && !self.has_wall_word)
            || is_spaced && self.first_free.as_ref().is_some_and(|cell| cell.iter().all(is_wall));
        let is_list = columns == 1 && self.has_words || (rows == 1 || columns == 1) && self.has_quotes;
        let ends_evenly = self.line_ends[1..] == [false; 2];
        let has_idle_ends = self.line_ends == [false, true, false] && word.is_empty();
        let may_end_empty = !(ends_evenly || has_idle_ends) || self.has_spare_separator && !has_free;
        // Half of all tables start with `0,1`, so two cells count only if the second occurs nowhere else.
        let counts = |edge: &Counter| {
            let ends_alone = [1.0, 2.0].into_iter().zip(self.ones_and_twos).any(|one| one == (edge.last, 1));
            let is_odd_pair = edge.step == 1.0 && ends_alone && self.has_wall && grid.squares > 4;
            !has_header && !edge.last.is_nan() && (edge.cells > 2 || is_odd_pair)
        };
        let [top, left] = &self.edges;
        let has_odd_cells = top.last.is_nan() || self.has_words && !self.has_wall_word;
        let is_numbered = columns == 2 && left.last <= 2.0 && has_odd_cells;
        let objections = [
            (in_lines(columns < 2), "it has only one column"),
            (here(self.separators.len() > 1), "it has two kinds of separator, or decimal commas"),
            (self.other.and(self.non_number), UNLIKE),
            (here(is_markup), "its free cells may be markup"),
            (here(is_drawn || !self.has_wall && (word.len() > 1 || is_list)), ROWS),
            (in_lines(is_spaced && !(self.has_wall && has_free)), HALF_SEEN),
            (in_lines(may_end_empty), "a line may end in an empty cell"),
            (in_lines(counts(top)), "its first line may name the columns"),
            (in_lines(counts(left) || is_numbered), "its first column may name the rows"),
            (here(self.has_wrapped_row && rows == 1), "its lines may be rows, or parts of one"),
            (here(self.has_layers), "its brackets make three dimensions"),
        ];
        objections.into_iter().find_map(|(place, objection)| Some((place?, objection)))
    }
}
