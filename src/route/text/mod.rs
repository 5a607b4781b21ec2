//! Maps and lists of queries, as people have them.

mod alphabet;
mod error;
mod header;
mod map;
mod queries;
mod rows;

pub use error::MapError;
pub use map::{Map, MapReader};
pub use queries::{Queries, Query};
