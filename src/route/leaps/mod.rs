//! The search for any piece: breadth first, in tiles of 64 × 16 squares or a square at a time.

pub mod levels;
mod links;
pub mod plane;
pub mod squares;
mod tiles;
