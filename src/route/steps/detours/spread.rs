//! The hot loop of the search by detours.
//!
//! A *layer* is all the squares that are reached with the same number of steps away from the *pivot*,
//! which is the target, or for a distance map the start. The board is cut into *patches* of 8 × 8 squares,
//! a word each. `lists[0]` holds the patches that this layer has still to visit, and `lists[1]` those of
//! the next. A visit (see `visit`) floods one patch, and adds at most four others to the lists.
//!
//! The loop allocates nothing. When it needs memory, it pauses, and its caller supplies that and calls again.

use std::ops::ControlFlow;

use super::{Detours, Probe, Progress};
use crate::route::steps::patches::{Patches, SURROUNDED, Spot, locate};
use crate::route::steps::visit::{Heading, Layer, Layers, record, visit};
use crate::route::steps::{Goal, Query};

/// Why the loop has returned.
pub enum Pause {
    Done(Progress),
    /// The next visit, to this patch, needs more patches or longer lists. The search then goes on.
    NeedsMemory(Spot),
    /// The layer that it was to stop at is next.
    AtStop,
}

dispatch! {
    /// Floods layer after layer.
    pub fn spread(search: &mut Detours, query: &mut Query, probe: Option<Probe>) -> Pause = spread_on;
}

#[inline(always)]
fn spread_on<S>(_: S, search: &mut Detours, query: &mut Query, probe: Option<Probe>) -> Pause {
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
            return Pause::Done(Progress::Reached(search.layer));
        }
        if search.lists[1].tail == 0 {
            return Pause::Done(Progress::Exhausted);
        }
        // The probe may give up only early on, when little is lost by starting again with a queue.
        if let Some(Probe { visits, squares_a_visit }) = probe
            && (visits..8 * visits).contains(&search.visits)
            && search.squares < squares_a_visit * search.visits
        {
            return Pause::Done(Progress::Cramped);
        }
        search.lists.swap(0, 1);
        search.lists[1].head = 0;
        search.lists[1].tail = 0;
        search.layer += 1;
        if search.layer == search.stop {
            return Pause::AtStop;
        }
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
/// The counts and slices of `search` are copied to locals, and written back at the end. Behind `&mut`
/// the compiler reloads them after each store to a patch, and the search takes twice as long.
#[inline(always)]
fn flood(search: &mut Detours, goal: Goal, table: &mut [u32]) -> ControlFlow<Spot> {
    let table_stride = search.patches.layout.columns as usize + 1;
    let Patches { ref mut all, stride, ref blocks, strips, .. } = search.patches;
    assert!(stride > 0);
    let blocks = &blocks[..];
    let [now, later] = &mut search.lists;
    let odd = &mut *search.odd;
    let touched = &mut search.touched.slots[..];
    let mut touched_tail = search.touched.tail;
    let mut head = now.head;
    let parity = search.layer as usize & 1;
    let (pivot, target) = locate(search.pivot);
    let heading = if goal == Goal::Table { Heading::Away } else { Heading::Toward };
    // `visit` checks no index. With these two limits, one test leaves room for four more patches in both
    // lists, and one bounds check shows that the patch below this one exists.
    let most_listed = now.slots.len().min(later.slots.len()).saturating_sub(4);
    let above_last_row = all.len().saturating_sub(stride);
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
        // Patches are loaded a block at a time. A visit needs the blocks around its own to be there.
        if blocks[row / 8 * strips + column / 8] != SURROUNDED || *tail + layers.later.tail >= most_listed {
            outcome = ControlFlow::Break(spot);
            break;
        }
        if goal == Goal::Distance {
            *tail -= 1
        } else {
            head += 1
        }
        // A row of closed patches lies above the board.
        let index = (row + 1) * stride + column;
        let here = &mut layers.patches[..above_last_row][index];
        let entries = std::mem::take(&mut here.entries[parity]) & here.unseen;
        if entries == 0 {
            continue;
        }
        // A patch is listed, for the next search to reset, on its first visit. The store needs no branch.
        touched[touched_tail] = index as u32;
        touched_tail += usize::from(here.unseen == here.free);
        #[allow(unsafe_code)]
        // SAFETY: a row of patches stands before `index`. Another after it, and the space in both
        // lists, have just been checked.
        let fill = unsafe { visit(&mut layers, index, spot, entries, search.pivot, heading) };
        visits += 1;
        squares += u64::from(fill.count_ones());
        if goal == Goal::Path {
            // The filled squares take this layer's parity, by which the path is walked back.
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
    use crate::kernel::simd::cpu::Cpu;
    use crate::route::board::Board;

    #[test]
    fn a_full_list_pauses_the_search_before_any_write_past_it() {
        let board = Board::open(64, 64).unwrap();
        for list in [0, 1] {
            let mut query = Query {
                board: &board,
                starts: &[(20, 20)],
                target: (63, 63),
                goal: Goal::Path,
                table: &mut [],
            };
            let mut search = Detours::default();
            search.begin(&query, std::iter::empty()).unwrap();
            search.pivot = query.target;
            search.join(&board, (20, 20)).unwrap();
            search.lists[list].slots.truncate(9);
            assert!(matches!(spread(Cpu::best(), &mut search, &mut query, None), Pause::NeedsMemory(_)));
            assert!(search.visits > 0 && search.lists[list].tail <= 9);
        }
    }
}
