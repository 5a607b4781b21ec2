//! The search for steps up, down, left and right: by detours, or by a queue where that is cramped.

mod corridors;
mod detours;
mod patches;
mod visit;

use corridors::Corridors;
use detours::{Detours, Outcome, Trial};

use super::board::Board;
use super::effort::Work;
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;

/// A thinner board would be mostly padding in patches.
const THINNEST: u32 = 16;
/// Detours are judged after a visit for every so many squares: about the cost of setting up a queue.
const SQUARES_PER_TRIAL_VISIT: u64 = 512;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Distance,
    /// The target's layer is completed, since it may hold squares of any shortest path.
    Path,
    /// A table of one more than each distance, in rows of one spare column. Eight spare rows follow.
    Table,
}

impl Goal {
    /// The squares that a visit to a patch must gain to beat a queue.
    fn squares_to_beat_a_queue(self) -> u64 {
        if self == Goal::Table { 10 } else { 4 }
    }
}

/// One question. For a table, the target is the start.
pub struct Query<'a> {
    pub board: &'a Board,
    pub start: Square,
    pub target: Square,
    pub goal: Goal,
    /// Empty unless it is the goal.
    pub table: &'a mut [u32],
}

#[derive(Default)]
pub struct Steps {
    detours: Detours,
    corridors: Corridors,
    /// The queue answered the last question.
    was_cramped: bool,
}

impl Steps {
    pub fn suit(board: &Board) -> bool {
        !board.wraps() && board.layout.is_tiled() && board.rows().min(board.columns()) >= THINNEST
    }

    /// The distance to the target, unless the goal is a table.
    pub fn run(&mut self, cpu: Cpu, mut query: Query, work: &mut Work) -> Result<Option<u32>, Error> {
        let squares = u64::from(query.board.rows()) * u64::from(query.board.columns());
        let trial = (squares <= corridors::MAX_SQUARES).then(|| Trial {
            visits: squares / SQUARES_PER_TRIAL_VISIT + 8,
            squares_a_visit: query.goal.squares_to_beat_a_queue(),
        });
        let outcome = self.detours.run(cpu, &mut query, trial, work)?;
        self.was_cramped = outcome == Outcome::Cramped;
        match outcome {
            Outcome::Reached(distance) => Ok(Some(distance)),
            Outcome::Exhausted => Ok(None),
            Outcome::Cramped => self.corridors.run(&mut query, work),
        }
    }

    /// After a search for a path: whether `neighbour`, a square of the board, is at `distance`,
    /// when `square` is one farther.
    #[inline]
    pub fn leads_to(&self, neighbour: Square, square: Square, distance: u32) -> bool {
        match self.was_cramped {
            true => self.corridors.is_at(neighbour, distance),
            false => self.detours.leads_to(neighbour, square),
        }
    }
}
