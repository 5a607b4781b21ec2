//! How a piece moves.

use crate::error::Error;

/// A piece that leaps, in all eight mirrorings of its leap.
///
/// ```
/// use gridhop::route::Piece;
///
/// assert_eq!(Piece::leaper(2, 1), Ok(Piece::KNIGHT));
/// assert!(Piece::leaper(0, 0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The shorter part first. Only the king has two different ones.
    leaps: [(u32, u32); 2],
}

impl Piece {
    /// Up, down, left or right: the leap (0, 1).
    pub const STEP: Piece = Piece { leaps: [(0, 1); 2] };
    /// The leaps (0, 1) and (1, 1).
    pub const KING: Piece = Piece { leaps: [(0, 1), (1, 1)] };
    /// The leap (1, 2).
    pub const KNIGHT: Piece = Piece { leaps: [(1, 2); 2] };
    /// The leap (1, 3).
    pub const CAMEL: Piece = Piece { leaps: [(1, 3); 2] };
    /// The leap (2, 3).
    pub const ZEBRA: Piece = Piece { leaps: [(2, 3); 2] };
    /// The leap (1, 4).
    pub const GIRAFFE: Piece = Piece { leaps: [(1, 4); 2] };

    /// The piece that leaps `a` squares on one axis and `b` on the other, however wide the board.
    ///
    /// # Errors
    /// Both are 0.
    pub fn leaper(a: u32, b: u32) -> Result<Piece, Error> {
        if (a, b) == (0, 0) { Err(Error::ZeroLeap) } else { Ok(Piece { leaps: [(a.min(b), a.max(b)); 2] }) }
    }

    /// How far its moves go down and across, without their signs. Some may repeat.
    pub(super) fn reaches(self) -> impl Iterator<Item = (u32, u32)> {
        self.leaps.into_iter().flat_map(|(a, b)| [(a, b), (b, a)])
    }
}
