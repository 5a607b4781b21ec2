//! Which of its readings a text means: a table if all of it parses as one, and else rows of characters.

use super::alphabet::Alphabet;
use super::grid::{Fault, Grid};
use super::rows::{RowReader, Spelling};
use super::table::Table;
use crate::error::Error;

const WIDE_GAPS: &str =
    "these spaces may part squares, or be free squares; part squares by one space, or write free ones as '.'";
const BLANK_ROW: &str = "this line of spaces may be a row of free squares, or a blank line; write free squares as '.', or remove it";

/// The squares of the first reading that took the whole text, or the fault of the one that came
/// farthest. Also whether they were cells of more than one character.
pub fn choose(
    alphabet: &Alphabet,
    table: Option<Table>,
    mut readings: Vec<RowReader>,
) -> Result<(Grid, bool), Fault> {
    let spaced =
        readings.iter().find(|reading| reading.spelling == Spelling::Spaced && reading.fault.is_none());
    let blank_row =
        spaced.and_then(|spaced| spaced.row_of_spaces).map(|place| (place, Error::Ambiguous(BLANK_ROW)));
    let first_open = readings.iter().position(|reading| reading.fault.is_none());
    let mut table_fault = None;
    if let Some(Table { contents, .. }) = table {
        let is_spaced = !contents.has_punctuation && !contents.has_brackets;
        let looks_drawn = contents.has_other || is_spaced && contents.has_run_of_letters;
        // One column needs no separator. A map of characters would have characters for walls.
        let is_narrow = first_open.is_some_and(|first| readings[first].grid.shape().1 == 1);
        let is_column = alphabet.wall_characters.is_empty() && (is_narrow || contents.has_wall_word);
        let is_table = contents.fault.is_none()
            && contents.start.is_some()
            && (is_column || contents.is_parted || contents.has_brackets)
            && (!looks_drawn || contents.has_wall_word);
        let has_only_values = contents.is_varied && !looks_drawn && !contents.has_run_of_digits;
        // Such text must not pass for rows of characters, whose separators would be squares.
        let is_damaged = contents.has_row_of_values
            && (first_open.is_none() || !contents.has_drawn_wall && (!is_spaced || has_only_values));
        if is_table && !contents.has_words && !contents.has_brackets && !alphabet.wall_characters.is_empty() {
            let wide_gap = spaced.and(contents.wide_gap).map(|place| (place, Error::Ambiguous(WIDE_GAPS)));
            wide_gap.or(blank_row.filter(|_| !contents.has_row_of_values)).map_or(Ok(()), Err)?;
        }
        if is_table || is_damaged {
            let has_words = contents.has_words;
            return contents.finish(alphabet.wall_words().next().is_some()).map(|grid| (grid, has_words));
        }
        // One gap does not make a table, if the first row has squares side by side as well.
        table_fault = contents.fault.filter(|&(place, error)| {
            let is_later = contents.start.is_some_and(|start| place.line > start.line);
            contents.is_parted && (is_later || !matches!(error, Error::Expected(_)))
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
