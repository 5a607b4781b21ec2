//! A map as a table: the one place where a row is split into cells.
//!
//! Spaces, tabs, commas or semicolons part the cells, and a line end or a bracket ends a row. With a
//! list of walls nearly any text is also a map of characters, so the reading counts its *evidence*:
//! rows of values such as `0`, `-1`, `True` or `"x"`. Where most rows are such, no other reading
//! may take the text, not even if this one fails.

use super::alphabet::{Alphabet, Class};
use super::cell::{Cell, Kind, LONGEST_CELL};
use super::grid::{Fault, Grid};
use crate::error::Error;
use crate::input::Location;

/// After a fault, evidence is gathered from this many more bytes.
const BYTES_AFTER_FAULT: u64 = 64 << 10;

const EMPTY_CELL: &str = "this cell is empty, and so may be free or a wall; fill it in";
const HEADING: &str = "this line may name the columns, or be the first row; remove a line of names, or write the \
                       rows without separators";
const NO_WALL: &str = "these may be cells, or rows of characters, and no cell is one of the walls; name the \
                       walls as whole words, parted by commas";
const FLAT_LIST: &str = "these lines may be rows, or parts of one; give each row brackets of its own";
const NO_VALUE: &str = "a number, a wall or a mark in this cell; remove a title, and fill in a missing value";
const UNMATCHED: &str = "a closing bracket for each opening one";

/// The separators since the last cell, or since the start of the row.
#[derive(Default)]
struct Gap {
    length: u64,
    /// Tabs, commas and semicolons.
    hard: u64,
}

/// What the cells of one row have in common.
#[derive(Default)]
struct Row {
    cells: u64,
    values: u64,
    /// Those that are more than a run of wall characters.
    telling: u64,
    /// Single letters that are neither wall nor mark.
    letters: u64,
    /// Those that equal their column, counted from 0 and from 1.
    numbered: [u64; 2],
    has_wall_word: bool,
    start: Option<Location>,
    /// Just after its last cell.
    end: Option<Location>,
}

pub struct Table<'a> {
    alphabet: &'a Alphabet,
    /// The cells, with the walls taken as a list of characters, and as a list of words.
    by_characters: Grid,
    by_words: Grid,
    /// Of the next byte.
    place: Location,
    after_return: bool,
    cell: Vec<u8>,
    cell_start: Location,
    gap: Gap,
    row: Row,
    /// The brackets that are open, if brackets hold the rows.
    depth: Option<u32>,
    /// Of the first row.
    pub first_line: u64,
    rows: u64,
    evident_rows: u64,
    pub is_parted: bool,
    pub has_words: bool,
    has_numbers: bool,
    has_wall: bool,
    /// The first row, if it looks like names; and the number that it counts to, if it is numbers.
    heading: Option<(Location, Option<f64>)>,
    /// The first of each kind of doubt.
    pub wide_gap: Option<Location>,
    empty_cell: Option<Location>,
    odd_word: Option<Location>,
    wrapped_row: Option<Location>,
    pub fault: Option<Fault>,
    bytes_after_fault: u64,
}

impl<'a> Table<'a> {
    /// The text starts after `lines_ended` lines, with `opening`.
    pub fn new(alphabet: &'a Alphabet, lines_ended: u64, opening: &[u8]) -> Self {
        let place = Location { line: lines_ended + 1, column: 1 };
        let holds_value = |(at, &byte): (usize, &u8)| {
            let next = opening[at + 1..].trim_ascii_start().first();
            b"[({".contains(&byte)
                && !alphabet.is_named(byte)
                && next.is_some_and(|next| b"0123456789-'\"TFtf".contains(next))
        };
        Table {
            alphabet,
            by_characters: Grid::new(alphabet),
            by_words: Grid::new(alphabet),
            place,
            after_return: false,
            cell: Vec::new(),
            cell_start: place,
            gap: Gap::default(),
            row: Row::default(),
            depth: (alphabet.has_own_walls() && opening.iter().enumerate().any(holds_value)).then_some(0),
            first_line: u64::MAX,
            rows: 0,
            evident_rows: 0,
            is_parted: false,
            has_words: false,
            has_numbers: false,
            has_wall: false,
            heading: None,
            wide_gap: None,
            empty_cell: None,
            odd_word: None,
            wrapped_row: None,
            fault: None,
            bytes_after_fault: 0,
        }
    }

    pub fn wants_more(&self) -> bool {
        self.fault.is_none() || self.alphabet.has_own_walls() && self.bytes_after_fault < BYTES_AFTER_FAULT
    }

    /// Whether most rows are rows of values.
    pub fn is_evident(&self) -> bool {
        2 * self.evident_rows > self.rows
    }

    pub fn has_evidence(&self) -> bool {
        self.evident_rows > 0
    }

    /// Whether it is a table of single characters, with no more to it than separators.
    pub fn is_matrix(&self) -> bool {
        self.is_parted && !self.has_words && self.depth.is_none() && !self.alphabet.lists_words()
    }

    /// Takes the next text; none at its end.
    pub fn feed(&mut self, text: &[u8]) {
        for at in 0..text.len() {
            if !self.wants_more() {
                return;
            }
            self.bytes_after_fault += u64::from(self.fault.is_some());
            self.take(&text[at..]);
        }
        if text.is_empty() {
            self.end_row();
            if self.depth > Some(0) {
                self.fail(self.place, Error::Expected(UNMATCHED));
            }
        }
    }

    fn fail(&mut self, place: Location, error: Error) {
        self.fault = self.fault.or(Some((place, error)));
    }

    /// Takes the byte that `text` starts with.
    fn take(&mut self, text: &[u8]) {
        let byte = text[0];
        let follows_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        match byte {
            b'\n' if follows_return => return,
            b'\n' | b'\r' => return self.end_line(),
            b' ' | b'\t' | b',' | b';' if self.alphabet.separates(byte) => {
                self.end_cell();
                // As in MATLAB's `[0 1; 1 0]`.
                if byte == b';' && self.depth > Some(0) && self.row.cells > 1 && self.gap.hard == 0 {
                    self.end_row();
                } else if self.row.cells > 0 || self.depth.is_none() {
                    self.gap.length += 1;
                    self.gap.hard += u64::from(byte != b' ');
                }
            }
            b'[' | b'(' | b'{' | b']' | b')' | b'}'
                if self.depth.is_some() && !self.alphabet.is_named(byte) =>
            {
                self.bracket(byte);
            }
            _ => {
                if self.alphabet.classes[usize::from(byte)] == Class::Foreign {
                    self.fail(self.place, self.alphabet.unexpected(text));
                }
                if self.cell.is_empty() {
                    self.cell_start = self.place;
                    self.first_line = self.first_line.min(self.place.line);
                } else if !self.alphabet.has_own_walls() {
                    self.fail(self.place, Error::Expected("a separator here, as between the squares before"));
                }
                if self.cell.len() <= LONGEST_CELL {
                    self.cell.push(byte);
                } else {
                    self.fail(self.cell_start, Error::Expected(NO_VALUE));
                }
            }
        }
        self.place.column += 1;
    }

    fn bracket(&mut self, byte: u8) {
        let opens = b"[({".contains(&byte);
        if opens && self.cell.ends_with(b"array") {
            self.cell.clear();
        }
        if opens && (self.row.cells > 0 || !self.cell.is_empty()) {
            self.fail(
                self.row.start.unwrap_or(self.cell_start),
                Error::Expected("only rows in brackets: remove this text"),
            );
        }
        self.end_row();
        self.depth =
            self.depth.and_then(|depth| if opens { depth.checked_add(1) } else { depth.checked_sub(1) });
        if self.depth.is_none() {
            self.fail(self.place, Error::Expected(UNMATCHED));
        }
    }

    fn end_line(&mut self) {
        self.end_cell();
        if self.depth > Some(0) {
            self.wrapped_row = self.wrapped_row.or(self.row.start);
        } else if self.row.cells > 0 {
            self.end_row();
        } else if self.depth.is_none() {
            self.by_characters.pass_blank_line(self.place.line);
            self.gap = Gap::default();
        }
        self.place = Location { line: self.place.line + 1, column: 1 };
    }

    fn end_cell(&mut self) {
        if self.cell.is_empty() {
            return;
        }
        let cell = Cell::new(&self.cell, self.alphabet);
        self.cell.clear();
        self.close_gap();
        self.note(&cell);
        self.place_square(cell.as_character, cell.as_word);
        self.row.end = Some(self.place);
    }

    fn close_gap(&mut self) {
        let Gap { length, hard } = std::mem::take(&mut self.gap);
        let is_inside = self.row.cells > 0;
        let place = self.row.end.unwrap_or(Location { column: 1, ..self.cell_start });
        if is_inside && length > 1 && hard == 0 {
            self.wide_gap = self.wide_gap.or(Some(place));
        }
        // Each empty cell counts as a square, so that it is reported as itself and not as a ragged row.
        for _ in u64::from(is_inside)..hard {
            self.empty_cell = self.empty_cell.or(Some(place));
            self.place_square(Class::Free, Class::Free);
        }
        self.is_parted |= is_inside;
    }

    fn note(&mut self, cell: &Cell) {
        let row = &mut self.row;
        row.start = row.start.or(Some(self.cell_start));
        if let Kind::Number(number) = cell.kind {
            self.has_numbers = true;
            row.numbered[0] += u64::from(number == row.cells as f64);
            row.numbered[1] += u64::from(number == (row.cells + 1) as f64);
            // The columns' numbers would not come again as cells.
            self.heading = self.heading.filter(|&(_, last)| last.is_none_or(|last| number < last));
        }
        row.cells += 1;
        row.values += u64::from(!matches!(cell.kind, Kind::Character | Kind::Letter | Kind::Word));
        row.telling += u64::from(!cell.is_run_of_walls);
        row.letters += u64::from(cell.kind == Kind::Letter);
        row.has_wall_word |= cell.is_word && cell.as_word == Class::Wall;
        if matches!(cell.kind, Kind::Letter | Kind::Character) {
            self.heading = None;
        }
        if cell.kind == Kind::Word && cell.as_word != Class::Wall {
            self.odd_word = self.odd_word.or(Some(self.cell_start));
        }
        self.has_words |= cell.is_word;
        self.has_wall |= cell.as_word == Class::Wall;
    }

    fn place_square(&mut self, as_character: Class, as_word: Class) {
        if self.fault.is_none() {
            self.fault = self
                .by_characters
                .push(as_character, self.cell_start)
                .and_then(|()| self.by_words.push(as_word, self.cell_start))
                .err();
        }
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.gap = Gap::default();
        let row = std::mem::take(&mut self.row);
        let (Some(start), Some(end)) = (row.start, row.end) else { return };
        let is_split = row.cells > 1 || self.depth.is_some();
        let is_evident = is_split && row.telling > 0 && (row.values == row.cells || row.has_wall_word);
        self.evident_rows += u64::from(is_evident && self.alphabet.has_own_walls());
        if self.rows == 0 && row.letters == row.cells {
            self.heading = Some((start, None));
        } else if let Some(first) =
            (0..2).find(|&first| self.rows == 0 && row.cells > 2 && row.numbered[first] == row.cells)
        {
            self.heading = Some((start, Some((row.cells + first as u64 - 1) as f64)));
        }
        self.rows += 1;
        if self.fault.is_none() {
            self.fault = self.by_characters.end_row(end).and_then(|()| self.by_words.end_row(end)).err();
        }
    }

    /// The squares, unless there is a fault or a doubt.
    pub fn finish(self) -> Result<Grid, Fault> {
        let odd_word =
            self.odd_word.filter(|_| self.has_numbers).map(|place| (place, Error::Expected(NO_VALUE)));
        if let Some(fault) = [odd_word, self.fault].into_iter().flatten().min_by_key(|&(place, _)| place) {
            return Err(fault);
        }
        let doubts = [
            (self.empty_cell, EMPTY_CELL),
            (self.heading.filter(|_| self.rows > 1 && self.has_numbers).map(|(place, _)| place), HEADING),
            (self.wrapped_row.filter(|_| self.rows == 1), FLAT_LIST),
            (
                Some(self.cell_start)
                    .filter(|_| self.has_words && !self.has_wall && self.alphabet.names_a_wall()),
                NO_WALL,
            ),
        ];
        match doubts.into_iter().find_map(|(place, doubt)| Some((place?, Error::Ambiguous(doubt)))) {
            Some(fault) => Err(fault),
            None => Ok(if self.has_words { self.by_words } else { self.by_characters }),
        }
    }
}
