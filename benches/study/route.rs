//! One distance for a leaper: on scattered walls, and on the shapes that hurt bitboards.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use gridhop::route::{Board, Engine, Piece, Search};
use gridhop::workload::{Random, maps};
use gridhop::{Square, Tier, reference};

use crate::{Ladder, SEED};

type Leap = (u32, u32);
const KNIGHT: Leap = (1, 2);
const START: Square = (0, 0);

struct Query {
    board: Board,
    target: Square,
    expected: Option<u32>,
}

impl Query {
    fn corner_to_corner(walls: &[Vec<bool>], leap: Leap) -> Query {
        let board = Board::read(maps::text(walls).as_bytes()).unwrap();
        let expected = reference::distances(walls, &[leap], false, &[START]).pop().unwrap().pop().unwrap();
        assert!(expected.is_some(), "the far corner is cut off, so the search would end early");
        Query { target: (board.rows() - 1, board.columns() - 1), board, expected }
    }
}

/// A long way round, since scattered walls seldom change a distance.
fn trap() -> Query {
    let wall = |row: usize, column: usize| {
        [(20, 80), (40, 0), (60, 80)]
            .iter()
            .any(|&(top, gap)| (top..top + 3).contains(&row) && column.abs_diff(gap) > 5)
    };
    Query::corner_to_corner(
        &Vec::from_iter((0..80).map(|row| Vec::from_iter((0..80).map(|column| wall(row, column))))),
        KNIGHT,
    )
}

pub fn shapes(criterion: &mut Criterion) {
    let scattered = |rows, columns, one_in| maps::scattered(rows, columns, one_in, &mut Random::new(SEED));
    let across = Query::corner_to_corner;
    ladder(criterion, "scattered", KNIGHT, || across(&scattered(2048, 2048, 5), KNIGHT));
    ladder(criterion, "wide_leap", (37, 100), || across(&scattered(1024, 1024, 5), (37, 100)));
    ladder(criterion, "thin", KNIGHT, || across(&scattered(4, 250_000, 1000), KNIGHT));
    ladder(criterion, "narrow", KNIGHT, || across(&scattered(30_000, 33, 5), KNIGHT));
    ladder(criterion, "near_on_huge", KNIGHT, || {
        // The search ends long before it could tell this board from a small one.
        let expected = reference::knight(100, START, (9, 11));
        Query { board: Board::open(1 << 15, 1 << 15).unwrap(), target: (9, 11), expected }
    });

    let walls = LazyCell::new(|| scattered(2048, 2048, 5));
    let mut ladder = Ladder::new(criterion, "route/map_parser", Throughput::Bytes(2048 * 2049));
    let is_right = |_: &mut String, board: Board| {
        (0..2048).all(|row| {
            (0..2048).all(|column| board.is_free((row, column)) != walls[row as usize][column as usize])
        })
    };
    for tier in Tier::supported() {
        let read = |text: &mut String| Board::read_with_tier(text.as_bytes(), tier).unwrap();
        ladder.rung(tier.name(), || maps::text(&walls), read, is_right);
    }
}

fn ladder(criterion: &mut Criterion, shape: &str, leap: Leap, make: impl FnOnce() -> Query) {
    let query = LazyCell::new(make);
    let piece = Piece::leaper(leap.0, leap.1).unwrap();
    let mut ladder = Ladder::new(criterion, &format!("route/{shape}"), Throughput::Elements(1));
    let mut rung = |name: &str, prepare: &dyn Fn() -> Search| {
        let work =
            |search: &mut Search| search.distance(&query.board, piece, &[START], query.target).unwrap();
        ladder.rung(name, prepare, work, |search, distance| {
            let trap = trap();
            distance == query.expected
                && search.distance(&trap.board, Piece::KNIGHT, &[START], trap.target) == Ok(trap.expected)
        });
    };
    rung("default", &Search::default);
    rung("queue", &|| Search::new(Engine::Queue));
    rung("tiles_only", &|| Search::default().always_in_tiles());
    if shape == "scattered" {
        for tier in Tier::supported().skip(1) {
            rung(tier.name(), &|| Search::with_tier(Engine::Bitboard, tier).unwrap());
        }
    }
    ladder.rung(
        "pathfinding",
        || offsets(leap),
        |offsets| published_crate(&query, offsets),
        |_, distance| {
            distance == query.expected && published_crate(&trap(), &offsets(KNIGHT)) == trap().expected
        },
    );
}

fn offsets((a, b): Leap) -> Vec<Leap> {
    let signs = |(down, across): Leap| {
        [down, down.wrapping_neg()].map(|down| [(down, across), (down, across.wrapping_neg())])
    };
    let distinct: std::collections::BTreeSet<_> =
        [(a, b), (b, a)].into_iter().flat_map(signs).flatten().collect();
    distinct.into_iter().collect()
}

/// A BFS for any graph, which keeps a hash map of parents.
fn published_crate(query: &Query, offsets: &[Leap]) -> Option<u32> {
    let successors = |&(row, column): &Square| {
        let landings =
            offsets.iter().map(move |&(down, across)| (row.wrapping_add(down), column.wrapping_add(across)));
        landings.filter(|&square| query.board.is_free(square))
    };
    pathfinding::prelude::bfs(&START, successors, |&square| square == query.target)
        .map(|path| path.len() as u32 - 1)
}
