//! Named, seeded inputs for the tests, the benches, `gen` and `check`.
//!
//! A seed gives the same bytes on every machine and in every release.

pub mod maps;
mod random;
mod rooms;
mod shapes;

use std::io::{self, Write};

pub use random::Random;
pub use shapes::{SHAPES, Shape};

use crate::{Problem, Square};

/// One case of a judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // The fields are those of the formats.
pub enum Case {
    Knight { side: u32, from: Square, to: Square },
    Room { side: u32, values: Vec<u32> },
    Torus { rows: u32, columns: u32, from: Square, to: Square },
}

impl Case {
    /// Its side, or the longer one.
    pub fn side(&self) -> u32 {
        match *self {
            Case::Knight { side, .. } | Case::Room { side, .. } => side,
            Case::Torus { rows, columns, .. } => rows.max(columns),
        }
    }

    /// Writes the case as the judge lays it out.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        match *self {
            Case::Knight { side, from, to } => [&[side][..], &[from.0, from.1], &[to.0, to.1]]
                .into_iter()
                .try_for_each(|line| write_line(output, line)),
            Case::Room { side, ref values } => {
                write_line(output, &[side])?;
                values.chunks(side as usize).try_for_each(|row| write_line(output, row))
            }
            Case::Torus { rows, columns, from, to } => {
                write_line(output, &[rows, columns, from.0, from.1, to.0, to.1])
            }
        }
    }
}

/// Writes numbers between single spaces, and a line end.
pub fn write_line(output: &mut impl Write, numbers: &[u32]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, &number) in numbers.iter().enumerate() {
        output.write_all(digits.format(number).as_bytes())?;
        output.write_all(if index + 1 == numbers.len() { b"\n" } else { b" " })?;
    }
    Ok(())
}

/// A whole input: the count, then the cases.
pub fn input(cases: &[Case]) -> Vec<u8> {
    let mut text = format!("{}\n", cases.len()).into_bytes();
    cases.iter().try_for_each(|case| case.write(&mut text)).expect("a vector takes any bytes");
    text
}

/// The largest side that the judge of `problem` sets.
pub fn judge_side(problem: Problem) -> u32 {
    match problem {
        Problem::Knight => 300,
        Problem::Room => 1000,
        Problem::Torus => 1_000_000,
    }
}
