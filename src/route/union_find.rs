//! The components of a wide leaper, in one pass down the rows.
//!
//! A search from square to square would jump all over the board's memory, once for each component.
//! Here a row gets its labels from the rows that are a move above it, and from itself:
//!
//! ```text
//! for each move from a row that has labels: lay that row, shifted, over this one
//!     where this one has no label, take that one's; where two labels meet, join them
//! give each free square that is left a new label
//! ```
//!
//! Joined labels soon give way to one, and from then on a row is only compared, in vectors.

use super::board::Board;
use super::components::Component;
use super::leaps::levels::squares_of;
use super::leaps::squares::Moves;
use crate::error::Error;
use crate::memory::{reserve, zeros};

const NONE: u32 = 0;
const WALL: u32 = u32::MAX;
/// The squares that are compared without a branch.
const CHUNK: usize = 32;

/// A set of squares, as in union-find. Its number is its index.
#[derive(Clone, Copy, Default)]
struct Label {
    /// An earlier label that it has joined, or itself.
    parent: u32,
    size: u32,
    /// Of its first square, in reading order.
    position: u32,
}

struct Labels(Vec<Label>);

impl Labels {
    fn root(&mut self, mut label: u32) -> u32 {
        while self.0[label as usize].parent != label {
            let grandparent = self.0[self.0[label as usize].parent as usize].parent;
            self.0[label as usize].parent = grandparent;
            label = grandparent;
        }
        label
    }

    /// Lays `source` over `row`.
    fn overlay(&mut self, row: &mut [u32], source: &[u32]) {
        let differ = |own: u32, other: u32| (own != other) & (own != WALL) & (other != WALL);
        for (row, source) in row.chunks_mut(CHUNK).zip(source.chunks(CHUNK)) {
            let mut any_meet = false;
            for (own, &other) in row.iter_mut().zip(source) {
                *own = if (*own == NONE) & (other != WALL) { other } else { *own };
                any_meet |= differ(*own, other);
            }
            if any_meet {
                for (own, &other) in row.iter_mut().zip(source).filter(|(own, other)| differ(**own, **other))
                {
                    let roots = [self.root(*own), self.root(other)];
                    *own = roots[0].min(roots[1]);
                    self.0[roots[0].max(roots[1]) as usize].parent = *own;
                }
            }
        }
    }

    /// Labels what is left of a row that starts at this `position`, and counts its squares.
    fn complete(&mut self, row: &mut [u32], position: u32) -> Result<(), Error> {
        reserve(&mut self.0, row.len())?;
        for (own, position) in row.iter_mut().zip(position..).filter(|(own, _)| **own != WALL) {
            if *own == NONE {
                *own = self.0.len() as u32;
                self.0.push(Label { parent: *own, size: 0, position });
            }
            self.0[*own as usize].size += 1;
        }
        Ok(())
    }

    /// Afterwards each label's `parent` is its component's index, plus one.
    fn components(&mut self, columns: u32) -> Result<Vec<Component>, Error> {
        let mut components = Vec::new();
        for index in 1..self.0.len() {
            let Label { parent, size, position } = self.0[index];
            let mut number = self.0[parent as usize].parent;
            if parent as usize == index {
                reserve(&mut components, 1)?;
                components.push(Component { size: 0, first: (position / columns, position % columns) });
                number = components.len() as u32;
            }
            self.0[index].parent = number;
            components[number as usize - 1].size += u64::from(size);
        }
        Ok(components)
    }
}

/// `board` is tiled. A `picture`, with its stride, gets each free square's component, counted from 1.
pub fn components(
    board: &Board,
    moves: &Moves,
    mut picture: Option<(&mut [u32], usize)>,
) -> Result<Vec<Component>, Error> {
    let (rows, columns) = (board.rows() as usize, board.columns() as usize);
    // Only the rows within a move are kept, in a ring; and where the edges wrap, the first ones too.
    let reach = moves.rows_reached() as usize;
    let kept = if board.wraps() { reach } else { 0 };
    let slot = |row: usize| columns * if row < kept { row } else { kept + (row - kept) % (reach + 1) };
    let mut earlier = zeros::<u32>(columns * rows.min(kept + reach + 1))?;
    let mut current = zeros::<u32>(columns)?;
    let mut labels = Labels(vec![Label::default()]);

    for row in 0..rows {
        for (strip, squares) in (0..).zip(current.chunks_mut(64)) {
            let walls = board.walls.as_raw_slice()[board.layout.bit((row as u32, 64 * strip)) / 64];
            squares.fill(NONE);
            squares_of((0, 0), walls).for_each(|(_, column)| squares[column as usize] = WALL);
        }
        let mut overlay = |labels: &mut Labels, current: &mut [u32], is_own_row: bool| {
            if is_own_row {
                earlier[slot(row)..][..columns].copy_from_slice(current);
            }
            for (other, across) in
                moves.landings((row as u32, 0)).map(|(other, across)| (other as usize, across))
            {
                if other <= row && is_own_row == (other == row) {
                    let source = &earlier[slot(other)..][..columns];
                    // A move to the left has wrapped to a huge number, unless the board wraps too.
                    let left = if board.wraps() { columns as u32 - across } else { across.wrapping_neg() };
                    labels.overlay(current, source.get(across as usize..).unwrap_or(&[]));
                    labels.overlay(current.get_mut(left as usize..).unwrap_or(&mut []), source);
                }
            }
        };
        overlay(&mut labels, &mut current, false);
        labels.complete(&mut current, (row * columns) as u32)?;
        overlay(&mut labels, &mut current, true);
        earlier[slot(row)..][..columns].copy_from_slice(&current);
        if let Some((squares, stride)) = &mut picture {
            squares[row * *stride..][..columns].copy_from_slice(&current);
        }
    }
    drop(earlier);
    let components = labels.components(columns as u32)?;
    for square in picture.into_iter().flat_map(|(squares, _)| squares) {
        *square = labels.0.get(*square as usize).map_or(0, |label| label.parent);
    }
    Ok(components)
}
