//! The table of shapes, and the makers of knight and torus cases.

use super::{Case, Random, rooms};
use crate::Square;
use crate::error::Error;
use crate::memory::reserve;
use crate::solve::Problem;

/// A family of cases that stresses one thing.
#[derive(Debug)]
pub struct Shape {
    /// Whose cases it makes.
    pub problem: Problem,
    /// The name that `--shape` takes.
    pub name: &'static str,
    /// What it holds and stresses.
    pub about: &'static str,
    maker: Maker,
}

#[derive(Debug)]
enum Maker {
    Case(fn(u32, &mut Random) -> Case),
    Grid(fn(&mut [u32], usize, &mut Random)),
}

const fn knight(name: &'static str, about: &'static str, make: fn(u32, &mut Random) -> Case) -> Shape {
    Shape { problem: Problem::Knight, name, about, maker: Maker::Case(make) }
}

const fn room(name: &'static str, about: &'static str, lay_out: fn(&mut [u32], usize, &mut Random)) -> Shape {
    Shape { problem: Problem::Room, name, about, maker: Maker::Grid(lay_out) }
}

const fn torus(name: &'static str, about: &'static str, make: fn(u32, &mut Random) -> Case) -> Shape {
    Shape { problem: Problem::Torus, name, about, maker: Maker::Case(make) }
}

/// Every shape. Each problem has one named `random`.
pub const SHAPES: &[Shape] = &[
    knight("random", "any two squares: the typical search", any_trip),
    knight("mixed", "sides from 4 up to the size: parsing, printing and setting up", mixed_trip),
    knight("far", "corner to corner: the most levels", far_trip),
    knight("near", "short trips beside a corner: the exceptions to the formula", near_trip),
    room("random", "shuffled values: cache misses in the position index", rooms::random),
    room("snake", "one chain, back and forth along the rows: the parser alone", rooms::snake),
    room("spiral", "one chain through every cell, round and inward: deep recursion", rooms::spiral),
    room("shifted", "rows rotated, and some reversed: long chains that break anywhere", rooms::shifted),
    room("rows", "reading order: chains that must stop at the end of a row", rooms::rows),
    room("columns", "one chain, down and up the columns: successors in another row", rooms::columns),
    room("wander", "short chains that turn at random: nothing for a branch to predict", rooms::wander),
    room("ties", "many chains of one length: the smallest start must win", rooms::ties),
    room("stuck", "no move at all, on sides from 3: the answer is 1 1", rooms::stuck),
    torus("random", "sides up to the size, any two squares: parsing and printing", any_torus),
    torus("far", "squares half way round from each other: the longest answers", far_torus),
    torus("seam", "squares near opposite edges: the way round is shorter", seam_torus),
];

/// The largest side that the judge of `problem` sets.
pub fn judge_side(problem: Problem) -> u32 {
    match problem {
        Problem::Knight => 300,
        Problem::Room => 1000,
        Problem::Torus => 1_000_000,
    }
}

impl Shape {
    /// The shapes of one problem.
    pub fn all(problem: Problem) -> impl Iterator<Item = &'static Shape> {
        SHAPES.iter().filter(move |shape| shape.problem == problem)
    }

    /// The shape of this name.
    pub fn find(problem: Problem, name: &str) -> Option<&'static Shape> {
        Shape::all(problem).find(|shape| shape.name == name)
    }

    /// Makes a case whose sides are at most `size`, which is within the problem's limits.
    pub fn case(&self, size: u32, random: &mut Random) -> Result<Case, Error> {
        match self.maker {
            Maker::Case(make) => Ok(make(size, random)),
            Maker::Grid(lay_out) => {
                let mut values = Vec::new();
                reserve(&mut values, (size * size) as usize)?;
                values.extend(1..=size * size);
                lay_out(&mut values, size as usize, random);
                Ok(Case::Room { side: size, values })
            }
        }
    }

    /// The cases that `gridhop gen` would write. Panics on an unknown name, or without memory.
    pub fn cases(problem: Problem, name: &str, count: u32, size: u32, seed: u64) -> Vec<Case> {
        let shape = Shape::find(problem, name).expect("a known shape");
        let mut random = Random::new(seed);
        (0..count).map(|_| shape.case(size, &mut random).expect("memory for the case")).collect()
    }
}

fn any_trip(side: u32, random: &mut Random) -> Case {
    Case::Knight { side, from: random.square(side, side), to: random.square(side, side) }
}

fn mixed_trip(size: u32, random: &mut Random) -> Case {
    any_trip(random.between(size.min(4), size), random)
}

fn far_trip(side: u32, random: &mut Random) -> Case {
    in_any_corner(side, (0, 0), (side - 1, side - 1), random)
}

fn near_trip(side: u32, random: &mut Random) -> Case {
    let reach = side.min(5);
    in_any_corner(side, random.square(reach, reach), random.square(reach, reach), random)
}

fn in_any_corner(side: u32, from: Square, to: Square, random: &mut Random) -> Case {
    let flips = random.square(2, 2);
    let flip = |line: u32, flip: u32| if flip == 1 { side - 1 - line } else { line };
    let mirror = |(row, column): Square| (flip(row, flips.0), flip(column, flips.1));
    Case::Knight { side, from: mirror(from), to: mirror(to) }
}

fn any_torus(size: u32, random: &mut Random) -> Case {
    let rows = random.between(1, size);
    let columns = random.between(1, size);
    Case::Torus { rows, columns, from: random.square(rows, columns), to: random.square(rows, columns) }
}

fn far_torus(size: u32, random: &mut Random) -> Case {
    let from = random.square(size, size);
    let opposite = |line: u32| line.checked_sub(size / 2).unwrap_or_else(|| line + size / 2);
    Case::Torus { rows: size, columns: size, from, to: (opposite(from.0), opposite(from.1)) }
}

fn seam_torus(size: u32, random: &mut Random) -> Case {
    let from = random.square(size.min(3), size.min(3));
    let back = random.square(size.min(3), size.min(3));
    Case::Torus { rows: size, columns: size, from, to: (size - 1 - back.0, size - 1 - back.1) }
}
