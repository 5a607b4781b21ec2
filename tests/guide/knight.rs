//! One trip's frontier at each level: whole, and pruned to its window.

use std::collections::BTreeSet;

use super::{label, square, svg};
use crate::kernel::knight::trip::Trips;
use crate::kernel::knight::window::{LAGS, Windows};
use crate::kernel::simd::portable::Portable;
use crate::kernel::simd::vector::Vector;
use crate::route::{Board, Piece, Search};
use crate::{Square, knight};

const SIDE: u32 = 16;
/// The target lies to the right and a little below, so the board needs no mirroring.
const FROM: Square = (5, 1);
const TO: Square = (9, 14);
const CELL: u32 = 7;
const PITCH: u32 = SIDE * CELL + 10;

pub fn picture() -> String {
    let trips = Trips::load(Portable, &[SIDE, FROM.0, FROM.1, TO.0, TO.1]);
    let window = Windows::new(Portable, trips);
    let [bound, rows, bits] =
        [window.bound, window.target.axis, window.target.sum].map(|lanes| lanes.to_array()[0]);
    assert_eq!(knight::fewest_moves(SIDE, FROM, TO), Ok(Some(bound)));
    let board = Board::open(SIDE, SIDE).unwrap();
    let distances = Search::default().distances(&board, Piece::KNIGHT, &[FROM]).unwrap();

    // The window's rows are axis lags, and its bits sum lags.
    let on_board = |level: u32, (axis, sum): (u32, u32)| {
        let column = (FROM.1 + 2 * level).checked_sub(axis)?;
        let row = (FROM.0 + level + axis).checked_sub(2 * sum)?;
        (row < SIDE && column < SIDE).then_some((row, column))
    };
    assert_eq!(on_board(bound, (rows, bits)), Some(TO));
    let mut lags = BTreeSet::from([(0, 0)]);
    let mut body = label(
        10,
        20,
        "start",
        "The whole frontier (blue), from the start (black) toward the target (orange)",
    );
    body += &label(
        10,
        185,
        "start",
        format_args!("Pruned to its window, of {} rows of {} bits", rows + 1, bits + 1),
    );
    for level in 1..=bound {
        let moved = lags.iter().flat_map(|&(axis, sum)| LAGS.map(|lag| (axis + lag.axis, sum + lag.sum)));
        lags =
            moved.filter(|&lag| lag.0 <= rows && lag.1 <= bits && on_board(level, lag).is_some()).collect();
        let whole =
            Vec::from_iter(distances.iter().filter(|&(_, moves)| moves == level).map(|(square, _)| square));
        let pruned = Vec::from_iter(lags.iter().filter_map(|&lag| on_board(level, lag)));
        for (top, frontier) in [(30, whole), (195, pruned)] {
            let left = 10 + (level - 1) * PITCH;
            let at = |(row, column): Square, inset: u32, colour| {
                square(left + column * CELL + inset, top + row * CELL + inset, CELL - 2 * inset, colour)
            };
            body +=
                &(square(left, top, SIDE * CELL, "#e8eaed") + &at(FROM, 0, "black") + &at(TO, 0, "#e69f00"));
            body.extend(frontier.iter().map(|&lit| at(lit, 1, "#0072b2")));
            body += &label(left, top + PITCH + 6, "start", format_args!("level {level}: {}", frontier.len()));
        }
    }
    svg(10 + bound * PITCH, 335, &body)
}
