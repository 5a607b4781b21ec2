//! Components: the sets of squares between which a piece can travel.
//!
//! Each is one search from its first square, which forgets nothing of those before it. So all of
//! them together touch each square once.

use super::board::Board;
use super::leaps::plane::Plane;
use super::piece::Piece;
use crate::Square;

/// Squares between which a piece can travel, and from which it can reach no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Component {
    /// The count of its squares.
    pub size: u64,
    /// The first of them in reading order.
    pub first: Square,
}

/// Some squares of one row: bit 0 is the square `first`.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: Square,
    pub bits: u64,
}

/// The squares that a search went through in vain. No trip leads into them or out of them, so a
/// list of queries to a walled-in target does not search the rest of the board again and again.
#[derive(Default)]
pub struct Enclosure {
    pub rules: Option<Rules>,
    pub squares: Plane,
    /// The words that the search for them expanded; 0 while there are none.
    pub cost: u64,
    /// The start and the cost of a costlier search in vain. Its squares are found only if another
    /// query comes.
    pub candidate: Option<(Square, u64)>,
}

/// All that decides where a piece can go.
#[derive(Clone, Copy, PartialEq)]
pub struct Rules {
    edition: u64,
    wraps: bool,
    piece: Piece,
}

impl Rules {
    pub fn of(board: &Board, piece: Piece) -> Rules {
        Rules { edition: board.edition(), wraps: board.wraps(), piece }
    }
}

impl Enclosure {
    /// Forgets what it knew under other rules.
    pub fn follow(&mut self, rules: Rules) {
        if self.rules.replace(rules) != Some(rules) {
            self.cost = 0;
            self.candidate = None;
        }
    }

    /// Whether it parts every start from the target.
    pub fn parts(&self, board: &Board, from: &[Square], to: Square) -> bool {
        let holds = |square| self.squares.get(board.layout.bit(square));
        self.cost > 0 && from.iter().all(|&start| holds(start) != holds(to))
    }
}
