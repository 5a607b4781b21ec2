//! What can be wrong with a map.

use std::io;

use crate::error::Error;
use crate::input::Location;

/// Why a map, or a list of queries, could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The earliest fault in the text.
    #[error("{location}: {}", reason(*location, *error))]
    Input {
        /// The character at fault, or the place where one is missing.
        location: Location,
        /// What is wrong.
        error: Error,
    },
    /// The reader failed.
    #[error("cannot read the map: {0}")]
    Read(#[from] io::Error),
    /// The CPU lacks the tier, there is no memory for the board, or a mark is not on it.
    #[error("{0}")]
    Setup(Error),
}

/// Some errors mean more at the start of a line.
fn reason(location: Location, error: Error) -> String {
    match (location.line, location.column, error) {
        (_, 1, Error::RaggedRow { .. }) => {
            "a blank line stands between two rows of the map: remove it".into()
        }
        (1, 1, Error::NotASquare('\x1f')) => "the map looks compressed with gzip: unpack it first".into(),
        _ => error.to_string(),
    }
}

impl MapError {
    pub(in crate::route) fn at(line: u64, column: u64, error: Error) -> MapError {
        MapError::Input { location: Location { line, column }, error }
    }
}
