//! `--queries`: an answer for each trip, as it comes.

use std::fs::File;
use std::io::Write;

use gridhop::Error;
use gridhop::route::{Board, Queries, Query};

use super::output::{print, print_route};
use super::{Router, unusable};
use crate::failure::{Failure, say};

/// What is odd about a `.scen` file. Each kind gets one warning.
#[derive(Default)]
struct Oddities {
    has_other_shape: bool,
    /// The trips that start or end on a wall, and the line of the first.
    on_walls: u64,
    first_on_wall: Option<u64>,
}

impl Router<'_> {
    pub fn answer_each(&mut self, board: &Board, file: File, name: &str) -> Result<(), Failure> {
        let is_typed = !file.metadata().is_ok_and(|about| about.is_file());
        let mut queries = Queries::new(file);
        let mut oddities = Oddities::default();
        let mut written = 0;
        let mut fault = Ok(());
        let printed = print(&mut written, |output| {
            for query in &mut queries {
                let query = query.map_err(|error| unusable(name, error));
                let distance = query.and_then(|query| self.distance(board, query, name, &mut oddities));
                let Ok(distance) = distance.map_err(|failure| fault = Err(failure)) else { break };
                print_route(output, distance, &[])?;
                self.cases = self.cases.saturating_add(1);
                if is_typed {
                    output.flush()?;
                }
            }
            Ok(())
        });
        if let Some(line) = queries.unknown_version() {
            say(format_args!(
                "{name}:{line}:1: warning: this version is unknown, so the file was read as version 1"
            ));
        }
        if let Some(line) = oddities.first_on_wall {
            say(format_args!(
                "{name}:{line}:1: warning: trips that start or end on a wall got -1: {} in all, the first on this line; \
                 water and trees count as walls, unless --walls says otherwise",
                oddities.on_walls
            ));
        }
        // Answers are written as they are found.
        self.end_phase("solve", self.bytes);
        self.end_phase("write", written);
        printed.and(fault)
    }

    fn distance(
        &mut self,
        board: &Board,
        query: Query,
        name: &str,
        oddities: &mut Oddities,
    ) -> Result<Option<u32>, Failure> {
        let line = query.line;
        if let Some((rows, columns)) = query.shape
            && (rows, columns) != (board.rows(), board.columns())
            && !std::mem::replace(&mut oddities.has_other_shape, true)
        {
            say(format_args!(
                "{name}:{line}:1: warning: this query is for a map of {rows}x{columns}, not {}x{}",
                board.rows(),
                board.columns()
            ));
        }
        match self.search.distance(board, self.piece, &[query.from], query.to) {
            // Only a scenario has a shape. Its makers may have counted other ground as free.
            Err(Error::OnWall { .. }) if query.shape.is_some() => {
                oddities.on_walls += 1;
                oddities.first_on_wall.get_or_insert(line);
                Ok(None)
            }
            outcome => outcome.map_err(|error| Failure::located(format_args!("{name}:{line}:1: {error}"))),
        }
    }
}
