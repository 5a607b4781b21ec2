//! Instructions for each phase, engine and shape, counted by callgrind. Unlike times, they repeat.
//!
//! Each input to `scan`, `solve` and `whole` holds a million numbers, give or take a few.

#![allow(missing_docs)] // The harness generates public items.

use std::hint::black_box;
use std::num::NonZeroUsize;

use gridhop::Problem::{self, Knight, Room, Torus};
use gridhop::knight::Engine::{Bitboard, Formula, Queue};
use gridhop::room::Engine::Neighbours;
use gridhop::route::{Board, Engine, Piece, Search};
use gridhop::workload::{self, Random, Shape, maps};
use gridhop::{Options, Square, Tier, internals};
use gungraun::prelude::*;
use gungraun::{Callgrind, EventKind};

/// Fails the run past so many million instructions. Each ceiling is about 1.3 times the count on `avx2`,
/// which leaves room for another compiler; a lost inline costs three times or more.
fn at_most(millions: f64) -> LibraryBenchmarkConfig {
    let mut callgrind = Callgrind::with_args(["--cache-sim=no"]);
    if Tier::supported().any(|tier| tier == Tier::Avx2) {
        callgrind.hard_limits([(EventKind::Ir, (millions * 1e6) as u64)]);
    }
    LibraryBenchmarkConfig::default().tool(callgrind).clone()
}

struct Input {
    problem: Problem,
    options: Options,
    text: Vec<u8>,
    numbers: Vec<u32>,
    output: Vec<u8>,
}

fn made(problem: Problem, shape: &str, cases: u32, size: u32, options: Options) -> Input {
    let text = workload::input(&Shape::cases(problem, shape, cases, size, 1));
    let numbers = Vec::with_capacity(text.len());
    Input {
        problem,
        options: options.threads(NonZeroUsize::MIN),
        output: Vec::with_capacity(text.len()),
        text,
        numbers,
    }
}

fn room(shape: &str) -> Input {
    made(Room, shape, 1, 1000, Options::new())
}

fn knights() -> Input {
    made(Knight, "random", 200_000, 300, Options::new())
}

fn tori(size: u32) -> Input {
    made(Torus, "random", 166_667, size, Options::new())
}

impl Input {
    fn by(self, choose: fn(Options) -> Options) -> Input {
        Input { options: choose(self.options), ..self }
    }

    fn scanned(mut self) -> Input {
        gridhop::parse_numbers(&self.text, &mut self.numbers).unwrap();
        self
    }
}

/// Another tier, and for knights and rooms another engine, must give the same answers.
fn check(input: Input) {
    let other = Options::new().tier(Tier::Portable).engine(Formula).room_engine(Neighbours);
    let mut expected = Vec::new();
    gridhop::solve(input.problem, &input.text[..], &mut expected, &other).unwrap();
    assert!(input.output == expected);
}

fn check_count((input, count): (Input, usize)) {
    assert_eq!(count, str::from_utf8(&input.text).unwrap().split_ascii_whitespace().count());
}

#[library_benchmark(teardown = check_count)]
#[bench::room_random(args = (room("random")), config = at_most(20.0))]
#[bench::room_shifted(args = (room("shifted")), config = at_most(4.8))]
#[bench::room_columns(args = (room("columns")), config = at_most(5.8))]
#[bench::room_wander(args = (room("wander")), config = at_most(20.0))]
#[bench::knight(args = (knights()), config = at_most(11.0))]
#[bench::torus(args = (tori(1_000_000)), config = at_most(21.0))]
#[bench::torus_8_digits(args = (tori(99_999_999)), config = at_most(30.0))]
#[bench::torus_10_digits(args = (tori(u32::MAX)), config = at_most(34.0))]
fn scan(input: Input) -> (Input, usize) {
    let count = internals::count_numbers(black_box(&input.text));
    (input, count)
}

#[library_benchmark(setup = Input::scanned, teardown = check)]
#[bench::room_random_index(args = (room("random")), config = at_most(17.0))]
#[bench::room_random_neighbours(args = (room("random").by(|options| options.room_engine(Neighbours))), config = at_most(15.0))]
#[bench::room_shifted_index(args = (room("shifted")), config = at_most(4.4))]
#[bench::room_shifted_neighbours(args = (room("shifted").by(|options| options.room_engine(Neighbours))), config = at_most(5.4))]
#[bench::room_columns_index(args = (room("columns")), config = at_most(17.0))]
#[bench::room_columns_neighbours(args = (room("columns").by(|options| options.room_engine(Neighbours))), config = at_most(5.3))]
#[bench::room_wander_index(args = (room("wander")), config = at_most(19.0))]
#[bench::room_wander_neighbours(args = (room("wander").by(|options| options.room_engine(Neighbours))), config = at_most(14.0))]
#[bench::knight_bitboard(args = (knights().by(|options| options.engine(Bitboard))), config = at_most(39.0))]
#[bench::knight_formula(args = (knights().by(|options| options.engine(Formula))), config = at_most(5.8))]
#[bench::torus_formula(args = (tori(1_000_000)), config = at_most(14.0))]
#[bench::torus_8_digits_formula(args = (tori(99_999_999)), config = at_most(17.0))]
#[bench::torus_10_digits_formula(args = (tori(u32::MAX)), config = at_most(19.0))]
fn solve(mut input: Input) -> Input {
    internals::solve_numbers(input.problem, &input.options, black_box(&input.numbers), &mut input.output);
    input
}

// Framing, scanning and solving together. The queue would take minutes on so many trips.
#[library_benchmark(teardown = check)]
#[bench::room_random_index(args = (room("random")), config = at_most(47.0))]
#[bench::room_random_portable(args = (room("random").by(|options| options.tier(Tier::Portable))), config = at_most(120.0))]
#[bench::knight_formula(args = (knights().by(|options| options.engine(Formula))), config = at_most(21.0))]
#[bench::torus_formula(args = (tori(1_000_000)), config = at_most(44.0))]
#[bench::twenty_knights_queue(args = (made(Knight, "random", 20, 300, Options::new().engine(Queue))), config = at_most(140.0))]
fn whole(mut input: Input) -> Input {
    gridhop::solve(input.problem, black_box(&input.text[..]), &mut input.output, &input.options).unwrap();
    input
}

struct Trip {
    board: Board,
    piece: Piece,
    ends: [Square; 2],
    moves: u32,
    found: Option<u32>,
}

/// From the middle of a map to the farthest square in reach. A corner may be walled in.
fn trip(make: fn(&mut Random) -> Vec<Vec<bool>>, piece: Piece) -> Trip {
    let board = Board::read(maps::text(&make(&mut Random::new(1))).as_bytes()).unwrap();
    let mut diagonal = (board.rows() / 2..board.rows()).map(|line| (line, line));
    let from = diagonal.find(|&square| board.is_free(square)).unwrap();
    let distances = Search::new(Engine::Queue).distances(&board, piece, &[from]).unwrap();
    let (to, moves) = distances.iter().max_by_key(|&(_, moves)| moves).unwrap();
    assert!(moves > 100);
    Trip { board, piece, ends: [from, to], moves, found: None }
}

fn check_trip(trip: Trip) {
    assert_eq!(trip.found, Some(trip.moves));
}

#[library_benchmark(teardown = check_trip)]
#[bench::scattered_knight(args = (trip(|random| maps::scattered(512, 512, 5, random), Piece::KNIGHT)), config = at_most(4.8))]
#[bench::city_step(args = (trip(|random| maps::city(512, random), Piece::STEP)), config = at_most(2.2))]
#[bench::rooms_step(args = (trip(|random| maps::rooms(511, 15, random), Piece::STEP)), config = at_most(3.8))]
#[bench::narrow_maze_step(args = (trip(|random| maps::winding_maze(256, 1, random), Piece::STEP)), config = at_most(7.2))]
fn route(mut trip: Trip) -> Trip {
    trip.found = Search::default()
        .distance(black_box(&trip.board), trip.piece, &trip.ends[..1], trip.ends[1])
        .unwrap();
    trip
}

library_benchmark_group!(name = phases, benchmarks = [scan, solve, whole, route]);
gungraun::main!(library_benchmark_groups = phases);
