//! Which of its readings a text means: a plain map, or else a plain table. The rest is refused.

use super::alphabet::Alphabet;
use super::contents::Contents;
use super::grid::{Fault, Grid};
use super::rows::{RowReader, Spelling};
use crate::error::Error;

const BLANK_ROW: &str =
    "this line of spaces may be a row of free squares, or a blank line; remove it, or give --format map";
const NAME_OR_LIST: &str = "the walls may be one name, or each of its characters; part those by commas, as \
                            in 1,0, or give --format table for a number";

/// The text, as each reading took it. A format that is given leaves only its own.
pub struct Readings<'a> {
    pub alphabet: &'a Alphabet,
    pub table: Option<Contents>,
    /// One for each spelling.
    pub rows: Vec<RowReader<'a>>,
    pub has_format: bool,
    pub has_header: bool,
}

impl Readings<'_> {
    /// The squares, and whether they were cells of more than one character.
    pub fn choose(mut self) -> Result<(Grid, bool), Fault> {
        let Readings { alphabet, has_format, has_header, .. } = self;
        let map = self.rows.iter().position(|reading| reading.fault.is_none());
        let is_known = has_format || !alphabet.has_own_walls();
        let against = |RowReader { sightings, grid, .. }: &RowReader| {
            sightings.objection(grid, alphabet, self.table.as_ref().filter(|_| !is_known)?, has_header)
        };
        let against_map = match map.map(|map| (map, against(&self.rows[map]))) {
            Some((map, None)) => return Ok((self.take_rows(map)?, false)),
            Some((_, Some(objection))) => objection,
            None => "its lines are no rectangle of characters",
        };
        let refusal = |place, against_table, is_table| {
            Err((place, Error::NotPlain { against_map, against_table, is_map: map.is_some(), is_table }))
        };
        let fault = self.farthest_fault();
        let fail = || Err(fault.expect("a text that is no map has a fault as one"));
        let Some(Contents { full, sparse, traits, .. }) = self.table else { return fail() };
        // A ragged map is a table too, of one column, but its fault says more.
        let is_parted = has_format || traits.is_parted() || alphabet.names_cells;
        let is_settled = traits.has_words == alphabet.may_be_one_name
            || has_format && !alphabet.names_cells && alphabet.may_be_one_name;
        if let Some(place) =
            traits.part_of_name.filter(|_| !is_settled && is_parted && (full.is_ok() || sparse.is_some()))
        {
            return Err((place, Error::Ambiguous(NAME_OR_LIST)));
        }
        let objection = full.as_ref().ok().and_then(|grid| traits.objection(grid, alphabet, has_header));
        let grid = match (full, sparse, objection) {
            (Ok(grid), _, None) => grid,
            (_, Some(grid), _) if traits.is_plainly_sparse() => grid,
            (Ok(grid), ..) | (_, Some(grid), _) if is_known && is_parted => grid,
            (.., Some((place, cause))) if map.is_some() || is_parted => return refusal(place, cause, true),
            (Err((place, _)), Some(_), _) => return refusal(place, "a cell is empty", true),
            (Err((place, error)), ..) if map.is_some() => return refusal(place, cause_of(error), false),
            (Err(fault), ..) if !is_known && traits.has_brackets => return Err(fault),
            (Err(fault @ (_, Error::Ambiguous(_))), ..) if !is_known => return Err(fault),
            _ => return fail(),
        };
        Ok((grid, traits.has_words))
    }

    /// The squares of the spelling `first`, unless a line of spaces may be a row too.
    fn take_rows(&mut self, first: usize) -> Result<Grid, Fault> {
        let spaced = self.rows.iter().position(|one| one.spelling == Spelling::Spaced && one.fault.is_none());
        let blank_row = spaced.and_then(|spaced| Some((spaced, self.rows[spaced].row_of_spaces?)));
        match blank_row.filter(|_| self.rows[first].spelling == Spelling::Tight) {
            Some((_, place)) if !self.has_format => Err((place, Error::Ambiguous(BLANK_ROW))),
            blank_row => Ok(self.rows.swap_remove(blank_row.map_or(first, |(spaced, _)| spaced)).grid),
        }
    }

    /// The reading that came farthest is the likeliest to have been meant.
    fn farthest_fault(&self) -> Option<Fault> {
        let usual = self.rows.iter().rev().filter(|reading| reading.spelling != Spelling::Trimmed);
        let in_rows = usual.filter_map(|reading| reading.fault).max_by_key(|&(place, _)| place);
        // One gap does not make a table, if the first row has squares side by side as well.
        let in_table = self.table.as_ref().and_then(|Contents { full, traits, .. }| {
            let &(place, error) = full.as_ref().err()?;
            let is_later = traits.start.is_some_and(|start| place.line > start.line);
            let is_likely = traits.is_parted() && (is_later || !matches!(error, Error::Expected(_)));
            (is_likely || self.has_format).then_some((place, error))
        });
        in_rows.into_iter().chain(in_table).max_by_key(|(place, _)| place.line)
    }
}

fn cause_of(fault: Error) -> &'static str {
    match fault {
        Error::RaggedRow { .. } => "its rows differ in their count of cells",
        Error::Ambiguous(_) | Error::EmptyMap => "a cell is empty",
        _ => "it has too long a cell, a bracket with no partner, or text outside the rows' brackets",
    }
}
