//! Slow and plainly right. It shares no logic with the kernel, and judges every fast path.

mod case;
mod map;
mod parse;

use std::collections::VecDeque;

pub use case::{Case, answer, answers, write_line};
pub use map::{map, may_have_wide_cells};
pub use parse::{Reading, read};

use crate::Square;
use crate::room::Chain;

/// A queue BFS over the whole board.
pub fn knight(side: u32, from: Square, to: Square) -> Option<u32> {
    distances(&vec![vec![false; side as usize]; side as usize], &[(1, 2)], false, &[from])[to.0 as usize]
        [to.1 as usize]
}

/// The distance of every square from the nearest start, for a piece with these `leaps` in all their
/// mirrorings.
pub fn distances(
    walls: &[Vec<bool>],
    leaps: &[(u32, u32)],
    wrap: bool,
    starts: &[Square],
) -> Vec<Vec<Option<u32>>> {
    let mut distances = vec![vec![None; walls[0].len()]; walls.len()];
    let mut queue = VecDeque::new();
    for &(row, column) in starts {
        distances[row as usize][column as usize] = Some(0);
        queue.push_back(((row, column), 0));
    }
    while let Some((square, distance)) = queue.pop_front() {
        for (row, column) in landings(walls, leaps, wrap, square) {
            let known = &mut distances[row as usize][column as usize];
            if known.is_none() {
                *known = Some(distance + 1);
                queue.push_back(((row, column), distance + 1));
            }
        }
    }
    distances
}

/// The free squares one move from `square`.
pub fn landings(
    walls: &[Vec<bool>],
    leaps: &[(u32, u32)],
    wrap: bool,
    square: Square,
) -> impl Iterator<Item = Square> {
    let rows = walls.len() as i64;
    let columns = walls[0].len() as i64;
    leaps
        .iter()
        .map(|&(a, b)| (i64::from(a), i64::from(b)))
        .flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)])
        .map(move |(down, across)| (i64::from(square.0) + down, i64::from(square.1) + across))
        .map(
            move |(row, column)| {
                if wrap { (row.rem_euclid(rows), column.rem_euclid(columns)) } else { (row, column) }
            },
        )
        .filter(move |(row, column)| (0..rows).contains(row) && (0..columns).contains(column))
        .filter(|&(row, column)| !walls[row as usize][column as usize])
        .map(|(row, column)| (row as u32, column as u32))
}

/// The cells above, below, left and right of `cell`. The bytes of `gen`'s wander rest on that order.
pub(crate) fn cells_around(cell: usize, side: usize) -> impl Iterator<Item = usize> + Clone {
    let row = cell / side;
    let column = cell % side;
    [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)]
        .into_iter()
        .filter(move |&(row, column)| row < side && column < side)
        .map(move |(row, column)| row * side + column)
}

/// One walk along each chain, from the cell that no other leads to.
pub fn room(side: u32, values: &[u32]) -> Chain {
    let neighbour_holding =
        |cell: usize, wanted: u32| cells_around(cell, side as usize).find(|&other| values[other] == wanted);
    let mut best = Chain { start: 0, length: 0 };
    for (first, &start) in values.iter().enumerate() {
        if neighbour_holding(first, start - 1).is_none() {
            let walk = std::iter::successors(Some(first), |&cell| neighbour_holding(cell, values[cell] + 1));
            let length = walk.count() as u32;
            if length > best.length || (length == best.length && start < best.start) {
                best = Chain { start, length };
            }
        }
    }
    best
}

/// Each axis by itself: the shorter of going forward and going back.
pub fn torus(rows: u32, columns: u32, from: Square, to: Square) -> u32 {
    let axis = |size: u32, from: u32, to: u32| {
        let offset = i64::from(to) - i64::from(from);
        offset.rem_euclid(size.into()).min((-offset).rem_euclid(size.into())) as u32
    };
    axis(rows, from.0, to.0) + axis(columns, from.1, to.1)
}
