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
//! Of several starts, each joins at the layer that its own straight distance puts it in. One that is
//! an odd number farther than the nearest shares a layer with those a step nearer, so a second search
//! by the even ones alone tells which kind came first.
//!
//! For a distance map the pivot is the start, and the free steps are those away from it.

mod spread;

use self::spread::{Pause, spread};
use super::patches::{Patches, Spot, locate};
use super::{Goal, Query};
use crate::Square;
use crate::error::Error;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{Pages, grow, reserve};
use crate::route::board::Board;
use crate::route::effort::Work;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    Reached(u32),
    Exhausted,
    /// A visit gains so few squares that a queue would be faster.
    Cramped,
}

/// When to give up as [`Progress::Cramped`]: after so many visits, with fewer squares a visit.
#[derive(Clone, Copy)]
pub struct Probe {
    pub visits: u64,
    pub squares_a_visit: u64,
}

#[derive(Default)]
pub struct Detours {
    pub patches: Patches,
    /// For a path: the squares of the odd layers. Bits of squares that were not reached are stale.
    odd: Pages<u64>,
    /// The patches that this layer, and the next, have still to visit.
    lists: [List<Spot>; 2],
    touched: List<u32>,
    /// Each start that is still to join, with how much farther it is than the nearest. The next is last.
    waiting: Vec<(u32, Square)>,
    layer: u32,
    /// The hot loop pauses before this layer.
    stop: u32,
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
        probe: Option<Probe>,
        work: &mut Work,
    ) -> Result<Progress, Error> {
        let Query { starts, target, .. } = *query;
        let nearest = starts.iter().map(|&start| straight(start, target)).min().ok_or(Error::NoStart)?;
        let farther = starts.iter().map(|&start| (straight(start, target) - nearest, start));
        self.begin(query, farther.clone())?;
        let outcome = self.search(cpu, query, probe, u32::MAX, work)?;
        let Progress::Reached(layer) = outcome else { return Ok(outcome) };
        let mut is_odd = farther.clone().any(|(more, _)| more % 2 == 1 && more / 2 <= layer);
        if is_odd {
            self.begin(query, farther.filter(|(more, _)| more % 2 == 0))?;
            is_odd = self.search(cpu, query, None, layer + 1, work)? != Progress::Reached(layer);
        }
        Ok(Progress::Reached(nearest + 2 * layer + u32::from(is_odd)))
    }

    pub fn reset(&mut self, board: &Board) -> Result<(), Error> {
        self.clear();
        self.patches.prepare(board)
    }

    fn begin(&mut self, query: &Query, starts: impl Iterator<Item = (u32, Square)>) -> Result<(), Error> {
        self.reset(query.board)?;
        if query.goal == Goal::Path && self.odd.len() < self.patches.all.len() {
            self.odd = Pages::zeroed(self.patches.all.len())?;
        }
        self.waiting.clear();
        reserve(&mut self.waiting, query.starts.len())?;
        self.waiting.extend(starts);
        self.waiting.sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }

    /// Searches the layers before `end`. `Reached` holds the target's.
    fn search(
        &mut self,
        cpu: Cpu,
        query: &mut Query,
        probe: Option<Probe>,
        end: u32,
        work: &mut Work,
    ) -> Result<Progress, Error> {
        self.layer = 0;
        self.pivot = query.target;
        self.is_met = false;
        self.visits = 0;
        self.squares = 0;
        let outcome = loop {
            while let Some((_, start)) = self.waiting.pop_if(|(more, _)| *more / 2 == self.layer) {
                self.join(query.board, start)?;
            }
            self.stop = self.waiting.last().map_or(end, |(more, _)| end.min(more / 2));
            match spread(cpu, self, query, probe) {
                Pause::NeedsMemory(spot) => self.provide_for(query.board, spot)?,
                Pause::Done(Progress::Exhausted) if self.stop < end => self.layer = self.stop,
                Pause::Done(outcome) => break outcome,
                Pause::AtStop if self.layer == end => break Progress::Exhausted,
                Pause::AtStop => {}
            }
        };
        work.levels += u64::from(self.layer) + 1;
        work.words += self.visits;
        Ok(outcome)
    }

    /// Adds `start` to the layer in hand.
    fn join(&mut self, board: &Board, start: Square) -> Result<(), Error> {
        board.check_free(start)?;
        let (spot, bit) = locate(start);
        if !self.patches.is_surrounded(spot) || self.lists[0].tail == self.lists[0].slots.len() {
            self.provide_for(board, spot)?;
        }
        let index = self.patches.index(spot);
        let entries = &mut self.patches.all[index].entries[self.layer as usize & 1];
        let list = &mut self.lists[0];
        list.slots[list.tail] = spot;
        list.tail += usize::from(*entries == 0);
        *entries |= bit;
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
        now.tail -= now.head;
        now.head = 0;
        self.lists.iter_mut().try_for_each(|list| grow(&mut list.slots, 2 * most))?;
        grow(&mut self.touched.slots, most)
    }
}

#[inline(always)]
fn straight(a: Square, b: Square) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}
