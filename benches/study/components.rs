//! Every component of a map of small closed chambers, for steps.

use std::cell::LazyCell;

use gridhop::Square;
use gridhop::route::{Board, Piece, Search};

use crate::ladder::all_same;
use crate::study::Study;

const SIDE: u32 = 1000;

pub fn ladder(study: &mut Study) {
    for period in [4, 8] {
        let is_wall = |(row, column): Square| row % period == period - 1 || column % period == period - 1;
        let right = LazyCell::new(|| {
            let corners = || (0..SIDE).step_by(period as usize);
            let size = u64::from(period - 1).pow(2);
            Vec::from_iter(corners().flat_map(|row| corners().map(move |column| (size, (row, column)))))
        });
        let check = |found: Vec<_>| all_same(|index| format!("component {index}"), &found, &right);
        let about = format!("A map of side 1,000, cut into chambers of side {}", period - 1);
        let mut ladder = study.ladder(&format!("route/components/side_{}", period - 1), &about, 1, "map");
        ladder.used("components");
        ladder.rung(
            "queue",
            "a queue, on a byte a square with a border of walls",
            || Vec::from_iter((0..(SIDE + 2) * (SIDE + 1)).map(|at| square(at as usize).is_none_or(is_wall))),
            |walls| by_queue(walls.clone()),
            |_, found| check(found),
        );
        ladder.rung(
            "components",
            "Search::components: a fill of 8 × 8 squares at a time",
            || (Search::default(), Board::from_fn(SIDE, SIDE, is_wall).unwrap()),
            |(search, board)| search.components(board, Piece::STEP).unwrap(),
            |_, found| check(found.iter().map(|one| (one.size, one.first)).collect()),
        );
    }
}

const STRIDE: usize = SIDE as usize + 1;

/// `None` on the border.
fn square(at: usize) -> Option<Square> {
    Some(((at / STRIDE).checked_sub(1)? as u32, (at % STRIDE) as u32))
        .filter(|&(row, column)| row.max(column) < SIDE)
}

fn by_queue(mut closed: Vec<bool>) -> Vec<(u64, Square)> {
    let mut components = Vec::new();
    let mut queue = Vec::new();
    for first in 0..closed.len() {
        if std::mem::replace(&mut closed[first], true) {
            continue;
        }
        queue.clear();
        queue.push(first);
        let mut head = 0;
        while let Some(&here) = queue.get(head) {
            head += 1;
            for next in [here - STRIDE, here - 1, here + 1, here + STRIDE] {
                if !std::mem::replace(&mut closed[next], true) {
                    queue.push(next);
                }
            }
        }
        components.push((queue.len() as u64, square(first).unwrap()));
    }
    components
}
