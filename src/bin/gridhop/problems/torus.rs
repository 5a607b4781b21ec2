//! The torus's help, submissions and check inputs.

use gridhop::workload::Case;
use gridhop::{Problem, Square};

use super::inputs::{assorted, make, of_sizes, pairs, sample, squares};
use super::{Code, Solution, kernel_files};
use super::{EngineChoice, FullScale, Make, Profile, Shrinking};

pub const PROFILE: Profile = Profile {
    problem: Problem::Torus,
    about: "The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE)",
    help: HELP,
    engines: &[EngineChoice { name: "formula", searches: false, choose: |options| options }],
    remedy: |_| None,
    solutions: SOLUTIONS,
    has_tiny_tests: true,
    inputs: [SMALL, LARGE],
    usual_size: "on sides up to 1,000",
    full_scale: FullScale {
        about: "25 tori of side 1,000,000",
        count: 25,
        case: |_, random| make(Problem::Torus, "far", 1_000_000, random),
    },
    race_cases: 20_000..=2_000_000,
    sides: 1..=u32::MAX,
    shrinking: |side| Shrinking { cases: 25, next_side: side + 1 + side / 2 },
};

const HELP: &str = "\
Input: the number of cases; then for each, `rows columns r1 c1 r2 c2`. Squares count from 0.
Output: `#case steps`.

Example:
  echo 1  3 3  0 0  2 2 | gridhop torus     prints #1 2";

const ABOUT: &str = "The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE).

The axes are independent. Each is a ring, and the shorter way round counts.";

const SOLUTIONS: &[Solution] = &[
    Solution {
        engine: "formula",
        code: Code::VectorRust { about: ABOUT, files: kernel_files!["torus/format", "torus/ring"] },
    },
    Solution { engine: "formula", code: Code::VectorCpp { about: ABOUT, main: "torus.cpp" } },
    Solution { engine: "formula", code: Code::SmallRust(include_str!("../../../small/torus.rs")) },
    Solution { engine: "formula", code: Code::SmallCpp(include_str!("../../../small/torus.cpp")) },
];

const SMALL: &[(&str, Make)] = &[
    ("sample", |_| sample(Problem::Torus, "3 3 3 0 0 2 2 4 6 3 4 2 0 394 549 254 477 15 414")),
    ("start-is-target", |_| tori(3, 4, squares(3, 4).map(|square| (square, square)))),
    ("side-of-one", |_| [tori(1, 1, pairs(1, 1)), tori(1, 3, pairs(1, 3)), tori(3, 1, pairs(3, 1))].concat()),
    ("across-the-seam", |random| (4..16).map(|side| make(Problem::Torus, "seam", side, random)).collect()),
    ("leftover-state", |_| leftover_state()),
    ("twenty-five-tori", |random| assorted(Problem::Torus, 25, 2..=12, random)),
    ("random-medium", |random| assorted(Problem::Torus, 25, 13..=1000, random)),
];

const LARGE: &[(&str, Make)] = &[
    ("side-of-a-million", |_| {
        let ends = [0, 1, 499_999, 500_001, 999_999];
        let along_rows = tori(1_000_000, 1, ends.map(|row| ((999_999, 0), (row, 0))));
        [along_rows, tori(2, 1_000_000, ends.map(|column| ((0, 0), (1, column))))].concat()
    }),
    ("longest-answer", |random| of_sizes(Problem::Torus, "far", &[1_000_000, 999_999], random)),
    ("random-large", |random| (0..25).map(|_| make(Problem::Torus, "random", 1_000_000, random)).collect()),
];

/// Trips in which something that one leaves behind changes the next one's answer.
fn leftover_state() -> Vec<Case> {
    let across = |(rows, columns)| Case::Torus { rows, columns, from: (0, 0), to: (rows / 2, columns / 2) };
    // Each axis's steps, their sum and the least so far show where an axis, or the trip, has no step.
    let on_one_board =
        [((0, 0), (4, 5)), ((1, 1), (1, 2)), ((0, 0), (4, 5)), ((1, 1), (2, 1)), ((3, 3), (3, 3))];
    // Marks and sizes stay from a board of the same size, a larger one or a smaller one.
    let sizes = [(900, 900), (900, 900), (2, 2), (50, 7), (7, 50), (1, 1), (3, 4), (901, 901)];
    [tori(9, 11, on_one_board), sizes.map(across).into()].concat()
}

fn tori(rows: u32, columns: u32, pairs: impl IntoIterator<Item = (Square, Square)>) -> Vec<Case> {
    pairs.into_iter().map(|(from, to)| Case::Torus { rows, columns, from, to }).collect()
}
