//! From a queue to no search at all: random trips on a board of side 300, and of side 10,000.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use bitvec::prelude::*;
use gridhop::knight::{Engine, Solver, Trip};
use gridhop::route::{Board, Piece, Search};
use gridhop::workload::{Case, Shape};
use gridhop::{Problem, Square, reference};

use crate::SEED;
use crate::ladder::{Ladder, all_same, tiers};
use crate::study::Study;

pub fn trips(shape: &str, count: u32, side: u32) -> Vec<Trip> {
    let trip = |case| match case {
        Case::Knight { side, from, to } => Trip { side, from, to },
        _ => unreachable!("the shape is a knight's"),
    };
    Shape::cases(Problem::Knight, shape, count, side, SEED).into_iter().map(trip).collect()
}

/// Every rung does the same work: with its state, it returns the moves of trips that are parsed already.
type Solve<'a, S> = &'a dyn Fn(&mut S, &[Trip]) -> Vec<Option<u32>>;

fn singly<S>(solve: impl Fn(&mut S, Trip) -> Option<u32>) -> impl Fn(&mut S, &[Trip]) -> Vec<Option<u32>> {
    move |state, trips| trips.iter().map(|&trip| solve(state, trip)).collect()
}

fn in_batches(solver: &mut Solver, trips: &[Trip]) -> Vec<Option<u32>> {
    solver.fewest_moves_each(trips).unwrap()
}

pub fn ladders(study: &mut Study) {
    usual_board(study);
    largest_board(study);
}

fn usual_board(study: &mut Study) {
    let all = trips("random", 4096, 300);
    // Far too slow for more than the first few.
    let some = &all[..256];
    let few = &all[..2];
    let ladder = &mut study.ladder("knight/side_300", "Random trips on a board of side 300", 1, "trip");
    ladder.used(format_args!("window_{}", tiers(false)[0]));

    let about = "plain breadth-first search, a square at a time";
    ladder.link("src/knight/queue.rs", "fewest_moves");
    rung(ladder, "queue", about, some, || Solver::new(Engine::Queue), &singly(by_engine));
    let about = "bitboards that sweep the whole board at each level, by bitvec's shifts";
    rung(ladder, "bitvec_shifts", about, few, || (), &singly(|(), trip| bitvec_shifts(trip)));
    let about = "bitboards that sweep the whole board at each level, on raw words";
    rung(ladder, "whole_board_words", about, some, || (), &singly(|(), trip| whole_board_words(trip)));
    let about = "bitboards with no pruning, which skip the tiles that the frontier is not in";
    let open = || (Search::default(), Board::open(1, 1).unwrap());
    rung(ladder, "tiles", about, some, open, &singly(tiles));
    let about = "pruning with no bitboards: a depth-first search under a rising bound";
    rung(ladder, "bounded", about, &all, || (), &singly(|(), trip| bounded(trip)));
    let about = "pruning and bitboards, one trip a call, as knight::Solver does it";
    ladder.link("src/kernel/knight/frontier.rs", "advance");
    rung(ladder, "window_singly", about, &all, || Solver::new(Engine::Bitboard), &singly(by_engine));
    for tier in tiers(false) {
        ladder.link("src/kernel/knight/frontier.rs", "advance");
        let about =
            format!("pruning and bitboards, a trip in each lane of a vector, with {tier} instructions");
        let prepare = || Solver::with_tier(Engine::Bitboard, tier).unwrap();
        rung(ladder, &format!("window_{tier}"), &about, &all, prepare, &in_batches);
    }
    let about = "a formula and no search, as with --engine formula";
    ladder.link("src/kernel/knight/formula.rs", "by_formula_on");
    rung(ladder, "formula", about, &all, || Solver::new(Engine::Formula), &in_batches);
}

fn largest_board(study: &mut Study) {
    let all = trips("random", 4096, 10_000);
    let ladder = &mut study.ladder("knight/side_10000", "Random trips on a board of side 10,000", 1, "trip");
    let (tier, about) = (tiers(false)[0], "pruning with no bitboards");
    rung(ladder, "bounded", about, &all[..256], || (), &singly(|(), trip| bounded(trip)));
    ladder.used("sliding_window");
    ladder.link("src/kernel/knight/slide.rs", "search");
    let about = format!("one word of the window slides, a trip in each lane, with {tier} instructions");
    rung(ladder, "sliding_window", &about, &all, Solver::default, &in_batches);
}

#[track_caller]
fn rung<S>(
    ladder: &mut Ladder,
    name: &str,
    about: &str,
    trips: &[Trip],
    prepare: impl Fn() -> S,
    solve: Solve<S>,
) {
    /// Every pair on the boards where the edges, and the formula's exceptions, matter most.
    static TRAPS: LazyLock<Vec<Trip>> = LazyLock::new(|| {
        let squares = |side: u32| (0..side * side).map(move |index| (index / side, index % side));
        let pairs =
            |side| squares(side).flat_map(move |from| squares(side).map(move |to| Trip { side, from, to }));
        [4, 5, 7].into_iter().flat_map(pairs).collect()
    });
    let check = |trips: &[Trip], moves: &[Option<u32>]| {
        let right = Vec::from_iter(trips.iter().map(|&trip| right_moves(trip)));
        all_same(|index| format!("{:?}", trips[index]), &moves[..trips.len()], &right)
    };
    ladder.items = trips.len();
    ladder.rung(
        name,
        about,
        prepare,
        |state| solve(state, trips),
        |state, moves| {
            check(&trips[..trips.len().min(100)], &moves)?;
            check(&TRAPS, &solve(state, &TRAPS))
        },
    );
}

/// The reference is slow, so each trip is asked of it once for all rungs. Past side 300 the formula answers.
fn right_moves(trip: Trip) -> Option<u32> {
    if trip.side > 300 {
        return by_engine(&mut Solver::new(Engine::Formula), trip);
    }
    static KNOWN: LazyLock<Mutex<HashMap<Trip, Option<u32>>>> = LazyLock::new(Mutex::default);
    *KNOWN.lock().unwrap().entry(trip).or_insert_with(|| reference::knight(trip.side, trip.from, trip.to))
}

/// Bitboards with no pruning: `route`'s search, which expands only the tiles that the frontier is in.
fn tiles((search, board): &mut (Search, Board), Trip { side, from, to }: Trip) -> Option<u32> {
    if board.rows() != side {
        *board = Board::open(side, side).unwrap();
    }
    search.distance(board, Piece::KNIGHT, &[from], to).unwrap()
}

/// Pruning with no bitboards: a depth-first search under the window's rising bound, for sides from 4.
fn bounded(Trip { side, from, to }: Trip) -> Option<u32> {
    fn lower_bound(down: i32, across: i32) -> i32 {
        let far = down.abs().max(across.abs());
        let near = down.abs().min(across.abs());
        let moves = ((far + 1) / 2).max((far + near + 2) / 3);
        moves + ((moves + far + near) & 1)
    }

    // It stops once a straight line is left. The best leap is tried late, so that the others are used up first.
    fn reaches(side: u32, at: [i32; 2], to: [i32; 2], moves: i32) -> bool {
        let down = to[0] - at[0];
        let across = to[1] - at[1];
        let far = usize::from(down.abs() < across.abs());
        let ahead = |gap: i32| if gap < 0 { -1 } else { 1 };
        let leaps = [[2, -1], [1, 2], [2, 1], [1, -2], [-1, 2], [-1, -2], [-2, 1], [-2, -1]];
        down.abs().max(across.abs()) == 2 * moves && down.abs().min(across.abs()) == moves
            || leaps.iter().any(|leap| {
                let next = [at[0] + ahead(down) * leap[far], at[1] + ahead(across) * leap[1 - far]];
                (next[0] as u32) < side
                    && (next[1] as u32) < side
                    && lower_bound(to[0] - next[0], to[1] - next[1]) < moves
                    && reaches(side, next, to, moves - 1)
            })
    }

    let [from, to] = [from, to].map(|(row, column)| [row as i32, column as i32]);
    let mut bounds = (lower_bound(to[0] - from[0], to[1] - from[1])..).step_by(2);
    bounds.find(|&moves| reaches(side, from, to, moves)).map(|moves| moves as u32)
}

pub fn by_engine(solver: &mut Solver, Trip { side, from, to }: Trip) -> Option<u32> {
    solver.fewest_moves(side, from, to).unwrap()
}

/// The board as one bit slice, with two closed columns between rows. A move is a slice shift.
fn bitvec_shifts(Trip { side, from, to }: Trip) -> Option<u32> {
    let side = side as usize;
    let stride = side + 2;
    let bit = |(row, column): Square| row as usize * stride + column as usize;
    let inside: BitVec<u64> = (0..side * stride).map(|bit| bit % stride < side).collect();
    let mut frontier = bitvec![u64, Lsb0; 0; inside.len()];
    let mut next = frontier.clone();
    let mut shifted = frontier.clone();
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
fn whole_board_words(Trip { side, from, to }: Trip) -> Option<u32> {
    // Strips of 64 columns, each with two empty rows at both ends, between two empty strips.
    let strips = side.div_ceil(64) as usize;
    let tall = side as usize + 4;
    let word = |(row, column): Square| (column as usize / 64 + 1) * tall + row as usize + 2;
    let mut frontier = vec![0u64; (strips + 2) * tall];
    let mut next = vec![0u64; (strips + 2) * tall];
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
