//! Distances, paths and maps against `reference`, on every engine and tier.

use std::cell::RefCell;

use gridhop::internals::tested_tiers;
use gridhop::route::{Board, Engine, MAX_SQUARES, Piece, Search};
use gridhop::workload::{Random, maps};
use gridhop::{Error, Square, knight, reference, torus};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

const KING: &[(u32, u32)] = &[(0, 1), (1, 1)];

fn searches() -> Vec<Search> {
    let on = |tier| Search::with_tier(Engine::Bitboard, tier).unwrap();
    tested_tiers()
        .flat_map(|tier| [on(tier), on(tier).always_in_tiles()])
        .chain([Search::new(Engine::Queue)])
        .collect()
}

fn compare(
    searches: &mut [Search],
    walls: &[Vec<bool>],
    leaps: &[(u32, u32)],
    wrap: bool,
    starts: &[Square],
    to: Square,
) {
    let piece = if leaps == KING { Piece::KING } else { Piece::leaper(leaps[0].0, leaps[0].1).unwrap() };
    let mut board = Board::read(maps::text(walls).as_bytes()).unwrap();
    board.set_wrap(wrap);
    let expected = reference::distances(walls, leaps, wrap, starts);
    let distance = expected[to.0 as usize][to.1 as usize];
    let mut first_path = None;
    for (number, search) in searches.iter_mut().enumerate() {
        let context = format!("search {number}, {board:?}, {leaps:?}, {starts:?} to {to:?}");
        assert_eq!(search.distance(&board, piece, starts, to), Ok(distance), "{context}");

        let found = search.distances(&board, piece, starts).unwrap();
        let row = |row| Vec::from_iter((0..board.columns()).map(|column| found.get((row, column))));
        assert!((0..board.rows()).map(row).eq(expected.iter().cloned()), "{context}");
        assert_eq!(Some(found.farthest()), expected.concat().into_iter().flatten().max(), "{context}");

        let reached = (0..).zip(&expected).flat_map(|(row, cells)| {
            (0..).zip(cells).filter_map(move |(column, &cell)| Some(((row, column), cell?)))
        });
        assert!(found.iter().eq(reached.clone()), "{context}");
        let targets = Vec::from_iter(
            reached
                .map(|(square, _)| square)
                .filter(|square| (square.0 * 7 + square.1) % 23 == 5)
                .chain([to]),
        );
        let nearest = targets.iter().filter_map(|&target| found.get(target).zip(Some(target))).min();
        assert_eq!(
            search.nearest(&board, piece, starts, &targets),
            Ok(nearest.map(|(moves, target)| (target, moves))),
            "{context}"
        );

        let path = search.path(&board, piece, starts, to).unwrap();
        assert_eq!(found.path_to(to).as_ref(), Ok(&path), "{context}");
        assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), distance, "{context}");
        if let Some(path) = &path {
            let is_move = |pair: &[Square]| {
                reference::landings(walls, leaps, wrap, pair[0]).any(|next| next == pair[1])
            };
            assert!(
                starts.contains(&path[0]) && path.last() == Some(&to) && path.windows(2).all(is_move),
                "{context}"
            );
        }
        assert_eq!(&path, first_path.get_or_insert(path.clone()), "{context}");
    }
}

#[test]
fn any_board_any_piece() {
    let side = || prop_oneof![1..6u32, 30..35u32, 62..67u32, 126..131u32, 32..200u32];
    let part = || prop_oneof![4 => 0..4u32, 2 => 0..40u32, 1 => 62..66u32, 1 => 0..260u32, 1 => u32::MAX - 2..=u32::MAX];
    let leaps = prop_oneof![1 => Just(KING.to_vec()), 7 => (part(), part()).prop_map(|(a, b)| vec![(a.max(u32::from(b == 0)), b)])];
    let walls_in_ten = prop_oneof![Just(0), 0..8u32];
    let boards = (
        side(),
        side(),
        walls_in_ten,
        leaps,
        any::<bool>(),
        prop_oneof![1..3usize, 1..60usize],
        any::<u64>(),
    );
    // The same searches for every board, so that anything left over shows.
    let searches = RefCell::new(searches());
    let outcome = TestRunner::new(crate::seeded(700)).run(
        &boards,
        |(rows, columns, walls_in_ten, leaps, wrap, starts, seed)| {
            let mut random = Random::new(seed);
            let squares: Vec<_> = (0..=starts).map(|_| random.square(rows, columns)).collect();
            let mut walls = vec![vec![false; columns as usize]; rows as usize];
            walls.iter_mut().flatten().for_each(|wall| *wall = random.below(10) < walls_in_ten);
            squares.iter().for_each(|&(row, column)| walls[row as usize][column as usize] = false);
            compare(&mut searches.borrow_mut(), &walls, &leaps, wrap, &squares[1..], squares[0]);
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn a_frontier_that_turns_sparse_and_dense_again() {
    // Two open halls, joined by a long corridor.
    let mut walls = vec![vec![false; 500]; 100];
    walls.iter_mut().skip(1).for_each(|row| row[150..350].fill(true));
    let mut searches = searches();
    compare(&mut searches, &walls, KING, false, &[(99, 0)], (99, 499));
    compare(&mut searches, &maps::maze(201, &mut Random::new(1)), &[(0, 1)], false, &[(0, 0)], (200, 200));
    compare(&mut searches, &maps::corridor(69), &[(0, 1)], false, &[(0, 0)], (68, 68));
}

#[test]
fn steps_on_maps_of_every_kind() {
    let mut random = Random::new(3);
    let mut searches = searches();
    for side in [16, 23, 24, 63, 64, 65, 72, 129, 200].repeat(2) {
        let columns = random.between(16, 150);
        let kinds = [
            maps::city(side, &mut random),
            maps::rooms(side, 7, &mut random),
            maps::maze(side | 1, &mut random),
            maps::winding_maze(side / 5 + 1, 4, &mut random),
            maps::winding_maze(side / 2 + 1, 1, &mut random),
            maps::scattered(side, columns, 3, &mut random),
            maps::scattered(columns, side, 9, &mut random),
        ];
        for walls in kinds {
            let squares = std::iter::repeat_with(|| random.square(walls.len() as u32, walls[0].len() as u32));
            let free = Vec::from_iter(
                squares.filter(|&(row, column)| !walls[row as usize][column as usize]).take(4),
            );
            for (from, to) in [(0, 1), (2, 3), (1, 1)] {
                compare(&mut searches, &walls, &[(0, 1)], false, &[free[from]], free[to]);
            }
            compare(&mut searches, &walls, &[(0, 1)], false, &free[1..], free[0]);
        }
    }
}

#[test]
fn components_match_a_search_from_each() {
    let mut random = Random::new(7);
    let mut searches = searches();
    for round in 0..300 {
        let (rows, columns) = (random.between(1, 70), random.between(1, 140));
        let walls = maps::scattered(rows, columns, random.between(2, 9), &mut random);
        let reach = 2 << random.below(8);
        let wide = [(random.below(reach) * random.below(2), random.between(1, reach))];
        let leaper = (Piece::leaper(wide[0].0, wide[0].1).unwrap(), &wide[..]);
        let (piece, leaps) = *[(Piece::STEP, &[(0, 1)][..]), (Piece::KING, KING), (Piece::CAMEL, &[(1, 3)])]
            .get(round % 9)
            .unwrap_or(&leaper);
        let mut board = Board::read(maps::text(&walls).as_bytes()).unwrap();
        board.set_wrap(round % 2 == 1);
        let mut left = walls.concat();
        let mut expected = Vec::new();
        while let Some(index) = left.iter().position(|&is_done| !is_done).filter(|_| expected.len() < 150) {
            let first = (index as u32 / columns, index as u32 % columns);
            let reached = reference::distances(&walls, leaps, board.wraps(), &[first]).concat();
            left.iter_mut().zip(&reached).for_each(|(is_done, distance)| *is_done |= distance.is_some());
            expected.push((reached.iter().flatten().count() as u64, first));
        }
        for search in &mut searches {
            let found = search.components(&board, piece).unwrap();
            let (labelled, labels) = search.labelled_components(&board, piece).unwrap();
            let mut sizes = vec![0; found.len()];
            (0..rows * columns)
                .filter_map(|at| labels.get((at / columns, at % columns)))
                .for_each(|index| sizes[index as usize] += 1);
            assert!(labelled == found && found.iter().map(|one| one.size).eq(sizes), "{round}");
            assert!(
                found.iter().map(|one| (one.size, one.first)).take(150).eq(expected.iter().copied()),
                "{round}"
            );
            assert_eq!(
                found.iter().map(|one| one.size).sum::<u64>(),
                walls.concat().iter().filter(|&&wall| !wall).count() as u64
            );
        }
        compare(
            &mut searches,
            &walls,
            leaps,
            board.wraps(),
            &[expected[0].1],
            expected[expected.len() / 2].1,
        );
    }
}

#[test]
fn a_walled_in_target_is_searched_for_once_until_the_board_changes() {
    for piece in [Piece::STEP, Piece::KNIGHT] {
        let mut board =
            Board::from_fn(300, 300, |(row, column)| row.abs_diff(200).max(column.abs_diff(200)) / 3 == 1)
                .unwrap();
        let mut search = Search::default();
        assert_eq!(search.distance(&board, piece, &[(0, 0)], (200, 200)), Ok(None));
        let once = search.effort().1;
        (1..150)
            .for_each(|line| assert_eq!(search.distance(&board, piece, &[(line, 9)], (200, 201)), Ok(None)));
        assert!(search.effort().1 <= 3 * once);
        assert!(search.distance(&board, piece, &[(0, 0), (200, 200)], (201, 202)).unwrap().is_some());
        (203..206)
            .flat_map(|row| [(row, 200), (row, 201)])
            .for_each(|wall| board.set_wall(wall, false).unwrap());
        assert!(search.distance(&board, piece, &[(0, 0)], (200, 200)).unwrap().is_some());
    }
}

#[test]
fn a_search_sees_each_change_to_its_board() {
    let mut random = Random::new(4);
    let mut board = Board::open(70, 70).unwrap();
    let mut search = Search::default();
    let mut plain = Search::new(Engine::Queue);
    for _ in 0..600 {
        let before = board.clone();
        let wall = random.square(70, 68);
        board.set_wall((wall.0, wall.1 + 1), random.below(5) > 0).unwrap();
        let from = (random.below(70), 0);
        let to = (random.below(70), 69);
        for board in [&before, &board, &board] {
            assert_eq!(
                search.path(board, Piece::STEP, &[from], to),
                plain.path(board, Piece::STEP, &[from], to)
            );
        }
    }
}

/// The levels and the words that one distance takes.
fn effort(board: &Board, piece: Piece, to: Square) -> (u64, u64) {
    let mut search = Search::default();
    assert!(search.distance(board, piece, &[(0, 0)], to).unwrap().is_some());
    search.effort()
}

#[test]
fn each_board_gets_the_search_that_suits_it() {
    // By detours, an open board is one layer, and a straight run for the target.
    assert!(matches!(effort(&Board::open(1 << 15, 1 << 15).unwrap(), Piece::STEP, (400, 400)), (1, ..300)));
    // In a narrow maze the queue takes over, and counts each square as a word.
    let narrow =
        Board::read(maps::text(&maps::winding_maze(101, 1, &mut Random::new(1))).as_bytes()).unwrap();
    let table = Search::default().distances(&narrow, Piece::STEP, &[(0, 0)]).unwrap();
    let nearer = table.iter().filter(|&(_, distance)| Some(distance) < table.get((200, 200))).count();
    assert!(effort(&narrow, Piece::STEP, (200, 200)).1 >= nearer as u64);
    // A second start beside the first does not end that.
    let mut search = Search::default();
    assert_eq!(
        search.distance(&Board::open(3000, 3000).unwrap(), Piece::STEP, &[(0, 0), (0, 1)], (2999, 2999)),
        Ok(Some(5997))
    );
    assert!(search.effort().1 < 2000);
    // From a hall into a long corridor, tiles give way to single squares, which count one word each.
    let hall = Board::from_fn(64, 4000, |(row, column)| row > 0 && column >= 64).unwrap();
    assert!(effort(&hall, Piece::KING, (0, 3999)).1 < 4 * 4000);
    // A thin board still has tiles, whose words come sixteen at a time and hold several squares each.
    assert!(effort(&Board::open(10_000, 31).unwrap(), Piece::KNIGHT, (9999, 0)).1 < 10_000 * 31 / 2);
    // So does one of four rows, though its frontier is only eight squares.
    let flat = Board::open(4, 10_000).unwrap();
    let mut queue = Search::new(Engine::Queue);
    queue.distance(&flat, Piece::KNIGHT, &[(0, 0)], (3, 9999)).unwrap();
    assert_ne!(effort(&flat, Piece::KNIGHT, (3, 9999)), queue.effort());
}

#[test]
fn the_choice_among_equal_paths_is_that_of_the_first_release() {
    let board = Board::from_fn(20, 20, |square| square == (2, 1)).unwrap();
    let path = |piece, from, to| Search::default().path(&board, piece, &[from], to).unwrap().unwrap();
    assert_eq!(path(Piece::STEP, (0, 0), (2, 2)), [(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)]);
    assert_eq!(path(Piece::STEP, (2, 2), (0, 0)), [(2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]);
}

#[test]
fn open_boards_agree_with_knight_and_torus() {
    let mut random = Random::new(2);
    let mut search = Search::default();
    for side in (1..80).chain([300]) {
        let from = random.square(side, side);
        let to = random.square(side, side);
        let board = Board::open(side, side).unwrap();
        assert_eq!(search.distance(&board, Piece::KNIGHT, &[from], to), knight::fewest_moves(side, from, to));

        let columns = random.between(1, 200);
        let from = random.square(side, columns);
        let to = random.square(side, columns);
        let mut board = Board::open(side, columns).unwrap();
        board.set_wrap(true);
        assert_eq!(
            search.distance(&board, Piece::STEP, &[from], to),
            torus::fewest_steps(side, columns, from, to).map(Some)
        );
    }
}

#[test]
fn the_largest_boards_are_searched_only_near_the_start() {
    for (rows, columns) in [(1 << 15, 1 << 15), (1, 1 << 30), (1 << 30, 1), (32, 1 << 25), (1 << 25, 32)] {
        let mut board = Board::open(rows, columns).unwrap();
        board.set_wrap(true);
        let mut search = Search::default();
        let to = (rows - rows.min(30), columns - columns.min(30));
        let expected = reference::torus(rows, columns, (0, 0), to);
        assert_eq!(search.distance(&board, Piece::STEP, &[(0, 0)], to), Ok(Some(expected)));
        assert!(search.effort().1 < 100_000);
    }
}

#[test]
fn bad_queries_are_errors() {
    assert_eq!(Board::open(0, 5), Err(Error::ZeroSide));
    assert_eq!(Board::open(1 << 15, (1 << 15) + 1), Err(Error::BoardTooLarge { limit: MAX_SQUARES }));
    let mut board = Board::open(2, 3).unwrap();
    let mut search = Search::default();
    board.set_wall((1, 1), true).unwrap();
    let off_board = Error::SquareOffBoard { square: (2, 0), rows: 2, columns: 3 };
    assert_eq!(board.set_wall((2, 0), true), Err(off_board));
    assert_eq!(search.distance(&board, Piece::KING, &[(0, 0)], (2, 0)), Err(off_board));
    assert_eq!(
        search.path(&board, Piece::KING, &[(0, 0), (1, 1)], (0, 1)),
        Err(Error::OnWall { square: (1, 1) })
    );
    assert_eq!(search.distances(&board, Piece::KING, &[]), Err(Error::NoStart));
    assert_eq!(search.distances(&board, Piece::KING, &[(0, 0)]).unwrap().get((0, 3)), None);
}
