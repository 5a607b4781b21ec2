//! A piece's moves, restated as shifts between tiles.
//!
//! A move `across` columns sends a word's bits into at most two strips, and a move `down` rows is a
//! load from another address. Moves that join the same tiles form one link. The knight has three:
//! to the strip on the left, to its own, and to the one on the right. A move over a wrapping edge
//! is one more move, the board's size shorter, so wrapping needs no code in the hot loop.

use crate::route::board::Board;
use crate::route::layout::TILE_ROWS;
use crate::route::piece::Piece;

/// Two mirrored moves or four: `rows` up and down, shifted toward higher columns, lower, or both.
#[derive(Clone, Copy, PartialEq)]
pub struct Shift {
    pub rows: usize,
    pub left: Option<u32>,
    pub right: Option<u32>,
}

/// A band that a link reaches.
pub struct Reach {
    /// From the source's band, to be added with wrap-around.
    pub bands: u32,
    /// The source's rows that go there.
    pub rows: u32,
}

pub struct Link {
    /// From the source's strip to the destination's, to be added with wrap-around.
    pub strips: u32,
    /// The source's columns that cross this link.
    pub columns: u64,
    pub reaches: Vec<Reach>,
    pub shifts: Vec<Shift>,
}

/// At most 48 links: three reaches, doubled by wrapping on each axis, each into four strips.
pub fn links(board: &Board, piece: Piece) -> Vec<Link> {
    let lengths = |reach: u32, size: u32| {
        let both = if board.wraps() { [reach % size, size - reach % size] } else { [reach, size] };
        both.into_iter().filter(move |&length| length < size)
    };
    let mut links = Vec::new();
    for (down, across) in piece.reaches() {
        for rows in lengths(down, board.rows()).map(|rows| rows as usize) {
            for across in lengths(across, board.columns()) {
                let strips = across / 64;
                let bits = across % 64;
                let left = |bits| Shift { rows, left: Some(bits), right: None };
                let right = |bits| Shift { rows, left: None, right: Some(bits) };
                if strips == 0 && bits > 0 {
                    add(&mut links, 0, Shift { right: Some(bits), ..left(bits) });
                } else {
                    add(&mut links, strips, left(bits));
                    add(&mut links, strips.wrapping_neg(), if bits == 0 { left(0) } else { right(bits) });
                }
                if bits > 0 {
                    add(&mut links, strips + 1, right(64 - bits));
                    add(&mut links, (strips + 1).wrapping_neg(), left(64 - bits));
                }
            }
        }
    }
    links
}

fn add(links: &mut Vec<Link>, strips: u32, shift: Shift) {
    let joins_same_tiles =
        |link: &Link| link.strips == strips && link.shifts[0].rows / TILE_ROWS == shift.rows / TILE_ROWS;
    let index = links.iter().position(joins_same_tiles).unwrap_or_else(|| {
        links.push(Link { strips, columns: 0, reaches: Vec::new(), shifts: Vec::new() });
        links.len() - 1
    });
    let link = &mut links[index];
    if link.shifts.contains(&shift) {
        return;
    }
    link.shifts.push(shift);
    link.columns |=
        shift.left.map_or(0, |bits| u64::MAX >> bits) | shift.right.map_or(0, |bits| u64::MAX << bits);
    for row in 0..TILE_ROWS as i64 {
        for landing in [row - shift.rows as i64, row + shift.rows as i64] {
            let bands = landing.div_euclid(TILE_ROWS as i64) as u32;
            match link.reaches.iter_mut().find(|reach| reach.bands == bands) {
                Some(reach) => reach.rows |= 1 << row,
                None => link.reaches.push(Reach { bands, rows: 1 << row }),
            }
        }
    }
}
