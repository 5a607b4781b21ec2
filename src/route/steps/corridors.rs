//! A tuned queue for steps, where corridors are too narrow for bitboards to gain anything.
//!
//! It takes a byte a square, with walls all round in place of bounds checks. Each step is stored
//! whether or not it is new, since a maze's turns defeat the branch predictor.

use super::{Goal, Query};
use crate::Square;
use crate::error::Error;
use crate::memory::grow;
use crate::route::board::Board;
use crate::route::effort::Work;

/// The largest board that may get a byte a square.
pub const MAX_SQUARES: u64 = 1 << 26;
const WALL: u8 = 0x80;

#[derive(Default)]
pub struct Corridors {
    /// 0 for a free square that has not been reached.
    closed: Vec<u8>,
    /// For a path: the `mark` of each expanded square's distance. In `closed`, each step would have
    /// to wait for the store of the one before.
    marks: Vec<u8>,
    stride: usize,
    queue: Vec<u32>,
}

/// Enough of a distance to tell a nearer neighbour from a farther one.
fn mark(distance: u32) -> u8 {
    1 + (distance & 2) as u8
}

impl Corridors {
    /// The distance to `target`, unless the goal is a table.
    pub fn run(&mut self, query: &mut Query, work: &mut Work) -> Result<Option<u32>, Error> {
        match query.goal {
            Goal::Distance => self.spread(Goal::Distance, query, work),
            Goal::Path => self.spread(Goal::Path, query, work),
            Goal::Table => self.spread(Goal::Table, query, work),
        }
    }

    /// After a search for a path: whether `square`, which is beside one at `distance + 1`, is at `distance`.
    #[inline]
    pub fn is_at(&self, square: Square, distance: u32) -> bool {
        self.marks[self.index(square)] == mark(distance)
    }

    fn index(&self, (row, column): Square) -> usize {
        (row as usize + 1) * self.stride + column as usize
    }

    fn lay_out(&mut self, board: &Board) -> Result<(), Error> {
        let stride = board.columns() as usize + 1;
        let rows = board.rows() as usize;
        grow(&mut self.closed, (rows + 2) * stride + 64)?;
        self.stride = stride;
        self.closed[..stride].fill(WALL);
        for row in 0..board.rows() {
            // The last strip overhangs, with walls, and the next row writes over them.
            let first = self.index((row, 0));
            self.closed[first + stride - 1] = WALL;
            for (strip, closed) in (0..board.layout.strips()).zip(self.closed[first..].chunks_exact_mut(64)) {
                let walls = (!board.free_in_strip(row, strip)).to_le_bytes();
                for (closed, eight) in closed.chunks_exact_mut(8).zip(walls) {
                    // Each byte keeps its own bit, which the sum carries to its top.
                    let own_bits = u64::from_ne_bytes([eight; 8]) & 0x8040_2010_0804_0201;
                    closed.copy_from_slice(
                        &((own_bits + 0x7f7f_7f7f_7f7f_7f7f) & u64::from_ne_bytes([WALL; 8])).to_le_bytes(),
                    );
                }
            }
        }
        self.closed[(rows + 1) * stride..][..stride].fill(WALL);
        Ok(())
    }

    /// Each call names its goal, and so gets a loop of its own. That loop relies on free starts and
    /// on the walls all round, so this function makes sure of both.
    #[inline(always)]
    fn spread(&mut self, goal: Goal, query: &mut Query, work: &mut Work) -> Result<Option<u32>, Error> {
        query.starts.iter().try_for_each(|&start| query.board.check_free(start))?;
        self.lay_out(query.board)?;
        if goal == Goal::Path {
            self.marks.clear();
            grow(&mut self.marks, (query.board.rows() as usize + 1) * self.stride)?;
        }
        let target = self.index(query.target);
        let table = &mut *query.table;
        grow(&mut self.queue, query.starts.len().max(1 << 12))?;
        for (slot, &start) in query.starts.iter().enumerate() {
            let start = self.index(start);
            self.queue[slot] = start as u32;
            self.closed[start] = 1;
        }
        let stride = self.stride;
        let marks = &mut self.marks[..];
        let closed = &mut self.closed[..];
        let mut head = 0;
        let mut tail = query.starts.len();
        let mut distance = 0;
        let mut expanded = 0;
        let mut queue = &mut self.queue[..];
        while head < tail && (goal == Goal::Table || closed[target] == 0) {
            if tail + 4 * (tail - head) > queue.len() {
                queue.copy_within(head..tail, 0);
                tail -= head;
                head = 0;
                grow(&mut self.queue, 16 * tail)?;
                queue = &mut self.queue[..];
            }
            distance += 1;
            expanded += tail - head;
            let level = std::mem::replace(&mut head, tail)..tail;
            for at in level {
                // SAFETY: only free squares are queued, and walls surround them. The queue has
                // space for four steps from each square of this level.
                #[allow(unsafe_code)]
                unsafe {
                    let here = *queue.get_unchecked(at) as usize;
                    if goal == Goal::Table {
                        table[here - stride] = distance;
                    } else if goal == Goal::Path {
                        marks[here] = mark(distance - 1);
                    }
                    for next in [here - stride, here - 1, here + 1, here + stride] {
                        let old = *closed.get_unchecked(next);
                        *closed.get_unchecked_mut(next) = 1;
                        *queue.get_unchecked_mut(tail) = next as u32;
                        tail += usize::from(old == 0);
                    }
                }
            }
        }
        work.levels += u64::from(distance);
        work.words += expanded as u64;
        Ok((goal != Goal::Table && closed[target] != 0).then_some(distance))
    }
}
