//! Steps on cities, rooms and mazes of side 512 or so, beside a tuned queue and a tuned A*.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use gridhop::route::{Board, Piece, Search};
use gridhop::workload::{Random, maps};
use gridhop::{Square, reference};

use crate::rivals::Rival;
use crate::{Ladder, SEED};

const TRIPS: usize = 32;

type Make = fn(&mut Random) -> Vec<Vec<bool>>;

struct Course {
    walls: Vec<Vec<bool>>,
    board: Board,
    trips: Vec<(Square, Square)>,
    expected: Vec<u32>,
}

impl Course {
    fn new(make: Make) -> Course {
        let mut random = Random::new(SEED);
        let walls = make(&mut random);
        let board = Board::read(maps::text(&walls).as_bytes()).unwrap();
        let side = walls.len() as u32;
        let ends = std::iter::repeat_with(|| (random.square(side, side), random.square(side, side)));
        let distance = |(from, to): (Square, Square)| {
            reference::distances(&walls, &[(0, 1)], false, &[from])[to.0 as usize][to.1 as usize]
        };
        let free = ends.filter(|&(from, to)| board.is_free(from) && board.is_free(to));
        let (trips, expected): (Vec<_>, Vec<_>) =
            free.filter_map(|trip| Some((trip, distance(trip)?))).take(TRIPS).unzip();
        let is_straight = |(&(from, to), &moves): (&(Square, Square), &u32)| {
            moves == from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
        };
        assert!(!trips.iter().zip(&expected).all(is_straight), "a rung could ignore the walls");
        Course { walls, board, trips, expected }
    }
}

pub fn maps(criterion: &mut Criterion) {
    let kinds: [(&str, Make); 4] = [
        ("city", |random| maps::city(512, random)),
        ("rooms", |random| maps::rooms(511, 15, random)),
        ("wide_maze", |random| maps::winding_maze(57, 8, random)),
        ("narrow_maze", |random| maps::winding_maze(256, 1, random)),
    ];
    for (kind, make) in kinds {
        let course = LazyCell::new(|| Course::new(make));
        let mut ladder =
            Ladder::new(criterion, &format!("route/steps/{kind}"), Throughput::Elements(TRIPS as u64));
        let mut rung = |name: &str, solve: fn(&mut Search, &mut Rival, &Board, Square, Square) -> u32| {
            ladder.rung(
                name,
                || (Search::default(), Rival::new(&course.walls)),
                |(search, rival)| {
                    Vec::from_iter(
                        course.trips.iter().map(|&(from, to)| solve(search, rival, &course.board, from, to)),
                    )
                },
                |_, distances| distances == course.expected,
            );
        };
        rung("queue", |_, rival, _, from, to| rival.queue::<true, false>(from, to, &mut []));
        rung("queue_branchless", |_, rival, _, from, to| rival.queue::<false, false>(from, to, &mut []));
        rung("astar", |_, rival, _, from, to| rival.astar(from, to));
        rung("distance", |search, _, board, from, to| {
            search.distance(board, Piece::STEP, &[from], to).unwrap().unwrap()
        });
        rung("path", |search, _, board, from, to| {
            search.path(board, Piece::STEP, &[from], to).unwrap().unwrap().len() as u32 - 1
        });
        rung("queue_table", |_, rival, _, from, to| rival.table::<true>(from, to));
        rung("queue_table_branchless", |_, rival, _, from, to| rival.table::<false>(from, to));
        rung("distances", |search, _, board, from, to| {
            search.distances(board, Piece::STEP, &[from]).unwrap().get(to).unwrap()
        });
    }
}
