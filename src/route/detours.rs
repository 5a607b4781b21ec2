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

use super::board::Board;
use super::flood::Work;
use super::patches::{Patches, SURROUNDED, Spot};
use super::visit::{Layer, Layers, record, visit};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{Pages, grow};

/// What a search is for.
pub enum Goal<'a> {
    Distance,
    /// The target's layer is completed, since it may hold squares of any shortest path.
    Path,
    /// One more than each distance, in rows of one spare column. Eight spare rows follow the board's.
    Table(&'a mut [u32]),
}

pub enum Outcome {
    Reached(u32),
    Exhausted,
    /// A visit gains so few squares that a queue would be faster.
    Cramped,
}

/// When to give up as [`Outcome::Cramped`]: after so many visits, with fewer squares a visit.
#[derive(Clone, Copy)]
pub struct Patience {
    pub visits: u64,
    pub squares_a_visit: f64,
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
    /// `pivot` is the target or, for a table, the start.
    pub fn run(
        &mut self,
        cpu: Cpu,
        board: &Board,
        [start, pivot]: [Square; 2],
        goal: &mut Goal,
        patience: Patience,
        work: &mut Work,
    ) -> Result<Outcome, Error> {
        self.clear();
        self.patches.prepare(board)?;
        if matches!(goal, Goal::Path) && self.odd.len() < self.patches.all.len() {
            self.odd = Pages::zeroed(self.patches.all.len())?;
        }
        (self.layer, self.pivot, self.is_met, self.visits, self.squares) = (0, pivot, false, 0, 0);
        let (spot, bit) = locate(start);
        self.make_room(board, spot)?;
        let index = self.patches.index(spot);
        self.patches.all[index].entries[0] = bit;
        (self.lists[0].slots[0], self.lists[0].tail) = (spot, 1);

        let outcome = loop {
            match spread(cpu, self, goal, patience) {
                Ok(outcome) => break outcome,
                Err(spot) => self.make_room(board, spot)?,
            }
        };
        work.levels += u64::from(self.layer) + 1;
        work.words += self.visits;
        Ok(match outcome {
            Outcome::Reached(detour) => Outcome::Reached(straight(start, pivot) + detour),
            other => other,
        })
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
            (list.head, list.tail) = (0, 0);
        }
        let patches = &mut *self.patches.all;
        for &index in &self.touched.slots[..std::mem::take(&mut self.touched.tail)] {
            patches[index as usize].unseen = patches[index as usize].free;
        }
    }

    /// Makes all that a visit to `spot` needs. No list holds a patch twice.
    fn make_room(&mut self, board: &Board, spot: Spot) -> Result<(), Error> {
        self.patches.surround(board, spot)?;
        let (most, now) = (self.patches.made() + 8, &mut self.lists[0]);
        now.slots.copy_within(now.head..now.tail, 0);
        (now.head, now.tail) = (0, now.tail - now.head);
        self.lists.iter_mut().try_for_each(|list| grow(&mut list.slots, 2 * most))?;
        grow(&mut self.touched.slots, most)
    }
}

#[inline(always)]
fn locate((row, column): Square) -> (Spot, u64) {
    ([row / 8, column / 8], 1 << (row % 8 * 8 + column % 8))
}

#[inline(always)]
fn straight(a: Square, b: Square) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

dispatch! {
    /// Floods layer after layer. `Reached` holds the detour. An error is a patch that lacks room.
    fn spread(search: &mut Detours, goal: &mut Goal, patience: Patience) -> Result<Outcome, Spot> = spread_on;
}

#[inline(always)]
fn spread_on<S>(_: S, search: &mut Detours, goal: &mut Goal, patience: Patience) -> Result<Outcome, Spot> {
    loop {
        match goal {
            Goal::Distance => flood::<false, false>(search, &mut [])?,
            Goal::Path => flood::<true, false>(search, &mut [])?,
            Goal::Table(table) => flood::<false, true>(search, table)?,
        }
        if search.is_met {
            return Ok(Outcome::Reached(2 * search.layer));
        }
        if search.lists[1].tail == 0 {
            return Ok(Outcome::Exhausted);
        }
        // Only early on, when little is lost by starting again.
        if (patience.visits..8 * patience.visits).contains(&search.visits)
            && (search.squares as f64) < patience.squares_a_visit * search.visits as f64
        {
            return Ok(Outcome::Cramped);
        }
        search.lists.swap(0, 1);
        (search.lists[1].head, search.lists[1].tail) = (0, 0);
        search.layer += 1;
    }
}

/// Visits the patches of one layer. Counts and slices are locals, or the search takes twice as long.
#[inline(always)]
fn flood<const PATH: bool, const TABLE: bool>(search: &mut Detours, table: &mut [u32]) -> Result<(), Spot> {
    let table_stride = search.patches.layout.columns as usize + 1;
    let Detours {
        patches: Patches { all, stride, blocks, strips, .. }, lists: [now, later], touched, ..
    } = search;
    let (odd, stride, blocks, strips) = (&mut *search.odd, *stride, &blocks[..], *strips);
    let (mut head, mut touched_tail, touched_slots) = (now.head, touched.tail, &mut touched.slots[..]);
    let (parity, (pivot, target)) = (search.layer as usize & 1, locate(search.pivot));
    let mut layers = Layers {
        patches: all,
        stride,
        now: Layer { slots: &mut now.slots, tail: now.tail, parity },
        later: Layer { slots: &mut later.slots, tail: later.tail, parity: parity ^ 1 },
    };
    let (mut visits, mut squares, mut outcome) = (0, 0, Ok(()));
    while head < layers.now.tail {
        // A stack runs straight for the target; a queue visits each patch of an area fewer times.
        let Layer { slots, tail, .. } = &mut layers.now;
        let spot @ [y, x] = slots[if TABLE || PATH { head } else { *tail - 1 }];
        if blocks[y as usize / 8 * strips + x as usize / 8] != SURROUNDED || *tail + 4 > slots.len() {
            outcome = Err(spot);
            break;
        }
        if TABLE || PATH {
            head += 1
        } else {
            *tail -= 1
        }
        let index = (y as usize + 1) * stride + x as usize;
        let here = &mut layers.patches[index];
        let (entries, is_new) =
            (std::mem::take(&mut here.entries[parity]) & here.unseen, here.unseen == here.free);
        if entries == 0 {
            continue;
        }
        touched_slots[touched_tail] = index as u32;
        touched_tail += usize::from(is_new);
        #[allow(unsafe_code)]
        // SAFETY: the patch has a free square, so it is on the board. This layer's list has room,
        // as checked above. The next one's holds no patch twice, and is longer than all that exist.
        let fill = unsafe { visit::<TABLE>(&mut layers, index, spot, entries, search.pivot) };
        visits += 1;
        squares += u64::from(fill.count_ones());
        if PATH {
            odd[index] = odd[index] & !fill | fill & (parity as u64).wrapping_neg();
        }
        if TABLE {
            let first = 8 * (y as usize * table_stride + x as usize);
            record(
                &mut table[first..],
                table_stride,
                fill,
                (8 * y, 8 * x),
                search.pivot,
                2 * search.layer + 1,
            );
        } else if spot == pivot && fill & target != 0 {
            search.is_met = true;
            if !PATH {
                break;
            }
        }
    }
    (now.head, now.tail, later.tail, touched.tail) = (head, layers.now.tail, layers.later.tail, touched_tail);
    search.visits += visits;
    search.squares += squares;
    outcome
}
