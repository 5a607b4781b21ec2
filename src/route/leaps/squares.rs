//! The sparse frontier: a list of squares, each expanded by itself. Alone, it is the queue engine.

use super::plane::Plane;
use crate::Square;
use crate::error::Error;
use crate::memory::reserve;
use crate::route::board::Board;
use crate::route::piece::Piece;

/// The moves of one piece on one board.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// To be added with wrap-around; no two are the same.
    offsets: Vec<(u32, u32)>,
    /// The board's size if it wraps, and else zeros.
    period: (u32, u32),
}

impl Moves {
    pub fn of(board: &Board, piece: Piece) -> Moves {
        let mut moves = Moves::default();
        moves.prepare(board, piece);
        moves
    }

    pub fn prepare(&mut self, board: &Board, piece: Piece) {
        let both_ways = |reach: u32, size: u32| match board.wraps() {
            true => Some([reach % size, (size - reach % size) % size]),
            false => (reach < size).then_some([reach, reach.wrapping_neg()]),
        };
        self.offsets.clear();
        for (down, across) in piece.reaches() {
            if let (Some(down), Some(across)) =
                (both_ways(down, board.rows()), both_ways(across, board.columns()))
            {
                self.offsets.extend(down.into_iter().flat_map(|down| across.map(|across| (down, across))));
            }
        }
        self.offsets.sort_unstable();
        self.offsets.dedup();
        self.period = if board.wraps() { (board.rows(), board.columns()) } else { (0, 0) };
    }

    pub fn count(&self) -> usize {
        self.offsets.len()
    }

    /// The most rows that a move goes up or down, by the shorter way.
    pub fn rows_reached(&self) -> u32 {
        self.offsets.iter().map(|&(down, _)| down.min(self.period.0.wrapping_sub(down))).max().unwrap_or(0)
    }

    /// Where each move from `square` ends, which may be off the board.
    #[inline(always)]
    pub fn landings(&self, square: Square) -> impl Iterator<Item = Square> {
        // Past the period the difference is the smaller; before it, it wraps to a huge number.
        let fold = |line: u32, period: u32| line.min(line.wrapping_sub(period));
        let period = self.period;
        self.offsets.iter().map(move |&(down, across)| {
            (fold(square.0.wrapping_add(down), period.0), fold(square.1.wrapping_add(across), period.1))
        })
    }
}

#[derive(Default)]
pub struct Squares {
    pub frontier: Vec<Square>,
    next: Vec<Square>,
}

impl Squares {
    /// Replaces the frontier with the free squares that it reaches for the first time.
    #[inline(never)]
    pub fn advance(&mut self, board: &Board, moves: &Moves, seen: &mut Plane) -> Result<(), Error> {
        let layout = board.layout;
        let walls = board.walls.as_raw_slice();
        let mut seen = seen.pen();
        self.next.clear();
        for &square in &self.frontier {
            reserve(&mut self.next, moves.count())?;
            for landing in moves.landings(square).filter(|&landing| layout.contains(landing)) {
                let bit = layout.bit(landing);
                if (walls[bit / 64] | seen.word(bit / 64)) >> (bit % 64) & 1 == 0 {
                    seen.set(bit, 1);
                    self.next.push(landing);
                }
            }
        }
        std::mem::swap(&mut self.frontier, &mut self.next);
        Ok(())
    }
}
