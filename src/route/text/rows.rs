//! Rows of characters become bits: two compares turn 64 characters into 64 squares.
//!
//! The two characters are the last free one and the last wall that came. Only what ends a run of
//! them is looked at by itself, and nothing but the bits and the marks is kept.

use super::alphabet::{Alphabet, Class};
use super::grid::{Fault, Grid};
use super::plain_map::Sightings;
use crate::error::Error;
use crate::input::Location;
use crate::kernel::buffer::piece;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;

/// What a space means. The first spelling that suits the whole text counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// Blanks only end a line.
    Tight,
    /// A space is a square, as far as the first line reaches.
    Spaced,
    /// The same, where the spaces that end the first line are not squares.
    Trimmed,
}

impl Spelling {
    pub fn possible(alphabet: &Alphabet) -> &'static [Spelling] {
        match alphabet.classes[usize::from(b' ')] {
            Class::Foreign => &[Spelling::Tight],
            _ if alphabet.is_named(b' ') => &[Spelling::Spaced],
            _ => &[Spelling::Tight, Spelling::Spaced, Spelling::Trimmed],
        }
    }
}

/// The text so far, in one spelling.
pub struct RowReader<'a> {
    pub spelling: Spelling,
    alphabet: &'a Alphabet,
    /// The class of each byte; `None` for one that is no square.
    classes: [Option<Class>; 256],
    /// The free character and the wall of a run, if the alphabet has any.
    usual: [Option<u8>; 2],
    pub grid: Grid,
    lines_ended: u64,
    after_return: bool,
    /// The blanks after this line's last square, and the first of them.
    blanks: u64,
    first_blank: u8,
    /// The spaces that this line's squares end with.
    last_spaces: u64,
    pub row_of_spaces: Option<Location>,
    pub sightings: Sightings,
    pub fault: Option<Fault>,
}

dispatch! {
    /// Takes the first `length` bytes of `text`, which at least 64 more follow.
    fn take(reading: &mut RowReader, text: &[u8], length: usize) -> Result<(), Fault> = take_on;
}

#[inline(always)]
fn take_on<S: Simd>(simd: S, reading: &mut RowReader, text: &[u8], length: usize) -> Result<(), Fault> {
    let mut at = 0;
    while at < length {
        let byte = text[at];
        let mut taken = 1;
        match reading.classes[usize::from(byte)] {
            None if byte == b'\n' && reading.after_return => {}
            None if byte == b'\n' || byte == b'\r' => reading.end_line()?,
            None => reading.add_blanks(byte, 1),
            Some(Class::Foreign) => {
                return Err((reading.place(reading.blanks), reading.alphabet.unexpected(&text[at..length])));
            }
            Some(mark @ Class::Mark(_)) => {
                reading.refuse_blanks()?;
                reading.sightings.take(&[byte], [Some(byte), None], &reading.grid);
                reading.grid.push(mark, reading.place(0))?;
                reading.last_spaces = 0;
            }
            Some(class) => {
                reading.usual[usize::from(class == Class::Wall)] = Some(byte);
                let Grid { ref mut walls, squares, .. } = reading.grid;
                taken = pack_run(simd, &text[at..], reading.usual, walls, squares as usize);
                reading.add_run(&text[at..at + taken])?;
            }
        }
        reading.after_return = byte == b'\r';
        at += taken;
    }
    Ok(())
}

/// Puts the run of squares that `text` starts with into `walls`, from bit `first` on. Gives its length.
#[inline(always)]
fn pack_run<S: Simd>(
    simd: S,
    text: &[u8],
    [free, wall]: [Option<u8>; 2],
    walls: &mut [u64],
    first: usize,
) -> usize {
    let walls = &mut walls[first / 64..];
    let offset = first % 64;
    let mut open = walls[0];
    let mut whole = 0;
    loop {
        let window = piece(text, 64 * whole);
        let solid = if let Some(wall) = wall { simd.equal_bits(window, wall) } else { 0 };
        let squares = solid + if let Some(free) = free { simd.equal_bits(window, free) } else { 0 };
        // Adding one clears the run of squares at the bottom, and nothing else.
        let shifted = u128::from(solid & !squares.wrapping_add(1) & squares) << offset;
        walls[whole] = open | shifted as u64;
        open = (shifted >> 64) as u64;
        if squares != u64::MAX {
            walls[whole + 1] = open;
            return 64 * whole + squares.trailing_ones() as usize;
        }
        whole += 1;
    }
}

impl<'a> RowReader<'a> {
    /// The text starts after `lines_ended` lines.
    pub fn new(spelling: Spelling, alphabet: &'a Alphabet, lines_ended: u64) -> Self {
        let mut classes = alphabet.classes.map(Some);
        let blanks: &[u8] = if spelling == Spelling::Tight { b"\n\r\t " } else { b"\n\r\t" };
        blanks.iter().for_each(|&byte| classes[usize::from(byte)] = None);
        let of_class = |class| classes.iter().position(|&own| own == Some(class)).map(|byte| byte as u8);
        RowReader {
            spelling,
            alphabet,
            classes,
            usual: [Class::Free, Class::Wall].map(of_class),
            grid: Grid::new(alphabet),
            lines_ended,
            after_return: false,
            blanks: 0,
            first_blank: 0,
            last_spaces: 0,
            row_of_spaces: None,
            sightings: Sightings::default(),
            fault: None,
        }
    }

    /// Takes the first `length` bytes of `text`; none at its end.
    pub fn feed(&mut self, cpu: Cpu, text: &[u8], length: usize) {
        if self.fault.is_none() {
            self.fault = match self.grid.expect(length) {
                Err(error) => Err((self.place(0), error)),
                Ok(()) if length > 0 => take(cpu, self, text, length),
                Ok(()) => self.end(),
            }
            .err();
        }
    }

    fn add_blanks(&mut self, first: u8, count: u64) {
        self.first_blank = if self.blanks == 0 { first } else { self.first_blank };
        self.blanks += count;
    }

    #[inline(always)]
    fn refuse_blanks(&self) -> Result<(), Fault> {
        match self.blanks {
            0 => Ok(()),
            _ if self.spelling != Spelling::Tight && self.grid.left_in_row() == 0 => {
                Err((self.place(0), self.grid.ragged()))
            }
            _ => Err((self.place(0), self.alphabet.unexpected(&[self.first_blank]))),
        }
    }

    /// Counts a run whose bits are set. Free spaces past the end of a row with other squares are blanks.
    #[inline(always)]
    fn add_run(&mut self, run: &[u8]) -> Result<(), Fault> {
        let length = run.len() as u64;
        let spaces = run.iter().rev().take_while(|&&byte| byte == b' ').count() as u64;
        let has_others = spaces < length || self.last_spaces < self.grid.in_row;
        let mut spare = 0;
        if spaces > 0 && has_others && !self.alphabet.is_named(b' ') {
            spare = if self.blanks > 0 {
                spaces
            } else {
                spaces.min(length.saturating_sub(self.grid.left_in_row()))
            };
        }
        if spare < length {
            self.refuse_blanks()?;
            if self.alphabet.has_own_walls() {
                self.sightings.take(&run[..(length - spare) as usize], self.usual, &self.grid);
            }
            self.grid.count(length - spare, self.place(0))?;
        }
        self.last_spaces = spaces - spare + if spaces == length { self.last_spaces } else { 0 };
        self.add_blanks(b' ', spare);
        Ok(())
    }

    #[inline(always)]
    fn end_line(&mut self) -> Result<(), Fault> {
        if self.grid.in_row == 0 {
            self.grid.pass_blank_line(self.lines_ended + 1);
        } else {
            if self.last_spaces == self.grid.in_row {
                self.row_of_spaces = self.row_of_spaces.or(Some(Location { column: 1, ..self.place(0) }));
            } else if self.spelling == Spelling::Trimmed && self.grid.columns.is_none() {
                self.grid.in_row -= self.last_spaces;
                self.grid.squares -= self.last_spaces;
            }
            self.grid.end_row(self.place(0))?;
        }
        self.lines_ended += 1;
        self.blanks = 0;
        self.last_spaces = 0;
        Ok(())
    }

    fn end(&mut self) -> Result<(), Fault> {
        let place = self.place(self.blanks);
        self.end_line()?;
        self.grid.columns.map(drop).ok_or((place, Error::EmptyMap))
    }

    /// The place on this line that is `past` characters after its last square.
    #[inline(always)]
    fn place(&self, past: u64) -> Location {
        Location { line: self.lines_ended + 1, column: self.grid.in_row + past + 1 }
    }
}
