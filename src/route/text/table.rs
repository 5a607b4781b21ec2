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
use super::cell::{Cell, LONGEST_CELL};
use super::contents::{Contents, NO_VALUE};
use crate::error::Error;
use crate::input::Location;

/// After a fault, this many more bytes are read, to tell a damaged table from rows of characters.
const BYTES_AFTER_FAULT: u64 = 64 << 10;
const UNMATCHED: &str = "a closing bracket for each opening one";
const OUTSIDE: &str = "only rows in brackets: remove this text";

pub struct Table<'a> {
    alphabet: &'a Alphabet,
    pub contents: Contents<'a>,
    /// Of the next byte.
    place: Location,
    after_return: bool,
    cell: Vec<u8>,
    cell_start: Location,
    /// The brackets that are open.
    depth: u32,
    /// Whether a row has ended at a `;`.
    is_matlab: bool,
    bytes_after_fault: u64,
    /// The quotes that come in pairs on every line. Any other may be a square.
    paired_quotes: Vec<u8>,
    has_decimal_commas: bool,
}

impl<'a> Table<'a> {
    /// The text starts after `lines_ended` lines, with `opening`.
    pub fn new(alphabet: &'a Alphabet, lines_ended: u64, opening: &[&str], has_decimal_commas: bool) -> Self {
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
            is_matlab: false,
            bytes_after_fault: 0,
            paired_quotes: [b'"', b'\''].into_iter().filter(is_paired).collect(),
            has_decimal_commas,
        }
    }

    pub fn wants_more(&self) -> bool {
        self.contents.fault.is_none()
            || self.alphabet.has_own_walls() && self.bytes_after_fault < BYTES_AFTER_FAULT
    }

    /// Takes the next text; none at its end.
    pub fn feed(&mut self, text: &[u8]) {
        for at in 0..text.len() {
            if !self.wants_more() {
                return;
            }
            self.bytes_after_fault += u64::from(self.contents.fault.is_some());
            self.take(&text[at..]);
        }
        if text.is_empty() {
            self.end_row();
            self.expect(self.depth == 0, self.place, UNMATCHED);
        }
    }

    fn expect(&mut self, holds: bool, place: Location, what: &'static str) {
        if !holds {
            self.contents.fault.get_or_insert((place, Error::Expected(what)));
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
            b']' | b')' | b'}' if may_hold_rows() && self.contents.has_brackets => {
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
            self.contents.fault.get_or_insert((self.place, self.alphabet.unexpected(text)));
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
        // As in MATLAB's `[0 1; 1 0]`.
        if byte == b';' && self.depth == 1 && self.contents.row.cells > 0 {
            self.is_matlab = true;
            self.end_row();
        } else {
            // In brackets, tabs indent.
            self.contents.row.gap += 1;
            self.contents.row.hard_gap += u64::from(byte != b' ' && (byte != b'\t' || self.depth == 0));
        }
    }

    fn open(&mut self) {
        // As in NumPy's `array([[0, 1]])`.
        if self.cell.ends_with(b"array") {
            self.cell.clear();
        }
        self.end_cell();
        let stray = if self.contents.has_brackets { self.contents.row.start } else { self.contents.start };
        self.expect(stray.is_none(), stray.unwrap_or(self.place), OUTSIDE);
        self.expect(self.depth > 0 || !self.is_matlab, self.place, "commas between the cells of these rows");
        self.end_row();
        self.contents.has_brackets = true;
        self.depth = self.depth.saturating_add(1);
    }

    fn end_line(&mut self) {
        self.end_cell();
        self.contents.end_line(self.place.line, self.depth);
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
        self.expect(self.depth > 0 || !self.contents.has_brackets, self.cell_start, OUTSIDE);
        self.contents.add(&Cell::new(&self.cell, self.alphabet), self.cell_start, self.place);
        self.cell.clear();
    }

    fn end_row(&mut self) {
        self.end_cell();
        self.contents.end_row();
    }
}
