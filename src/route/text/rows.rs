//! A map's rows become bits: two compares turn 64 characters into 64 squares.
//!
//! The two characters are the last free one and the last wall that came. Only what ends a run of
//! them is looked at by itself, and nothing but the bits and the marks is kept.

use super::alphabet::{Alphabet, Class};
use super::error::MapError;
use crate::Square;
use crate::error::Error;
use crate::input::Location;
use crate::kernel::buffer::piece;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;
use crate::memory::{grow, reserve};
use crate::route::board::MAX_SQUARES;

const WIDE_GAPS: &str =
    "these spaces may part squares, or be free squares; part squares by one space, or write free ones as '.'";
const EMPTY_CELL: &str = "this cell is empty, and so may be free or a wall; fill it in";

/// How squares stand in a line. The first that suits the whole text counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// Separators part all of them.
    Matrix,
    /// Side by side; blanks only end a line.
    Tight,
    /// Side by side; a space is a square too.
    Spaced,
}

impl Spelling {
    pub fn possible(alphabet: &Alphabet) -> impl Iterator<Item = Spelling> {
        let space_is_square = alphabet.classes[usize::from(b' ')] != Class::Foreign;
        let space_is_named = alphabet.is_named(b' ');
        let all = [
            (Spelling::Matrix, !space_is_named),
            (Spelling::Tight, !space_is_named),
            (Spelling::Spaced, space_is_square),
        ];
        all.into_iter().filter_map(|(spelling, is_possible)| is_possible.then_some(spelling))
    }
}

#[derive(Default)]
pub struct Grid {
    pub shape: (u32, u32),
    /// Row after row, with a spare word at the end.
    pub walls: Vec<u64>,
    /// The squares of each mark.
    pub marked: Vec<Vec<Square>>,
}

/// The text so far, in one spelling.
pub struct RowReader<'a> {
    spelling: Spelling,
    alphabet: &'a Alphabet,
    /// The class of each byte; `None` for one that stands between squares.
    classes: [Option<Class>; 256],
    /// The free character and the wall of a run, if the alphabet has any.
    usual: [Option<u8>; 2],
    rows: Grid,
    squares: u64,
    /// The first row's length, once it has ended.
    columns: Option<u64>,
    lines_ended: u64,
    after_return: bool,
    /// The squares on this line, and its characters through the last of them.
    in_row: u64,
    through_square: u64,
    gap: Gap,
    /// The first blank line after a row, which is a fault only if another row follows.
    blank_line: Option<u64>,
    /// For a matrix: whether a gap has parted two squares, and the first of each doubtful kind.
    is_parted: bool,
    wide_gap: Option<Location>,
    empty_cell: Option<Location>,
    fault: Option<(Location, Error)>,
}

/// The separators since the last square, or since the start of the line.
#[derive(Default)]
struct Gap {
    length: u64,
    first: u8,
    /// Tabs, commas and semicolons.
    hard: u64,
}

dispatch! {
    /// Takes the first `length` bytes of `text`, which at least 64 more follow.
    fn take(reading: &mut RowReader, text: &[u8], length: usize) -> Result<(), (Location, Error)> = take_on;
}

#[inline(always)]
fn take_on<S: Simd>(
    simd: S,
    reading: &mut RowReader,
    text: &[u8],
    length: usize,
) -> Result<(), (Location, Error)> {
    let mut at = 0;
    while at < length {
        let byte = text[at];
        let first = reading.squares as usize;
        let mut taken = 1;
        match reading.classes[usize::from(byte)] {
            None if byte == b'\n' && reading.after_return => {}
            None if byte == b'\n' || byte == b'\r' => reading.end_line()?,
            None => {
                reading.gap.first = if reading.gap.length == 0 { byte } else { reading.gap.first };
                reading.gap.length += 1;
                reading.gap.hard += u64::from(byte != b' ');
            }
            Some(Class::Foreign) => {
                return Err((
                    reading.place(reading.gap.length),
                    reading.alphabet.unexpected(&text[at..length]),
                ));
            }
            Some(Class::Mark(number)) => reading.add_mark(number)?,
            Some(class) if reading.spelling == Spelling::Matrix => {
                reading.rows.walls[first / 64] |= u64::from(class == Class::Wall) << (first % 64);
                reading.add_squares(1)?;
            }
            Some(class) => {
                reading.usual[usize::from(class == Class::Wall)] = Some(byte);
                taken = pack_run(simd, &text[at..], reading.usual, &mut reading.rows.walls, first);
                reading.add_squares(taken as u64)?;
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
        let between: &[u8] = match spelling {
            Spelling::Matrix => b"\n\r \t,;",
            Spelling::Tight => b"\n\r \t",
            Spelling::Spaced => b"\n\r",
        };
        let mut classes = alphabet.classes.map(Some);
        between
            .iter()
            .filter(|&&byte| !alphabet.is_named(byte))
            .for_each(|&byte| classes[usize::from(byte)] = None);
        let of_class = |class| classes.iter().position(|&own| own == Some(class)).map(|byte| byte as u8);
        RowReader {
            spelling,
            alphabet,
            classes,
            usual: [Class::Free, Class::Wall].map(of_class),
            rows: Grid { marked: vec![Vec::new(); alphabet.marks.len()], ..Grid::default() },
            squares: 0,
            columns: None,
            lines_ended,
            after_return: false,
            in_row: 0,
            through_square: 0,
            gap: Gap::default(),
            blank_line: None,
            is_parted: false,
            wide_gap: None,
            empty_cell: None,
            fault: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.fault.is_none()
    }

    /// Takes the first `length` bytes of `text`; none at its end. Only memory can fail it.
    pub fn feed(&mut self, cpu: Cpu, text: &[u8], length: usize) -> Result<(), Error> {
        if self.is_open() {
            grow(&mut self.rows.walls, (self.squares as usize + length) / 64 + 2)?;
            self.fault = if length > 0 { take(cpu, self, text, length) } else { self.end() }.err();
        }
        if let Some((_, Error::OutOfMemory)) = self.fault { Err(Error::OutOfMemory) } else { Ok(()) }
    }

    fn add_mark(&mut self, number: u8) -> Result<(), (Location, Error)> {
        let square = ((self.squares / self.columns.unwrap_or(u64::MAX)) as u32, self.in_row as u32);
        self.add_squares(1)?;
        let place = self.place(0);
        let squares = &mut self.rows.marked[usize::from(number)];
        reserve(squares, 1).map(|()| squares.push(square)).map_err(|error| (place, error))
    }

    #[inline(always)]
    fn add_squares(&mut self, count: u64) -> Result<(), (Location, Error)> {
        let columns = self.columns.unwrap_or(u64::MAX);
        if let Some(line) = self.blank_line {
            return Err((Location { line, column: 1 }, Error::RaggedRow { columns: columns as u32 }));
        }
        if self.spelling == Spelling::Matrix {
            self.part()?;
        } else if self.gap.length > 0 {
            return Err((self.place(0), self.alphabet.unexpected(&[self.gap.first])));
        }
        let left_in_row = columns - self.in_row;
        let left_in_all = MAX_SQUARES - self.squares;
        if count > left_in_all && left_in_all < left_in_row {
            return Err((self.place(left_in_all), Error::BoardTooLarge { limit: MAX_SQUARES }));
        }
        if count > left_in_row {
            return Err((self.place(left_in_row), Error::RaggedRow { columns: columns as u32 }));
        }
        self.in_row += count;
        self.through_square += count;
        self.squares += count;
        Ok(())
    }

    /// Closes the gap before a square of a matrix.
    fn part(&mut self) -> Result<(), (Location, Error)> {
        let Gap { length, hard, .. } = std::mem::take(&mut self.gap);
        let is_inside = self.in_row > 0;
        if is_inside && length == 0 {
            return Err((self.place(0), Error::Expected("a separator here, as between the squares before")));
        }
        if is_inside && length > 1 && hard == 0 {
            self.wide_gap = self.wide_gap.or(Some(self.place(0)));
        }
        // Each empty cell counts as a square, so that it is reported as itself and not as a ragged row.
        let empty_cells = hard.saturating_sub(u64::from(is_inside));
        if empty_cells > 0 {
            self.empty_cell = self.empty_cell.or(Some(self.place(0)));
            self.in_row = (self.in_row + empty_cells).min(self.columns.unwrap_or(u64::MAX));
        }
        self.is_parted |= is_inside;
        self.through_square += length;
        Ok(())
    }

    #[inline(always)]
    fn end_line(&mut self) -> Result<(), (Location, Error)> {
        match (self.in_row, self.columns) {
            (0, None) => {}
            (0, Some(_)) => self.blank_line = self.blank_line.or(Some(self.lines_ended + 1)),
            (length, None) => self.columns = Some(length),
            (length, Some(columns)) if length == columns => {}
            (_, Some(columns)) => return Err((self.place(0), Error::RaggedRow { columns: columns as u32 })),
        }
        self.lines_ended += 1;
        self.in_row = 0;
        self.through_square = 0;
        self.gap = Gap::default();
        Ok(())
    }

    fn end(&mut self) -> Result<(), (Location, Error)> {
        let empty = (self.place(self.gap.length), Error::EmptyMap);
        self.end_line()?;
        let columns = self.columns.ok_or(empty)?;
        self.rows.shape = ((self.squares / columns) as u32, columns as u32);
        Ok(())
    }

    /// The place on this line that is `past` characters after its last square.
    #[cold]
    fn place(&self, past: u64) -> Location {
        Location { line: self.lines_ended + 1, column: self.through_square + past + 1 }
    }
}

/// The rows of the first reading that took the whole text, or the fault of the one that came farthest.
pub fn choose(mut readings: Vec<RowReader>) -> Result<Grid, MapError> {
    // One gap does not make a matrix, if the first row has squares side by side as well.
    let is_no_matrix = |reading: &RowReader| {
        !reading.is_parted
            || reading.columns.is_none() && matches!(reading.fault, Some((_, Error::Expected(_))))
    };
    readings.retain(|reading| reading.spelling != Spelling::Matrix || !is_no_matrix(reading));
    let input = |(location, error)| MapError::Input { location, error };
    let Some(first) = readings.iter().position(RowReader::is_open) else {
        let progress = |reading: &&RowReader| {
            reading.fault.map(|(at, _)| (at.line, reading.spelling == Spelling::Matrix, at.column))
        };
        let farthest = readings.iter().rev().max_by_key(progress).and_then(|reading| reading.fault);
        return Err(input(farthest.expect("one spelling is always possible")));
    };
    let spaces_may_be_squares =
        readings.iter().any(|other| other.spelling == Spelling::Spaced && other.is_open());
    match readings.swap_remove(first) {
        RowReader { empty_cell: Some(location), .. } => Err(input((location, Error::Ambiguous(EMPTY_CELL)))),
        RowReader { wide_gap: Some(location), .. } if spaces_may_be_squares => {
            Err(input((location, Error::Ambiguous(WIDE_GAPS))))
        }
        reading => Ok(reading.rows),
    }
}
