//! The search for steps up, down, left and right: by detours, or by a queue where that is cramped.

mod corridors;
mod detours;
mod fill;
mod patches;
mod visit;

use corridors::Corridors;
use detours::{Detours, Probe, Progress};
use fill::Fill;

use super::board::Board;
use super::components::Stretch;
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
    /// One, unless the goal is a distance.
    pub starts: &'a [Square],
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
    /// The edition of the last board that was too cramped for a table, which needs no second probe.
    cramped_edition: Option<u64>,
    fill: Fill,
}

impl Steps {
    pub fn suit(board: &Board) -> bool {
        !board.wraps() && board.layout.is_tiled() && board.rows().min(board.columns()) >= THINNEST
    }

    /// The distance to the target, unless the goal is a table.
    pub fn run(&mut self, cpu: Cpu, mut query: Query, work: &mut Work) -> Result<Option<u32>, Error> {
        let squares = u64::from(query.board.rows()) * u64::from(query.board.columns());
        let probe = (squares <= corridors::MAX_SQUARES).then(|| Probe {
            visits: squares / SQUARES_PER_TRIAL_VISIT + 8,
            squares_a_visit: query.goal.squares_to_beat_a_queue(),
        });
        let edition = Some(query.board.edition()).filter(|_| query.goal == Goal::Table);
        let outcome = match edition.is_some() && edition == self.cramped_edition {
            true => Progress::Cramped,
            false => self.detours.run(cpu, &mut query, probe, work)?,
        };
        self.was_cramped = outcome == Progress::Cramped;
        self.cramped_edition = edition.filter(|_| self.was_cramped).or(self.cramped_edition);
        match outcome {
            Progress::Reached(distance) => Ok(Some(distance)),
            Progress::Exhausted => Ok(None),
            Progress::Cramped => self.corridors.run(&mut query, work),
        }
    }

    /// Forgets the components found so far.
    pub fn reset(&mut self, board: &Board) -> Result<(), Error> {
        self.detours.reset(board)
    }

    /// Gives `record` the squares of the component of `start`, which is in none found since `reset`.
    #[inline]
    pub fn component(
        &mut self,
        board: &Board,
        start: Square,
        work: &mut Work,
        record: impl FnMut(Stretch),
    ) -> Result<(), Error> {
        self.fill.run(&mut self.detours.patches, board, start, work, record)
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
