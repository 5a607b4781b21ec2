//! Maps and lists of queries, as people have them.

mod alphabet;
mod cell;
mod choice;
mod contents;
mod error;
mod grid;
mod header;
mod map;
mod plain_map;
mod plain_table;
mod queries;
mod rows;
mod table;

pub use error::MapError;
pub use map::{Format, Map, MapReader};
pub use queries::{Queries, Query};
