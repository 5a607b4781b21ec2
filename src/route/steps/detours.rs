//! Search by detours, for steps up, down, left and right.
//!
//! A step toward the target costs no detour, and a step away costs two. So a layer, which is all
//! the squares of one detour, is a flood fill by free steps. That takes areas at a time, where a
//! level of BFS takes a thin line. It is the knight's lag, carried over to walls:
//!
//! ```text
//!  S 0 0 0 # 1 T      Each square shows its layer. The distance is the
//!  1 1 1 1 1 1 1      straight one, 6, plus twice the target's layer.
//! ```
//!
//! For a distance map the pivot is the start, and the free steps are those away from it.

use std::ops::ControlFlow;

use super::patches::{Patches, SURROUNDED, Spot};
use super::visit::{Heading, Layer, Layers, record, visit};
use super::{Goal, Query};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{Pages, grow};
use crate::route::board::Board;
use crate::route::effort::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Reached(u32),
    Exhausted,
    /// A visit gains so few squares that a queue would be faster.
    Cramped,
}

/// When to give up as [`Outcome::Cramped`]: after so many visits, with fewer squares a visit.
#[derive(Clone, Copy)]
pub struct Trial {
    pub visits: u64,
    pub squares_a_visit: u64,
}

/// Why the hot loop, which allocates nothing, has returned.
enum Pause {
    Done(Outcome),
    /// The next visit, to this patch, needs more patches or longer lists. The search then goes on.
    NeedsMemory(Spot),
}

#[derive(Default)]
pub struct Detours {
    patches: Patches,
    /// For a path: the squares of the odd layers. Bits of squares that were not reached are stale.
    odd: Pages<u64>,
    /// The patches that this layer, and the next, have still to visit.
    lists: [List<Spot>; 2],
    touched: List<u32>,
    layer: u32,
    pivot: Square,
    is_met: bool,
    visits: u64,
    squares: u64,
}

/// The items are `slots[head..tail]`. Spare slots let a push go without a branch.
#[derive(Default)]
struct List<T> {
    slots: Vec<T>,
    head: usize,
    tail: usize,
}

impl Detours {
    pub fn run(
        &mut self,
        cpu: Cpu,
        query: &mut Query,
        trial: Option<Trial>,
        work: &mut Work,
    ) -> Result<Outcome, Error> {
        self.begin(query)?;
        let outcome = loop {
            match spread(cpu, self, query, trial) {
                Pause::Done(outcome) => break outcome,
                Pause::NeedsMemory(spot) => self.provide_for(query.board, spot)?,
            }
        };
        work.levels += u64::from(self.layer) + 1;
        work.words += self.visits;
        Ok(outcome)
    }

    fn begin(&mut self, query: &Query) -> Result<(), Error> {
        query.board.check_free(query.start)?;
        self.clear();
        self.patches.prepare(query.board)?;
        if query.goal == Goal::Path && self.odd.len() < self.patches.all.len() {
            self.odd = Pages::zeroed(self.patches.all.len())?;
        }
        self.layer = 0;
        self.pivot = query.target;
        self.is_met = false;
        self.visits = 0;
        self.squares = 0;
        let (spot, bit) = locate(query.start);
        self.provide_for(query.board, spot)?;
        let index = self.patches.index(spot);
        self.patches.all[index].entries[0] = bit;
        self.lists[0].slots[0] = spot;
        self.lists[0].tail = 1;
        Ok(())
    }

    /// After a search for a path: whether `neighbour` is a step nearer to the start than `square`.
    #[inline]
    pub fn leads_to(&self, neighbour: Square, square: Square) -> bool {
        let [(index, bit), (own_index, own_bit)] =
            [neighbour, square].map(locate).map(|(spot, bit)| (self.patches.index(spot), bit));
        let patch = &self.patches.all[index];
        // A free step stays in its layer, and any other comes from the layer before.
        let changes_layer = (self.odd[index] & bit == 0) != (self.odd[own_index] & own_bit == 0);
        let is_free = straight(neighbour, self.pivot) > straight(square, self.pivot);
        patch.free & !patch.unseen & bit != 0 && changes_layer != is_free
    }

    /// Undoes the last search, at no more cost than it had.
    fn clear(&mut self) {
        for list in &mut self.lists {
            for &spot in &list.slots[list.head..list.tail] {
                let index = self.patches.index(spot);
                self.patches.all[index].entries = [0; 2];
            }
            list.head = 0;
            list.tail = 0;
        }
        let patches = &mut *self.patches.all;
        for &index in &self.touched.slots[..std::mem::take(&mut self.touched.tail)] {
            patches[index as usize].unseen = patches[index as usize].free;
        }
    }

    /// Makes all that a visit to `spot` needs. No list holds a patch twice.
    fn provide_for(&mut self, board: &Board, spot: Spot) -> Result<(), Error> {
        self.patches.surround(board, spot)?;
        let most = self.patches.made() + 8;
        let now = &mut self.lists[0];
        now.slots.copy_within(now.head..now.tail, 0);
        (now.head, now.tail) = (0, now.tail - now.head);
        self.lists.iter_mut().try_for_each(|list| grow(&mut list.slots, 2 * most))?;
        grow(&mut self.touched.slots, most)
    }
}

#[inline(always)]
fn locate((row, column): Square) -> (Spot, u64) {
    (Spot { row: row / 8, column: column / 8 }, 1 << (row % 8 * 8 + column % 8))
}

#[inline(always)]
fn straight(a: Square, b: Square) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

dispatch! {
    /// Floods layer after layer.
    fn spread(search: &mut Detours, query: &mut Query, trial: Option<Trial>) -> Pause = spread_on;
}

#[inline(always)]
fn spread_on<S>(_: S, search: &mut Detours, query: &mut Query, trial: Option<Trial>) -> Pause {
    loop {
        // Each call names its goal, and so gets a loop of its own.
        let flooded = match query.goal {
            Goal::Distance => flood(search, Goal::Distance, &mut []),
            Goal::Path => flood(search, Goal::Path, &mut []),
            Goal::Table => flood(search, Goal::Table, query.table),
        };
        if let ControlFlow::Break(spot) = flooded {
            return Pause::NeedsMemory(spot);
        }
        if search.is_met {
            return Pause::Done(Outcome::Reached(straight(query.start, query.target) + 2 * search.layer));
        }
        if search.lists[1].tail == 0 {
            return Pause::Done(Outcome::Exhausted);
        }
        // Only early on, when little is lost by starting again.
        if let Some(Trial { visits, squares_a_visit }) = trial
            && (visits..8 * visits).contains(&search.visits)
            && search.squares < squares_a_visit * search.visits
        {
            return Pause::Done(Outcome::Cramped);
        }
        search.lists.swap(0, 1);
        search.lists[1].head = 0;
        search.lists[1].tail = 0;
        search.layer += 1;
    }
}

/// Visits the patches of one layer, or breaks off at one that needs memory.
///
/// ```text
/// while the layer's list has a patch:
///     fill it from the squares by which it was entered, which lists the patches beside it
///     note the fill as the goal needs: its layer's parity, its distances, or the target
/// ```
///
/// Counts and slices are locals, or the search takes twice as long.
#[inline(always)]
fn flood(search: &mut Detours, goal: Goal, table: &mut [u32]) -> ControlFlow<Spot> {
    let table_stride = search.patches.layout.columns as usize + 1;
    let Patches { ref mut all, stride, ref blocks, strips, .. } = search.patches;
    let blocks = &blocks[..];
    let [now, later] = &mut search.lists;
    let odd = &mut *search.odd;
    let touched = &mut search.touched.slots[..];
    let mut touched_tail = search.touched.tail;
    let mut head = now.head;
    let parity = search.layer as usize & 1;
    let (pivot, target) = locate(search.pivot);
    let heading = if goal == Goal::Table { Heading::Away } else { Heading::Toward };
    let mut layers = Layers {
        patches: all,
        stride,
        now: Layer { slots: &mut now.slots, tail: now.tail, parity },
        later: Layer { slots: &mut later.slots, tail: later.tail, parity: parity ^ 1 },
    };
    let mut visits = 0;
    let mut squares = 0;
    let mut outcome = ControlFlow::Continue(());
    while head < layers.now.tail {
        // A stack runs straight for the target; a queue visits each patch of an area fewer times.
        let Layer { slots, tail, .. } = &mut layers.now;
        let spot = slots[if goal == Goal::Distance { *tail - 1 } else { head }];
        let row = spot.row as usize;
        let column = spot.column as usize;
        if blocks[row / 8 * strips + column / 8] != SURROUNDED || *tail + 4 > slots.len() {
            outcome = ControlFlow::Break(spot);
            break;
        }
        if goal == Goal::Distance {
            *tail -= 1
        } else {
            head += 1
        }
        let index = (row + 1) * stride + column;
        let here = &mut layers.patches[index];
        let entries = std::mem::take(&mut here.entries[parity]) & here.unseen;
        if entries == 0 {
            continue;
        }
        touched[touched_tail] = index as u32;
        touched_tail += usize::from(here.unseen == here.free);
        #[allow(unsafe_code)]
        // SAFETY: the patch has a free square, so it is on the board. This layer's list has space,
        // as checked above. The next one's holds no patch twice, and is longer than all that exist.
        let fill = unsafe { visit(&mut layers, index, spot, entries, search.pivot, heading) };
        visits += 1;
        squares += u64::from(fill.count_ones());
        if goal == Goal::Path {
            odd[index] = odd[index] & !fill | fill & (parity as u64).wrapping_neg();
        }
        if goal == Goal::Table {
            let cells = &mut table[8 * (row * table_stride + column)..];
            record(
                cells,
                table_stride,
                fill,
                (8 * spot.row, 8 * spot.column),
                search.pivot,
                2 * search.layer + 1,
            );
        } else if spot == pivot && fill & target != 0 {
            search.is_met = true;
            if goal == Goal::Distance {
                break;
            }
        }
    }
    now.head = head;
    now.tail = layers.now.tail;
    later.tail = layers.later.tail;
    search.touched.tail = touched_tail;
    search.visits += visits;
    search.squares += squares;
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_list_pauses_the_search_before_any_write_past_it() {
        let board = Board::open(64, 64).unwrap();
        let mut query =
            Query { board: &board, start: (0, 0), target: (63, 63), goal: Goal::Path, table: &mut [] };
        let mut search = Detours::default();
        search.begin(&query).unwrap();
        search.lists[0].slots.truncate(9);
        assert!(matches!(spread(Cpu::best(), &mut search, &mut query, None), Pause::NeedsMemory(_)));
        assert!(search.visits > 0 && search.lists[0].tail <= 9);
    }
}
