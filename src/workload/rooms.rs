//! Layouts of rooms. Each rearranges a grid that holds `1..=side²` in reading order.

use super::Random;
use crate::reference::cells_around;

pub fn random(values: &mut [u32], _side: usize, random: &mut Random) {
    random.shuffle(values);
}

pub fn rows(_values: &mut [u32], _side: usize, _: &mut Random) {}

pub fn snake(values: &mut [u32], side: usize, _: &mut Random) {
    values.chunks_mut(side).skip(1).step_by(2).for_each(<[u32]>::reverse);
}

pub fn shifted(values: &mut [u32], side: usize, random: &mut Random) {
    values.rotate_left(random.below(values.len() as u32) as usize);
    values.chunks_mut(side).filter(|_| random.below(7) == 0).for_each(<[u32]>::reverse);
}

pub fn spiral(values: &mut [u32], side: usize, _: &mut Random) {
    for (cell, value) in values.iter_mut().enumerate() {
        let row = cell / side;
        let column = cell % side;
        let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
        let edge = side - 1 - 2 * ring;
        let down = row - ring;
        let across = column - ring;
        let along = if down <= across { down + across } else { 4 * edge - down - across };
        *value = (4 * ring * (side - ring) + along + 1) as u32;
    }
}

/// The low half of the values on one colour of a chessboard, and the high half on the other.
pub fn stuck(values: &mut [u32], side: usize, _: &mut Random) {
    let mut next = [1, values.len().div_ceil(2) as u32 + 1];
    for (cell, value) in values.iter_mut().enumerate() {
        let next = &mut next[(cell / side + cell % side) % 2];
        *value = *next;
        *next += 1;
    }
}

/// A spiral cut into equal pieces, which swap their values.
pub fn ties(values: &mut [u32], side: usize, random: &mut Random) {
    spiral(values, side, random);
    let length = random.between(1, side as u32) + 1;
    let pieces = values.len() as u32 / length;
    // Reversing the order of the pieces keeps any from running on into the next.
    for value in values.iter_mut().filter(|value| **value <= pieces * length) {
        let piece = (*value - 1) / length;
        let step = (*value - 1) % length;
        *value = (pieces - 1 - piece) * length + step + 1;
    }
}

pub fn columns(values: &mut [u32], side: usize, random: &mut Random) {
    snake(values, side, random);
    for row in 0..side {
        (0..row).for_each(|column| values.swap(row * side + column, column * side + row));
    }
}

/// Chains of up to 16 cells, each from a random empty cell, and on through random empty neighbours.
pub fn wander(values: &mut [u32], side: usize, random: &mut Random) {
    let mut starts = Vec::from_iter(0..values.len() as u32);
    random.shuffle(&mut starts);
    values.fill(0);
    let mut last = 0;
    for mut cell in starts.into_iter().map(|cell| cell as usize) {
        for _ in 0..16 {
            if values[cell] != 0 {
                break;
            }
            last += 1;
            values[cell] = last;
            let mut empty = cells_around(cell, side).filter(|&next| values[next] == 0);
            cell = empty.nth(random.below(empty.clone().count() as u32) as usize).unwrap_or(cell);
        }
    }
}
