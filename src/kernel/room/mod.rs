//! The longest chain of rooms, without walking the grid.
//!
//! A position index maps each value to its place. Value `v` has a successor where the places of
//! `v` and `v + 1` are adjacent, which one linear pass turns into flags. The longest chain is the
//! longest run of flags.

pub mod flags;
pub mod index;
pub mod run;
// only: tool
#[cfg(test)]
mod tests;
