//! One distance for a leaper: on scattered walls, and on the shapes that hurt bitboards.

use std::cell::LazyCell;

use gridhop::route::{Board, Engine, Piece, Search};
use gridhop::workload::{Random, maps};
use gridhop::{Square, Tier, reference};

use crate::SEED;
use crate::ladder::{same, tiers};
use crate::study::Study;

type Leap = (u32, u32);
const KNIGHT: &[Leap] = &[(1, 2)];
const KING: &[Leap] = &[(0, 1), (1, 1)];
const WIDE: &[Leap] = &[(37, 100)];
const START: Square = (0, 0);

struct Query {
    board: Board,
    target: Square,
    expected: Option<u32>,
}

impl Query {
    fn corner_to_corner(walls: &[Vec<bool>], leaps: &[Leap]) -> Query {
        let board = Board::read(maps::text(walls).as_bytes()).unwrap();
        let expected = reference::distances(walls, leaps, false, &[START]).pop().unwrap().pop().unwrap();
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

pub fn shapes(study: &mut Study) {
    let scattered = |rows, columns, one_in| maps::scattered(rows, columns, one_in, &mut Random::new(SEED));
    let across = Query::corner_to_corner;
    ladder(study, "scattered", "A knight on 2,048 × 2,048, with one wall in five", KNIGHT, || {
        across(&scattered(2048, 2048, 5), KNIGHT)
    });
    ladder(study, "wide_leap", "The leap 37,100 on 1,024 × 1,024, with one wall in five", WIDE, || {
        across(&scattered(1024, 1024, 5), WIDE)
    });
    ladder(study, "thin", "A knight on 4 × 250,000", KNIGHT, || {
        across(&scattered(4, 250_000, 1000), KNIGHT)
    });
    ladder(study, "narrow", "A knight on 30,000 × 33", KNIGHT, || across(&scattered(30_000, 33, 5), KNIGHT));
    ladder(study, "maze", "A king in a maze of side 511 with many branches", KING, || {
        across(&maps::maze(511, &mut Random::new(SEED)), KING)
    });
    ladder(study, "corridor", "A king in one winding corridor, on a side of 511", KING, || {
        across(&maps::corridor(511), KING)
    });
    ladder(
        study,
        "near_on_huge",
        "A knight on an open 32,768 × 32,768, with a target 8 moves away",
        KNIGHT,
        || {
            // The search ends long before it could tell this board from a small one.
            let expected = reference::knight(100, START, (9, 11));
            Query { board: Board::open(1 << 15, 1 << 15).unwrap(), target: (9, 11), expected }
        },
    );

    let walls = LazyCell::new(|| scattered(2048, 2048, 5));
    let mut ladder =
        study.ladder("route/map_parser", "A plain map of side 2,048, from text to bits", 2048, "row");
    let check = |_: &mut String, board: Board| {
        let mut squares = (0..2048).flat_map(|row| (0..2048).map(move |column| (row, column)));
        squares.try_for_each(|square| {
            same(
                format_args!("is {square:?} free?"),
                board.is_free(square),
                !walls[square.0 as usize][square.1 as usize],
            )
        })
    };
    ladder.used(Tier::best());
    for tier in tiers(true).into_iter().rev() {
        ladder.link("src/route/text/rows.rs", "pack_run");
        let read = |text: &mut String| Board::read_with_tier(text.as_bytes(), tier).unwrap();
        ladder.rung(
            tier.name(),
            &format!("Board::read, with {tier} instructions"),
            || maps::text(&walls),
            read,
            check,
        );
    }
}

fn ladder(study: &mut Study, shape: &str, about: &str, leaps: &[Leap], make: impl FnOnce() -> Query) {
    let query = LazyCell::new(make);
    let piece = if leaps == KING { Piece::KING } else { Piece::leaper(leaps[0].0, leaps[0].1).unwrap() };
    let mut ladder = study.ladder(&format!("route/{shape}"), about, 1, "trip");
    ladder.used("default");
    let check = |distance, on_trap| {
        same("the ladder's map", distance, query.expected)?;
        same("a knight round three long walls", on_trap, trap().expected)
    };
    let mut rung = |name: &str, about: &str, prepare: &dyn Fn() -> Search| {
        if name != "queue" {
            ladder.link("src/route/leaps/tiles.rs", "expand_on");
        }
        let work =
            |search: &mut Search| search.distance(&query.board, piece, &[START], query.target).unwrap();
        ladder.rung(name, about, prepare, work, |search, distance| {
            check(distance, search.distance(&trap().board, Piece::KNIGHT, &[START], trap().target).unwrap())
        });
    };
    rung("queue", "a square at a time, on a bit a square", &|| Search::new(Engine::Queue));
    rung(
        "default",
        "tiles of 64 × 16 squares where the frontier is dense, and single squares elsewhere",
        &Search::default,
    );
    rung("tiles_only", "tiles, however sparse the frontier is", &|| Search::default().always_in_tiles());
    if shape == "scattered" {
        for tier in tiers(false).into_iter().skip(1) {
            rung(
                tier.name(),
                &format!("tiles where the frontier is dense, with {tier} instructions"),
                &|| Search::with_tier(Engine::Bitboard, tier).unwrap(),
            );
        }
    }
    ladder.link("benches/study/route.rs", "published_crate");
    ladder.rung(
        "pathfinding",
        "the pathfinding crate's search for any graph",
        || offsets(leaps),
        |offsets| published_crate(&query, offsets),
        |_, distance| check(distance, published_crate(&trap(), &offsets(KNIGHT))),
    );
}

fn offsets(leaps: &[Leap]) -> Vec<Leap> {
    let signs = |(down, across): Leap| {
        [down, down.wrapping_neg()].map(|down| [(down, across), (down, across.wrapping_neg())])
    };
    let distinct: std::collections::BTreeSet<_> =
        leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(signs).flatten().collect();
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
