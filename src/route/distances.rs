//! A distance map, and the way back from any square of it.

use super::board::Board;
use super::leaps::squares::Moves;
use crate::Square;
use crate::error::Error;
use crate::memory::{reserve, zeros};

/// The distance of every square of a board from its nearest start.
///
/// ```
/// use gridhop::route::{Board, Piece, Search};
///
/// let distances = Search::default().distances(&Board::read(&b".#\n.."[..])?, Piece::STEP, &[(0, 0)])?;
/// assert!(distances.iter().eq([((0, 0), 0), ((1, 0), 1), ((1, 1), 2)]));
/// assert_eq!(distances.path_to((1, 1))?, Some(vec![(0, 0), (1, 0), (1, 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances {
    /// One more than the columns.
    pub(super) stride: usize,
    /// Row after row. Zero, which costs nothing to set up, is a square that was not reached.
    pub(super) plus_one: Vec<u32>,
    moves: Moves,
}

impl Distances {
    /// With `spare` more entries after the last row.
    pub(super) fn unreached(board: &Board, moves: Moves, spare: usize) -> Result<Distances, Error> {
        let stride = board.columns() as usize + 1;
        Ok(Distances { stride, plus_one: zeros(board.rows() as usize * stride + spare)?, moves })
    }

    /// The fewest moves to `square`, or `None` if it is unreachable, a wall, or off the board.
    #[inline]
    pub fn get(&self, (row, column): Square) -> Option<u32> {
        let index =
            ((column as usize) < self.stride).then(|| row as usize * self.stride + column as usize)?;
        self.plus_one.get(index)?.checked_sub(1)
    }

    /// The largest distance of any square that can be reached.
    pub fn farthest(&self) -> u32 {
        self.plus_one.iter().fold(1, |most, &plus_one| plus_one.max(most)) - 1
    }

    /// Each square that can be reached, with its distance, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Square, u32)> {
        self.plus_one.chunks(self.stride).zip(0..).flat_map(|(cells, row)| {
            cells
                .iter()
                .zip(0..)
                .filter_map(move |(cell, column)| Some(((row, column), cell.checked_sub(1)?)))
        })
    }

    /// The path that [`Search::path`](super::Search::path) gives, with no further search. `None`
    /// wherever [`get`](Self::get) gives that.
    ///
    /// # Errors
    /// Memory ran out.
    pub fn path_to(&self, target: Square) -> Result<Option<Vec<Square>>, Error> {
        let leads_to = |neighbour, _, distance| self.get(neighbour) == Some(distance);
        self.get(target).map(|distance| walk_back(&self.moves, target, distance, leads_to)).transpose()
    }
}

impl PartialEq for Distances {
    fn eq(&self, other: &Distances) -> bool {
        (self.stride, &self.plus_one) == (other.stride, &other.plus_one)
    }
}

impl Eq for Distances {}

/// The one choice among equal paths: from the target, always the first move that leads nearer.
/// `leads_to(neighbour, square, distance)` tells whether `neighbour`, which may be off the board,
/// is at `distance`, when `square` is one farther.
pub fn walk_back(
    moves: &Moves,
    target: Square,
    distance: u32,
    leads_to: impl Fn(Square, Square, u32) -> bool,
) -> Result<Vec<Square>, Error> {
    let mut path = Vec::new();
    reserve(&mut path, distance as usize + 1)?;
    path.resize(distance as usize + 1, target);
    let mut square = target;
    for (distance, earlier) in (0..distance).zip(&mut path).rev() {
        let nearer = moves.landings(square).find(|&neighbour| leads_to(neighbour, square, distance));
        square = nearer.expect("every move can be taken back");
        *earlier = square;
    }
    Ok(path)
}
