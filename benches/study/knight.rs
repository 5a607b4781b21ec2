//! From a queue to no search at all: 32 random trips on a board of side 300.

use std::cell::LazyCell;

use bitvec::prelude::*;
use criterion::{Criterion, Throughput};
use gridhop::knight::{Engine, Solver};
use gridhop::workload::{Case, Shape};
use gridhop::{Problem, Square, Tier, reference};

use crate::{Ladder, SEED};

pub type Trip = (u32, Square, Square);

pub fn trips(shape: &str, count: u32, side: u32) -> Vec<Trip> {
    let trip = |case| match case {
        Case::Knight { side, from, to } => (side, from, to),
        _ => unreachable!("the shape is a knight's"),
    };
    Shape::cases(Problem::Knight, shape, count, side, SEED).into_iter().map(trip).collect()
}

pub fn ladder(criterion: &mut Criterion) {
    let trips = trips("random", 32, 300);
    let expected = LazyCell::new(|| {
        Vec::from_iter(trips.iter().map(|&(side, from, to)| reference::knight(side, from, to)))
    });
    let mut ladder = Ladder::new(criterion, "knight", Throughput::Elements(trips.len() as u64));
    let mut rung = |name: &str, engine, tier, solve: fn(&mut Solver, Trip) -> Option<u32>| {
        ladder.rung(
            name,
            || (Solver::with_tier(engine, tier).unwrap(), vec![None; trips.len()]),
            |(solver, moves)| {
                moves.iter_mut().zip(&trips).for_each(|(moves, &trip)| *moves = solve(solver, trip))
            },
            |(_, moves), ()| *moves == *expected,
        );
    };
    let best = Tier::best();
    rung("queue", Engine::Queue, best, by_engine);
    rung("bitvec_shifts", Engine::default(), best, |_, trip| bitvec_shifts(trip));
    rung("whole_board_words", Engine::default(), best, |_, trip| whole_board_words(trip));
    for tier in Tier::supported() {
        rung(&format!("window_{tier}"), Engine::Bitboard, tier, by_engine);
    }
    rung("formula", Engine::Formula, best, by_engine);
}

pub fn by_engine(solver: &mut Solver, (side, from, to): Trip) -> Option<u32> {
    solver.fewest_moves(side, from, to).unwrap()
}

/// The board as one bit slice, with two closed columns between rows. A move is a slice shift.
fn bitvec_shifts((side, from, to): Trip) -> Option<u32> {
    let (side, stride) = (side as usize, side as usize + 2);
    let bit = |(row, column): Square| row as usize * stride + column as usize;
    let inside: BitVec<u64> = (0..side * stride).map(|bit| bit % stride < side).collect();
    let mut frontier = bitvec![u64, Lsb0; 0; inside.len()];
    let (mut next, mut shifted) = (frontier.clone(), frontier.clone());
    frontier.set(bit(from), true);
    for level in 0..(side * side) as u32 {
        if frontier[bit(to)] {
            return Some(level);
        }
        next.fill(false);
        for leap in [stride - 2, stride + 2, 2 * stride - 1, 2 * stride + 1] {
            for shift in [BitSlice::shift_start, BitSlice::shift_end] {
                shifted.copy_from_bitslice(&frontier);
                shift(&mut shifted, leap);
                next |= &shifted;
            }
        }
        next &= &inside;
        std::mem::swap(&mut frontier, &mut next);
    }
    None
}

/// The same search on raw words, still sweeping the whole board at every level.
fn whole_board_words((side, from, to): Trip) -> Option<u32> {
    // Strips of 64 columns, each with two empty rows at both ends, between two empty strips.
    let (strips, tall) = (side.div_ceil(64) as usize, side as usize + 4);
    let word = |(row, column): Square| (column as usize / 64 + 1) * tall + row as usize + 2;
    let (mut frontier, mut next) = (vec![0u64; (strips + 2) * tall], vec![0u64; (strips + 2) * tall]);
    frontier[word(from)] = 1 << (from.1 % 64);
    for level in 0..side * side {
        if frontier[word(to)] >> (to.1 % 64) & 1 == 1 {
            return Some(level);
        }
        for strip in 1..=strips {
            let inside = u64::MAX >> (64 * strip as u32).saturating_sub(side);
            let [left, here, right] =
                [strip - 1, strip, strip + 1].map(|strip| &frontier[strip * tall..][..tall]);
            let next = &mut next[strip * tall..][..tall];
            for row in 2..tall - 2 {
                let leap = |down: usize, across: u32| {
                    let [left, here, right] =
                        [left, here, right].map(|rows| rows[row - down] | rows[row + down]);
                    here << across | left >> (64 - across) | here >> across | right << (64 - across)
                };
                next[row] = (leap(1, 2) | leap(2, 1)) & inside;
            }
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    None
}
