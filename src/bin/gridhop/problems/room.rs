//! The room's help, submissions and check inputs.

use gridhop::Problem;
use gridhop::room::Engine;
use gridhop::workload::{Case, Random};

use super::inputs::{assorted, make, of_sizes, sample, turned};
use super::{Code, Solution, kernel_files};
use super::{EngineChoice, FullScale, Make, Profile, Shrinking};

pub const PROFILE: Profile = Profile {
    problem: Problem::Room,
    about: "The longest chain of consecutive numbers through adjacent cells (SWEA 1861)",
    help: HELP,
    engines: &[
        EngineChoice { name: "index", searches: false, choose: |options| options.room_engine(Engine::Index) },
        EngineChoice {
            name: "neighbours",
            searches: false,
            choose: |options| options.room_engine(Engine::Neighbours),
        },
    ],
    remedy: |_| None,
    solutions: SOLUTIONS,
    has_tiny_tests: false,
    inputs: [PUBLISHED, LARGE],
    usual_size: "at the published size",
    full_scale: FullScale {
        about: "27 rooms of side 1,000",
        count: 27,
        case: |index, random| make(Problem::Room, ["random", "shifted"][index % 2], 1000, random),
    },
    race_cases: 1..=27,
    sides: 1..=gridhop::room::MAX_SIDE,
    // A million cells at most, so that a candidate's answers take well under a second.
    shrinking: |side| Shrinking {
        cases: ((1 << 20) / (side * side)).min(25),
        next_side: side + 1 + side / 6,
    },
};

const HELP: &str = "\
Input: the number of cases; then for each, the side N and N*N numbers, each of 1 to N*N once.
Output: `#case start length` of the longest chain; on a tie, the one with the smallest start.

Example:
  echo 1  2  1 2 4 3 | gridhop room         prints #1 1 4";

const ABOUT: &str = "The longest chain of consecutive numbers through adjacent cells (SWEA 1861).

Comparing each row with those beside it finds the values that begin or end a chain. In rising
order they pair up, and the widest pair is the answer.";

const SOLUTIONS: &[Solution] = &[
    Solution {
        engine: "neighbours",
        code: Code::VectorRust {
            about: ABOUT,
            files: kernel_files![
                "room/neighbours_submission",
                "room/neighbours",
                "room/chains",
                "room/format"
            ],
        },
    },
    Solution { engine: "neighbours", code: Code::VectorCpp { about: ABOUT, main: "room.cpp" } },
    Solution { engine: "index", code: Code::SmallRust(include_str!("../../../small/room.rs")) },
    Solution { engine: "neighbours", code: Code::SmallCpp(include_str!("../../../small/room.cpp")) },
];

/// The judge's published file has sides up to 200, and a longest chain of 2,200. Until then every
/// chain is short, so that depth is one input's mistake alone.
const PUBLISHED: &[(&str, Make)] = &[
    ("sample", |_| sample(Problem::Room, "2 2 1 2 3 4 3 9 3 4 6 1 5 7 8 2")),
    ("no-move", |random| of_sizes(Problem::Room, "stuck", &[1, 3, 4, 9], random)),
    ("rows-must-not-wrap", |_| {
        // A row's end is followed by the start of the next row, or by its own start.
        let runs_on = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 15, 14, 13];
        let wraps = [1, 2, 3, 4, 8, 7, 6, 5, 9, 10, 11, 12, 14, 15, 16, 13];
        [runs_on, wraps]
            .into_iter()
            .flat_map(|values| orientations(Case::Room { side: 4, values: values.to_vec() }))
            .collect()
    }),
    ("ties", |random| {
        let rooms = [("rows", 5), ("ties", 4), ("ties", 7)]
            .map(|(shape, side)| make(Problem::Room, shape, side, random));
        rooms.into_iter().flat_map(orientations).collect()
    }),
    ("leftover-state", |_| leftover_state()),
    ("random-small", |random| assorted(Problem::Room, 27, 1..=8, random)),
    ("random-medium", |random| in_turn(&["random", "wander", "ties"], 14..41, random)),
    ("published-size", |random| {
        // Eleven rows wind back and forth, and the rest are shuffled.
        let mut values = Vec::from_iter(1..=200 * 200);
        values[..2200].chunks_mut(200).skip(1).step_by(2).for_each(<[u32]>::reverse);
        random.shuffle(&mut values[2202..]);
        let mut rooms = in_turn(&["random", "shifted"], (2..28).map(|index| index * 3 / 2), random);
        rooms.push(Case::Room { side: 200, values });
        rooms
    }),
];

const LARGE: &[(&str, Make)] = &[
    ("random-large", |random| vec![make(Problem::Room, "random", 1000, random)]),
    ("million-room-chain", |random| vec![make(Problem::Room, "spiral", 1000, random)]),
];

/// Pairs of rooms, in which something that the first leaves behind changes the second's answer.
fn leftover_state() -> Vec<Case> {
    let room = |values: &[u32]| Case::Room { side: values.len().isqrt() as u32, values: values.to_vec() };
    let snake = room(&[1, 2, 3, 6, 5, 4, 7, 8, 9]);
    let larger_snake = room(&[1, 2, 3, 4, 8, 7, 6, 5, 9, 10, 11, 12, 16, 15, 14, 13]);
    let no_move = room(&[1, 6, 3, 7, 2, 8, 4, 9, 5]);
    let starts_at_three = room(&[9, 3, 4, 6, 1, 5, 7, 8, 2]);
    let shaped = |shape, side| make(Problem::Room, shape, side, &mut Random::new(1));
    let pairs = [
        // The best start, and the best length.
        [starts_at_three.clone(), no_move.clone()],
        [starts_at_three, room(&[1])],
        // The length of the chain in hand; the flag and the place of the value after the last.
        [larger_snake.clone(), snake.clone()],
        // The cells beyond the last column, and the last row.
        [larger_snake.clone(), no_move.clone()],
        [turned(larger_snake, 4), turned(no_move.clone(), 4)],
        // Flags, marks and lengths, by cell or by value; and those that a short reset misses.
        [snake.clone(), no_move.clone()],
        [no_move, snake],
        [shaped("rows", 40), shaped("stuck", 40)],
        [shaped("rows", 41), shaped("stuck", 5)],
    ];
    pairs.concat()
}

/// A room of each side, with the `shapes` in turn.
fn in_turn(shapes: &[&str], sides: impl IntoIterator<Item = u32>, random: &mut Random) -> Vec<Case> {
    sides
        .into_iter()
        .zip(shapes.iter().cycle())
        .map(|(side, shape)| make(Problem::Room, shape, side, random))
        .collect()
}

fn orientations(room: Case) -> impl Iterator<Item = Case> {
    (0..8).map(move |turn| turned(room.clone(), turn))
}
