//! What the inputs of `check` are made from. Each is named after the mistake that it exposes, and
//! is within the judge's limits. Few cases are large, so that ordinary Python is through in time.

use std::ops::RangeInclusive;

use gridhop::workload::{Case, Random, Shape};
use gridhop::{Problem, Square, reference};

use crate::allocator::exit_for_memory;

pub type Make = fn(&mut Random) -> Vec<Case>;

/// An input whose cases are made one at a time, since all of them may be too large to hold.
pub struct FullScale {
    pub about: &'static str,
    pub count: usize,
    pub case: fn(index: usize, &mut Random) -> Case,
}

impl FullScale {
    pub fn cases(&self, mut random: Random) -> impl ExactSizeIterator<Item = Case> {
        (0..self.count).map(move |index| (self.case)(index, &mut random))
    }
}

/// Cases of every shape in turn, with sides up to any of `sizes`.
pub fn assorted(problem: Problem, count: u32, sizes: RangeInclusive<u32>, random: &mut Random) -> Vec<Case> {
    let shapes: Vec<_> = Shape::all(problem).collect();
    let case = |shape: &&Shape| {
        let size = random.between(*sizes.start(), *sizes.end());
        turned(make(problem, shape.name, size, random), random.below(8))
    };
    shapes.iter().cycle().take(count as usize).map(case).collect()
}

pub fn sample(problem: Problem, text: &str) -> Vec<Case> {
    reference::read(problem, u32::MAX, text.as_bytes()).cases
}

pub fn make(problem: Problem, shape: &str, size: u32, random: &mut Random) -> Case {
    let shape = Shape::find(problem, shape).expect("the problem has that shape");
    shape.case(size, &mut Random::new(random.below(u32::MAX).into())).unwrap_or_else(|_| exit_for_memory())
}

pub fn of_sizes(problem: Problem, shape: &str, sizes: &[u32], random: &mut Random) -> Vec<Case> {
    sizes.iter().map(|&size| make(problem, shape, size, random)).collect()
}

/// A room in one of its eight orientations. Other cases stay as they are.
pub fn turned(case: Case, turn: u32) -> Case {
    let Case::Room { side, values } = case else { return case };
    let flip = |line: u32, bit: u32| if turn & bit == 0 { line } else { side - 1 - line };
    let value = |(row, column): Square| {
        let (row, column) = if turn & 4 == 0 { (row, column) } else { (column, row) };
        values[(flip(row, 1) * side + flip(column, 2)) as usize]
    };
    Case::Room { side, values: squares(side, side).map(value).collect() }
}

pub fn squares(rows: u32, columns: u32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub fn pairs(rows: u32, columns: u32) -> impl Iterator<Item = (Square, Square)> {
    squares(rows, columns).flat_map(move |from| squares(rows, columns).map(move |to| (from, to)))
}
