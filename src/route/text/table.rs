//! A map as a table: the one place where text is split into rows of cells.
//!
//! ```text
//! table = rows, a line each | rows in brackets, which may nest
//! row   = cells, parted by spaces, or by a comma, a semicolon or a tab
//! cell  = a number | a word | text in quotes | one character
//! ```
//!
//! Nothing here depends on what a cell stands for. `contents` takes the cells, and keeps that.

use super::alphabet::{Alphabet, Class};
use super::cell::{Cell, LONGEST_CELL, number};
use super::contents::Contents;
use crate::error::Error;
use crate::input::Location;

const UNMATCHED: &str = "a closing bracket for each opening one";
const NO_VALUE: &str = "a cell of at most 40 characters";
const OUTSIDE: &str = "only rows in brackets: remove this text";

pub struct Table<'a> {
    alphabet: &'a Alphabet,
    pub contents: Contents,
    /// Of the next byte.
    place: Location,
    after_return: bool,
    cell: Vec<u8>,
    cell_start: Location,
    /// The brackets that are open.
    depth: u32,
    /// Those that were open at the last cell.
    row_depth: u32,
    /// Whether a line has ended inside this row, with one bracket open.
    is_wrapped: bool,
    /// Whether a row has ended at a `;`.
    is_matlab: bool,
    /// The quotes that come in pairs on every line. Any other may be a square.
    paired_quotes: Vec<u8>,
    has_decimal_commas: bool,
}

impl<'a> Table<'a> {
    /// The text starts after `lines_ended` lines, with `opening`. Only one that `is_known` for a table may
    /// have decimal commas.
    pub fn new(alphabet: &'a Alphabet, lines_ended: u64, opening: &[&str], is_known: bool) -> Self {
        let is_paired = |&quote: &u8| {
            let has_pairs = |line: &&str| line.matches(char::from(quote)).count() % 2 == 0;
            alphabet.has_own_walls() && !alphabet.is_named(quote) && opening.iter().all(has_pairs)
        };
        let place = Location { line: lines_ended + 1, column: 1 };
        Table {
            alphabet,
            contents: Contents::new(alphabet),
            place,
            after_return: false,
            cell: Vec::new(),
            cell_start: place,
            depth: 0,
            row_depth: 0,
            is_wrapped: false,
            is_matlab: false,
            paired_quotes: [b'"', b'\''].into_iter().filter(is_paired).collect(),
            has_decimal_commas: is_known && opening.iter().any(|line| has_decimal_commas(line)),
        }
    }

    pub fn wants_more(&self) -> bool {
        self.contents.full.is_ok() || self.contents.sparse.is_some()
    }

    /// Takes the next text; none at its end.
    pub fn feed(&mut self, text: &[u8]) {
        for at in 0..text.len() {
            if !self.wants_more() {
                return;
            }
            self.take(&text[at..]);
        }
        if text.is_empty() {
            self.expect(self.depth == 0, self.place, UNMATCHED);
            self.end_line();
            self.contents.sparse.take_if(|grid| grid.squares == 0);
            self.contents.on_full(|grid| grid.columns.map(drop).ok_or((self.cell_start, Error::EmptyMap)));
        }
    }

    fn expect(&mut self, holds: bool, place: Location, what: &'static str) {
        if !holds {
            self.contents.fail((place, Error::Expected(what)));
        }
    }

    /// Takes the byte that `text` starts with.
    fn take(&mut self, text: &[u8]) {
        let byte = text[0];
        let follows_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        let is_quoted = matches!(self.cell[..], [quote @ (b'"' | b'\''), ref rest @ ..]
            if rest.last() != Some(&quote) && (self.depth > 0 || self.paired_quotes.contains(&quote) || rest.iter().any(u8::is_ascii_alphanumeric)));
        let may_hold_rows = || self.alphabet.has_own_walls() && !self.alphabet.is_named(byte);
        match byte {
            b'\n' if follows_return => return,
            b'\n' | b'\r' => return self.end_line(),
            _ if is_quoted => self.add_to_cell(text),
            b',' if self.has_decimal_commas => self.add_to_cell(b"."),
            b' ' | b'\t' | b',' | b';' if self.alphabet.separates(byte) => self.separator(byte),
            b'[' | b'(' | b'{' if may_hold_rows() => self.open(),
            b']' | b')' | b'}' if may_hold_rows() && self.contents.traits.has_brackets => {
                self.end_row();
                self.expect(self.depth > 0, self.place, UNMATCHED);
                self.depth = self.depth.saturating_sub(1);
            }
            _ => self.add_to_cell(text),
        }
        self.place.column += 1;
    }

    fn add_to_cell(&mut self, text: &[u8]) {
        if self.alphabet.classes[usize::from(text[0])] == Class::Foreign {
            self.contents.fail((self.place, self.alphabet.unexpected(text)));
        }
        if self.cell.is_empty() {
            self.cell_start = self.place;
        }
        let may_grow = self.cell.is_empty() || self.alphabet.has_own_walls();
        self.expect(may_grow, self.place, "a separator here, as between the squares before");
        self.expect(self.cell.len() <= LONGEST_CELL, self.cell_start, NO_VALUE);
        self.cell.extend(text.first().filter(|_| self.cell.len() <= LONGEST_CELL));
    }

    fn separator(&mut self, byte: u8) {
        self.end_cell();
        self.contents.traits.stops.extend((byte != b' ').then_some(byte));
        let row = &mut self.contents.row;
        match byte {
            // As in MATLAB's `[0 1; 1 0]`.
            b';' if self.depth == 1 && row.start.is_some() => {
                self.is_matlab = true;
                self.end_row();
            }
            b',' | b';' => (row.stops, row.stop) = (row.stops + 1, byte),
            // In brackets, tabs indent.
            _ => row.tabs += u64::from(byte == b'\t' && self.depth == 0),
        }
    }

    fn open(&mut self) {
        // As in NumPy's `array([[0, 1]])`.
        if self.cell.ends_with(b"array") {
            self.cell.clear();
        }
        self.end_cell();
        let stray = if self.contents.traits.has_brackets {
            self.contents.row.start
        } else {
            self.contents.traits.start
        };
        self.expect(stray.is_none(), stray.unwrap_or(self.place), OUTSIDE);
        self.expect(self.depth > 0 || !self.is_matlab, self.place, "commas between the cells of these rows");
        self.end_row();
        (self.contents.traits.has_brackets, self.contents.sparse) = (true, None);
        self.depth = self.depth.saturating_add(1);
        self.contents.traits.has_layers |= self.depth < self.row_depth;
    }

    fn end_line(&mut self) {
        self.end_cell();
        self.is_wrapped |= self.depth == 1 && self.contents.row.start.is_some();
        if self.depth == 0 {
            self.contents.end_row(self.place);
        }
        self.place = Location { line: self.place.line + 1, column: 1 };
    }

    fn end_cell(&mut self) {
        // As in NumPy's `array([[0, 1]], dtype=uint8)`.
        if self.depth == 1 && self.cell.starts_with(b"dtype=") {
            self.cell.clear();
        }
        if self.cell.is_empty() {
            return;
        }
        self.expect(self.depth > 0 || !self.contents.traits.has_brackets, self.cell_start, OUTSIDE);
        self.contents.add(&Cell::new(&self.cell, self.alphabet), self.cell_start, self.place);
        self.contents.traits.has_wrapped_row |= self.is_wrapped;
        self.row_depth = self.depth;
        self.cell.clear();
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.is_wrapped = false;
        self.contents.end_row(self.place);
    }
}

/// Whether `line` is numbers such as `0,0;1,5`, as spreadsheets write them in much of the world.
fn has_decimal_commas(line: &str) -> bool {
    let is_number = |cell: &&str| !cell.ends_with(',') && number(cell.replace(',', ".").as_bytes()).is_some();
    let cells = Vec::from_iter(line.split([';', '\t', ' ']).filter(|cell| !cell.is_empty()));
    line.contains(',') && cells.len() > 1 && cells.iter().all(is_number)
}
