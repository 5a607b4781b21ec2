//! Which of its readings a text means.

use super::grid::{Fault, Grid};
use super::rows::{RowReader, Spelling};
use super::table::Table;
use crate::error::Error;

const WIDE_GAPS: &str =
    "these spaces may part squares, or be free squares; part squares by one space, or write free ones as '.'";
const BLANK_ROW: &str = "this line of spaces may be a row of free squares, or a blank line; write free squares as '.', or remove it";

/// The squares of the first reading that took the whole text, or the fault of the one that came
/// farthest. Also whether they were cells of more than one character.
pub fn choose(table: Option<Table>, mut readings: Vec<RowReader>) -> Result<(Grid, bool), Fault> {
    let spaced =
        readings.iter().find(|reading| reading.spelling == Spelling::Spaced && reading.fault.is_none());
    let blank_row =
        spaced.and_then(|spaced| spaced.row_of_spaces).map(|place| (place, Error::Ambiguous(BLANK_ROW)));
    let first_open = readings.iter().position(|reading| reading.fault.is_none());
    let mut table_fault = None;
    if let Some(table) = table {
        let has_words = table.has_words;
        let is_matrix = table.is_matrix() && table.fault.is_none();
        if let Some(place) = table.wide_gap.filter(|_| is_matrix && spaced.is_some()) {
            return Err((place, Error::Ambiguous(WIDE_GAPS)));
        }
        if let Some(doubt) = blank_row.filter(|_| is_matrix && !table.is_evident()) {
            return Err(doubt);
        }
        if is_matrix || table.is_evident() || table.has_evidence() && first_open.is_none() {
            return table.finish().map(|grid| (grid, has_words));
        }
        // One gap does not make a table, if the first row has squares side by side as well.
        table_fault = table.fault.filter(|&(place, error)| {
            table.is_parted && (place.line > table.first_line || !matches!(error, Error::Expected(_)))
        });
    }
    match first_open.map(|first| readings.swap_remove(first)) {
        Some(reading) => {
            blank_row.filter(|_| reading.spelling == Spelling::Tight).map_or(Ok((reading.grid, false)), Err)
        }
        None => {
            let usual = readings.iter().rev().filter(|reading| reading.spelling != Spelling::Trimmed);
            let faults = usual.filter_map(|reading| reading.fault).max_by_key(|&(place, _)| place);
            let farthest = faults.into_iter().chain(table_fault).max_by_key(|(place, _)| place.line);
            Err(farthest.expect("one spelling is always possible"))
        }
    }
}
