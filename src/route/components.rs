//! Components: the sets of squares between which a piece can travel.
//!
//! Each is one search from its first square, which forgets nothing of those before it. So all of
//! them together touch each square once. For a wide leaper, `union_find` finds them instead.

use super::board::Board;
use super::distances::Distances;
use super::leaps::levels::{Tiling, squares_of};
use super::leaps::plane::Plane;
use super::leaps::squares::Moves;
use super::piece::Piece;
use super::search::Search;
use super::union_find;
use crate::Square;
use crate::error::Error;
use crate::memory::reserve;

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
pub struct Stretch {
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

impl Search {
    /// Whether an earlier query has shown that no start reaches `to`.
    pub(super) fn is_known_apart(
        &mut self,
        board: &Board,
        piece: Piece,
        from: &[Square],
        to: Square,
    ) -> Result<bool, Error> {
        self.enclosure.follow(Rules::of(board, piece));
        if let Some((start, cost)) = self.enclosure.candidate.take() {
            let mut squares = std::mem::take(&mut self.enclosure.squares);
            self.enclosure.cost = 0;
            squares.reset(board.layout.words)?;
            self.forget_components(board, piece)?;
            self.component(board, piece, start, |run| {
                squares.pen().set(board.layout.bit(run.first), run.bits)
            })?;
            self.enclosure.squares = squares;
            self.enclosure.cost = cost;
        }
        Ok(self.enclosure.parts(board, from, to))
    }

    /// Every component, in the reading order of their first squares. The time grows with the board,
    /// however many there are.
    ///
    /// ```
    /// use gridhop::route::{Board, Piece, Search};
    ///
    /// let found = Search::default().components(&Board::read(&b".#.\n##."[..])?, Piece::STEP)?;
    /// assert!(found.iter().map(|one| (one.size, one.first)).eq([(1, (0, 0)), (2, (0, 2))]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Memory ran out.
    pub fn components(&mut self, board: &Board, piece: Piece) -> Result<Vec<Component>, Error> {
        if self.suits_union_find(board, piece) {
            return union_find::components(board, &Moves::of(board, piece), None);
        }
        self.each_component(board, piece, |_, _| ())
    }

    /// For pictures: as `components`, with each square's index among them in place of its distance.
    #[doc(hidden)]
    pub fn labelled_components(
        &mut self,
        board: &Board,
        piece: Piece,
    ) -> Result<(Vec<Component>, Distances), Error> {
        let mut labels = Distances::unreached(board, Default::default(), 0)?;
        if self.suits_union_find(board, piece) {
            let picture = Some((&mut labels.plus_one[..], labels.stride));
            return Ok((union_find::components(board, &Moves::of(board, piece), picture)?, labels));
        }
        let components = self.each_component(board, piece, |index, run| {
            for (row, column) in squares_of(run.first, run.bits) {
                labels.plus_one[row as usize * labels.stride + column as usize] = index as u32 + 1;
            }
        })?;
        Ok((components, labels))
    }

    /// These pieces have a short reach and few components, so a search stays dense, and takes less memory.
    /// So does any on a very thin board, whose few rows would be the whole of it.
    fn suits_union_find(&self, board: &Board, piece: Piece) -> bool {
        let near = [Piece::STEP, Piece::KING, Piece::KNIGHT, Piece::CAMEL, Piece::ZEBRA, Piece::GIRAFFE];
        self.levels.tiling == Tiling::WhereDense && board.layout.is_tiled() && !near.contains(&piece)
    }

    fn each_component(
        &mut self,
        board: &Board,
        piece: Piece,
        mut record: impl FnMut(usize, Stretch),
    ) -> Result<Vec<Component>, Error> {
        let mut found = std::mem::take(&mut self.thirds[0]);
        found.reset(board.layout.words)?;
        self.forget_components(board, piece)?;
        let mut components = Vec::new();
        let mut next = (0, 0);
        while let Some(first) = board.first_free_outside(found.words(), next) {
            let mut size = 0;
            self.component(board, piece, first, |run| {
                size += u64::from(run.bits.count_ones());
                found.pen().set(board.layout.bit(run.first), run.bits);
                record(components.len(), run);
            })?;
            reserve(&mut components, 1)?;
            components.push(Component { size, first });
            next = first;
        }
        self.thirds[0] = found;
        Ok(components)
    }

    fn forget_components(&mut self, board: &Board, piece: Piece) -> Result<(), Error> {
        if self.suits_steps(board, piece) { self.steps.reset(board) } else { self.levels.reset(board, piece) }
    }

    /// Gives `record` the squares of a component that has not been found since `forget_components`.
    fn component(
        &mut self,
        board: &Board,
        piece: Piece,
        start: Square,
        mut record: impl FnMut(Stretch),
    ) -> Result<(), Error> {
        if self.suits_steps(board, piece) {
            return self.steps.component(board, start, &mut self.levels.work, record);
        }
        let record = |_, first, bits| {
            record(Stretch { first, bits });
            false
        };
        self.levels.go_on(board, piece, &[start], None, record).map(drop)
    }
}
