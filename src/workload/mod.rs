//! Named, seeded inputs for the tests, the benches, `gen` and `check`.
//!
//! A seed gives the same bytes on every machine and in every release.

pub mod maps;
mod random;
mod rooms;
mod shapes;

pub use random::Random;
pub use shapes::{SHAPES, Shape, judge_side};

pub use crate::reference::{Case, write_line};

/// A whole input: the count, then the cases.
pub fn input(cases: &[Case]) -> Vec<u8> {
    let mut text = format!("{}\n", cases.len()).into_bytes();
    cases.iter().try_for_each(|case| case.write(&mut text)).expect("a vector takes any bytes");
    text
}
