//! Any leaper on any board: distances, paths and distance maps, with walls and wrapping edges.
//!
//! No formula exists here, so the search is the whole story. In general it expands the frontier in
//! tiles of 64 × 16 squares while they are well filled, and a square at a time while they are not.
//! [`Piece::STEP`] without wrapping mostly fills whole areas at a time, in order of detour.
//!
//! ```
//! use gridhop::route::{Board, Piece, Search};
//!
//! let board = Board::read("..#.\n\
//!                          ..#.\n\
//!                          ....".as_bytes())?;
//! let mut search = Search::default();
//! assert_eq!(search.distance(&board, Piece::STEP, &[(0, 0)], (0, 3))?, Some(7));
//! assert_eq!(search.path(&board, Piece::KNIGHT, &[(0, 0)], (1, 3))?, Some(vec![(0, 0), (2, 1), (1, 3)]));
//! assert_eq!(search.distances(&board, Piece::KING, &[(0, 0)])?.get((2, 3)), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod components;
mod distances;
mod effort;
mod layout;
mod leaps;
mod piece;
mod search;
mod steps;
mod text;
mod union_find;

pub use board::{Board, MAX_SQUARES};
pub use components::Component;
pub use distances::Distances;
pub use piece::Piece;
pub use search::{Engine, Search};
pub use text::{Format, Map, MapError, MapReader, Queries, Query};
