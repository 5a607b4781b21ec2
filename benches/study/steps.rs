//! Steps on cities, rooms and mazes of side 512 or so, beside a tuned queue and a tuned A*.

use std::cell::LazyCell;

use gridhop::route::{Board, Piece, Search};
use gridhop::workload::{Random, maps};
use gridhop::{Square, reference};

use crate::SEED;
use crate::ladder::all_same;
use crate::rivals::Rival;
use crate::study::Study;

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

pub fn maps(study: &mut Study) {
    let kinds: [(&str, Make); 4] = [
        ("city", |random| maps::city(512, random)),
        ("rooms", |random| maps::rooms(511, 15, random)),
        ("wide_maze", |random| maps::winding_maze(57, 8, random)),
        ("narrow_maze", |random| maps::winding_maze(256, 1, random)),
    ];
    for (kind, make) in kinds {
        let course = LazyCell::new(|| Course::new(make));
        for (group, about, rungs) in [
            ("steps", "From one square to another", TRIP_RUNGS),
            ("tables", "From one square to all", TABLE_RUNGS),
        ] {
            let about = format!("{about}, on a map of the kind {kind}");
            let mut ladder = study.ladder(&format!("route/{group}/{kind}"), &about, TRIPS, "trip");
            ["distance", "path", "distances"].into_iter().for_each(|name| ladder.used(name));
            for &(name, about, solve) in rungs {
                ladder.rung(
                    name,
                    about,
                    || (Search::default(), Rival::new(&course.walls)),
                    |(search, rival)| {
                        Vec::from_iter(
                            course
                                .trips
                                .iter()
                                .map(|&(from, to)| solve(search, rival, &course.board, from, to)),
                        )
                    },
                    |_, distances| {
                        all_same(
                            |index| format!("the trip {:?}", course.trips[index]),
                            &distances,
                            &course.expected,
                        )
                    },
                );
            }
        }
    }
}

type Rung = (&'static str, &'static str, fn(&mut Search, &mut Rival, &Board, Square, Square) -> u32);

const TRIP_RUNGS: &[Rung] = &[
    ("queue", "a tuned queue, with a byte a square", |_, rival, _, from, to| {
        rival.queue::<true, false>(from, to, &mut [])
    }),
    ("queue_branchless", "a queue with a byte a square, and no branches", |_, rival, _, from, to| {
        rival.queue::<false, false>(from, to, &mut [])
    }),
    ("astar", "A*, whose priority queue is two stacks", |_, rival, _, from, to| rival.astar(from, to)),
    (
        "distance",
        "Search::distance: flood fills toward the target, by patches of 8 × 8 squares",
        |search, _, board, from, to| search.distance(board, Piece::STEP, &[from], to).unwrap().unwrap(),
    ),
    ("path", "Search::path, which also gives the squares on the way", |search, _, board, from, to| {
        search.path(board, Piece::STEP, &[from], to).unwrap().unwrap().len() as u32 - 1
    }),
];

const TABLE_RUNGS: &[Rung] = &[
    ("queue", "a tuned queue that fills a table", |_, rival, _, from, to| rival.table::<true>(from, to)),
    ("queue_branchless", "a queue with no branches that fills a table", |_, rival, _, from, to| {
        rival.table::<false>(from, to)
    }),
    ("distances", "Search::distances: all squares, by patches of 8 × 8", |search, _, board, from, to| {
        search.distances(board, Piece::STEP, &[from]).unwrap().get(to).unwrap()
    }),
];
