//! The squares that a table's cells stand for, and the doubts that they raise.

use super::alphabet::{Alphabet, Class};
use super::cell::{Cell, Kind};
use super::doubts::{CORNER, Sample};
use super::grid::{Fault, Grid};
use crate::error::Error;
use crate::input::Location;

pub const NO_VALUE: &str =
    "a number, a wall or a mark in this cell; remove a title, and fill in a missing value";
const EMPTY_CELL: &str = "this cell is empty, and so may be free or a wall; fill it in";
const NUMBER_OR_DIGITS: &str = "the walls may be one number, or each of its digits; part digits by commas, as \
                                in 1,0, or give --format table for the number";
const NO_WALL: &str = "these may be cells, or rows of characters, and no cell is one of the walls; name the \
                       walls as whole words, parted by commas";
const FLAT_LIST: &str = "these lines may be rows, or parts of one; give each row brackets of its own";

/// The row in hand.
#[derive(Default)]
pub struct Row {
    /// Of its first cell, and just after its last.
    pub start: Option<Location>,
    end: Option<Location>,
    pub cells: u64,
    /// The separators since its last cell, and the tabs, commas and semicolons among them.
    pub gap: u64,
    pub hard_gap: u64,
    is_wrapped: bool,
    has_non_value: bool,
    corner: Vec<Sample>,
}

#[derive(Default)]
pub struct Contents<'a> {
    wall_characters: &'a [u8],
    /// The cells, with the walls taken as a list of characters, and as a list of words.
    by_characters: Grid,
    by_words: Grid,
    pub row: Row,
    pub start: Option<Location>,
    pub fault: Option<Fault>,
    pub is_parted: bool,
    pub has_brackets: bool,
    has_wrapped_row: bool,
    /// Whether a comma, a semicolon or a tab parts two cells.
    pub has_punctuation: bool,
    /// Whether some row is all numbers or literals, or in brackets names.
    pub has_row_of_values: bool,
    pub has_words: bool,
    /// Cells that rows of characters have too: any outside the grammar, `#..`, and runs of a wall.
    pub has_other: bool,
    pub has_drawn_wall: bool,
    pub has_run_of_letters: bool,
    pub has_run_of_digits: bool,
    pub has_wall_word: bool,
    has_wall: bool,
    has_numbers: bool,
    /// The first cell that is no mark, and whether another differs from it.
    first_text: Option<Vec<u8>>,
    pub is_varied: bool,
    /// The top left of the table, for `doubts`.
    pub corner: Vec<Vec<Sample>>,
    /// The first of each kind.
    pub wide_gap: Option<Location>,
    empty_cell: Option<Location>,
    free_word: Option<Location>,
    suspect: Option<Location>,
}

impl<'a> Contents<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        let [by_characters, by_words] = [(); 2].map(|()| Grid::new(alphabet));
        let wall_characters = &alphabet.wall_characters;
        Contents { wall_characters, by_characters, by_words, ..Contents::default() }
    }

    /// Takes the separators before the cell at `next`.
    fn pass_gap(&mut self, next: Location) {
        let Row { gap, hard_gap, cells, end, .. } = self.row;
        let place = end.unwrap_or(Location { column: 1, ..next });
        self.wide_gap = self.wide_gap.or((cells > 0 && gap > 1 && hard_gap == 0).then_some(place));
        // Each empty cell counts as a square, so that it is reported as itself and not as a ragged row.
        for _ in u64::from(cells > 0)..hard_gap {
            self.empty_cell.get_or_insert(place);
            self.on_grids(|grid, _| grid.push(Class::Free, next));
        }
        self.is_parted |= cells > 0;
        self.has_punctuation |= cells > 0 && hard_gap > 0;
    }

    pub fn add(&mut self, cell: &Cell, start: Location, end: Location) {
        self.pass_gap(start);
        let &Cell { kind, text, is_quoted, as_character, as_word } = cell;
        self.on_grids(|grid, is_by_words| grid.push(if is_by_words { as_word } else { as_character }, start));
        let number = if let Kind::Number(number) = kind { Some(number) } else { None };
        let is_mark = matches!(as_word, Class::Mark(_));
        let row = &mut self.row;
        (row.start, row.end, row.gap, row.hard_gap) = (row.start.or(Some(start)), Some(end), 0, 0);
        let is_name = kind != Kind::Other && text[0].is_ascii_alphabetic();
        row.has_non_value |=
            !(number.is_some() || kind == Kind::Literal || is_mark || is_name && self.has_brackets);
        row.cells += 1;
        if row.corner.len() < CORNER && self.corner.len() < CORNER {
            let class = if text.len() == 1 { as_character } else { as_word };
            row.corner.push(Sample { text: text.into(), class, is_quoted });
        }

        self.has_wrapped_row |= row.is_wrapped;
        self.start.get_or_insert(start);
        self.is_varied |= !is_mark && self.first_text.get_or_insert_with(|| text.into()) != text;
        self.has_numbers |= number.is_some();
        self.has_wall |= as_word == Class::Wall;
        if text.len() > 1 {
            let is_run = text.iter().all(|&byte| byte == text[0]) && self.wall_characters.contains(&text[0]);
            let is_symbol = |byte: &u8| !byte.is_ascii_alphanumeric() && self.wall_characters.contains(byte);
            self.has_words = true;
            self.has_wall_word |= as_word == Class::Wall;
            self.has_other |= kind == Kind::Other;
            self.has_drawn_wall |=
                kind == Kind::Other && as_word == Class::Free && text.iter().any(is_symbol);
            self.has_run_of_letters |= is_run && kind == Kind::Word;
            self.has_run_of_digits |= is_run && number.is_some();
            let is_free_word = matches!(kind, Kind::Word | Kind::Other) && as_word == Class::Free;
            self.free_word = self.free_word.or(is_free_word.then_some(start));
            self.suspect = (is_run || number.is_none()).then_some(start).or(self.suspect);
        }
    }

    /// So many brackets are open.
    pub fn end_line(&mut self, line: u64, depth: u32) {
        self.row.is_wrapped |= depth == 1 && self.row.cells > 0;
        if self.row.cells == 0 && !self.has_brackets {
            self.by_characters.pass_blank_line(line);
        }
        if depth == 0 {
            self.end_row();
        }
    }

    pub fn end_row(&mut self) {
        let row = std::mem::take(&mut self.row);
        let Some(end) = row.end else { return };
        self.has_row_of_values |= !row.has_non_value && (row.cells > 1 || self.has_brackets);
        if !row.corner.is_empty() {
            self.corner.push(row.corner);
        }
        self.on_grids(|grid, _| grid.end_row(end));
    }

    fn on_grids(&mut self, change: impl Fn(&mut Grid, bool) -> Result<(), Fault>) {
        if self.fault.is_none() {
            self.fault =
                change(&mut self.by_characters, false).and_then(|()| change(&mut self.by_words, true)).err();
        }
    }

    /// The squares, unless there is a fault. Unless the text `is_known` for a table, a doubt is one too.
    pub fn finish(self, alphabet: &Alphabet, is_known: bool) -> Result<Grid, Fault> {
        let missing = self.free_word.filter(|_| self.has_numbers && !is_known);
        let missing = missing.map(|place| (place, Error::Expected(NO_VALUE)));
        if let Some(fault) = [missing, self.fault].into_iter().flatten().min_by_key(|&(place, _)| place) {
            return Err(fault);
        }
        let is_one_row = self.by_words.shape().0 == 1;
        let names_a_wall = alphabet.wall_words().next().is_some();
        let digits_matter = !self.has_words && self.by_characters.walls != self.by_words.walls;
        let doubts = [
            (self.start.filter(|_| alphabet.may_be_number() && digits_matter), NUMBER_OR_DIGITS),
            (self.start.filter(|_| self.has_wrapped_row && is_one_row), FLAT_LIST),
            (self.suspect.filter(|_| self.is_varied && !self.has_wall && names_a_wall), NO_WALL),
        ];
        let mut doubts =
            [(self.empty_cell, EMPTY_CELL)].into_iter().chain(doubts.into_iter().filter(|_| !is_known));
        match doubts.find_map(|(place, doubt)| Some((place?, Error::Ambiguous(doubt)))) {
            Some(fault) => Err(fault),
            None if self.has_words || alphabet.may_be_number() => Ok(self.by_words),
            None => Ok(self.by_characters),
        }
    }
}
