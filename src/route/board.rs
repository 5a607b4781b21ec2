//! A rectangle of squares, a bit each.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use bitvec::vec::BitVec;

use super::layout::Layout;
use crate::Square;
use crate::error::Error;
use crate::memory::clear_bits;

/// The most squares that a board may have, in any shape.
pub const MAX_SQUARES: u64 = 1 << 30;

/// Free squares and walls. A piece jumps over walls, but never lands on one.
///
/// ```
/// use gridhop::route::Board;
///
/// let mut board = Board::open(3, 5)?;
/// board.set_wall((1, 4), true)?;
/// assert!(board.is_free((1, 3)) && !board.is_free((1, 4)) && !board.is_free((3, 0)));
/// # Ok::<(), gridhop::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    pub(super) layout: Layout,
    pub(super) walls: BitVec<u64>,
    wraps: bool,
    edition: OnceLock<u64>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Board) -> bool {
        (self.layout, &self.walls, self.wraps) == (other.layout, &other.walls, other.wraps)
    }
}

impl Eq for Board {}

impl Board {
    /// A board without walls, whose edges do not wrap.
    ///
    /// # Errors
    /// A side is 0, the board has more than [`MAX_SQUARES`], or memory ran out.
    pub fn open(rows: u32, columns: u32) -> Result<Board, Error> {
        match u64::from(rows) * u64::from(columns) {
            0 => return Err(Error::ZeroSide),
            1..=MAX_SQUARES => {}
            _ => return Err(Error::BoardTooLarge { limit: MAX_SQUARES }),
        }
        let layout = Layout::new(rows, columns);
        Ok(Board { layout, walls: clear_bits(layout.words)?, wraps: false, edition: OnceLock::new() })
    }

    /// A board with a wall wherever `is_wall` says so. It is asked row by row.
    ///
    /// ```
    /// let board = gridhop::route::Board::from_fn(2, 3, |(row, column)| row == column)?;
    /// assert!(board.is_free((0, 1)) && !board.is_free((1, 1)));
    /// # Ok::<(), gridhop::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Board::open`].
    pub fn from_fn(rows: u32, columns: u32, mut is_wall: impl FnMut(Square) -> bool) -> Result<Board, Error> {
        let mut board = Board::open(rows, columns)?;
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        squares
            .filter(|&square| is_wall(square))
            .for_each(|wall| board.walls.set(board.layout.bit(wall), true));
        Ok(board)
    }

    /// A board whose walls are given row after row, with a spare word at the end.
    pub(super) fn from_rows(rows: u32, columns: u32, walls: &[u64]) -> Result<Board, Error> {
        let mut board = Board::open(rows, columns)?;
        let layout = board.layout;
        let words = board.walls.as_raw_mut_slice();
        if !layout.is_tiled() {
            words.copy_from_slice(&walls[..layout.words]);
            return Ok(board);
        }
        for row in 0..rows {
            for column in (0..columns).step_by(64) {
                let first = row as usize * columns as usize + column as usize;
                let both = u128::from(walls[first / 64]) | u128::from(walls[first / 64 + 1]) << 64;
                let on_board = u64::MAX >> 64u32.saturating_sub(columns - column);
                words[layout.bit((row, column)) / 64] = (both >> (first % 64)) as u64 & on_board;
            }
        }
        Ok(board)
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.layout.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.layout.columns
    }

    /// Whether both pairs of edges are joined.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// Joins both pairs of edges, or parts them.
    pub fn set_wrap(&mut self, wraps: bool) {
        self.wraps = wraps;
    }

    /// Whether `square` is on the board and no wall.
    #[inline]
    pub fn is_free(&self, square: Square) -> bool {
        self.layout.contains(square) && !self.walls[self.layout.bit(square)]
    }

    /// Makes `square` a wall, or free.
    ///
    /// # Errors
    /// The square is off the board.
    pub fn set_wall(&mut self, square: Square, wall: bool) -> Result<(), Error> {
        self.check_inside(square)?;
        self.walls.set(self.layout.bit(square), wall);
        self.edition.take();
        Ok(())
    }

    /// A number that no board with other walls has, so that a search can keep what it made of these.
    pub(super) fn edition(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self.edition.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// The free squares of a row in one strip of a tiled board.
    #[inline(always)]
    pub(super) fn free_in_strip(&self, row: u32, strip: u32) -> u64 {
        if row >= self.rows() {
            return 0;
        }
        let on_board = u64::MAX >> (64 * (strip + 1)).saturating_sub(self.columns());
        !self.walls.as_raw_slice()[self.layout.bit((row, 64 * strip)) / 64] & on_board
    }

    /// The first free square from `start` on, in reading order, whose bit in `taken` is clear.
    pub(super) fn first_free_outside(&self, taken: &[u64], start: Square) -> Option<Square> {
        let walls = self.walls.as_raw_slice();
        let (mut row, mut column) = start;
        while row < self.rows() {
            let bit = self.layout.bit((row, column));
            let skipped = (!(walls[bit / 64] | taken[bit / 64]) >> (bit % 64)).trailing_zeros();
            let in_word = (64 - bit as u32 % 64).min(self.columns() - column);
            if skipped < in_word {
                return Some((row, column + skipped));
            }
            column += in_word;
            if column == self.columns() {
                row += 1;
                column = 0;
            }
        }
        None
    }

    pub(super) fn check_free(&self, square: Square) -> Result<(), Error> {
        self.check_inside(square)?;
        if self.is_free(square) { Ok(()) } else { Err(Error::OnWall { square }) }
    }

    fn check_inside(&self, square: Square) -> Result<(), Error> {
        let Layout { rows, columns, .. } = self.layout;
        if self.layout.contains(square) {
            Ok(())
        } else {
            Err(Error::SquareOffBoard { square, rows, columns })
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Board");
        fields.field("rows", &self.rows()).field("columns", &self.columns()).field("wraps", &self.wraps);
        fields.finish_non_exhaustive()
    }
}
