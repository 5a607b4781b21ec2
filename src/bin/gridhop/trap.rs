//! Inputs that break a problem's statement, as one judge's data does.

use gridhop::Problem;
use gridhop::workload::{Case, Random};

pub struct Trap {
    pub problem: Problem,
    pub name: &'static str,
    pub make: fn(&mut Random) -> Vec<Case>,
}

pub const COORDINATE_AT_SIDE: Trap = Trap {
    problem: Problem::Knight,
    name: "coordinate-at-side",
    make: |_| vec![Case::Knight { side: 300, from: (4, 2), to: (300, 297) }],
};
