//! Checks on the board that a reading gave.
//!
//! Once the user names the walls, any other cell is free, so a wrong reading gives a board too. Such
//! a board has a look, though: a line of names along its edge, or separators for squares. A corner
//! of the board and the opening of the text are enough to see it.

use std::collections::HashSet;

use super::alphabet::{Alphabet, Class};
use super::cell::number;

/// So many rows and columns are kept for the checks.
pub const CORNER: usize = 256;

const HEADER_ROW: &str =
    "this line may name the columns, or be the first row; remove it, or keep it as a row with --format";
const HEADER_COLUMN: &str =
    "the first column may name the rows, or be squares; remove it, or keep it with --format";
const SEPARATOR: &str = "one mark stands between all the cells, and may be squares or a separator; \
                         part the cells by commas, or keep the mark as squares with --format";
const QUOTED_ROWS: &str = "the text in quotes may be rows of characters; write a row on each line without \
                           quotes, or keep it as it is with --format";
const DECIMAL_COMMAS: &str = "these commas may be decimal points, or part cells; part all cells in one way, \
                              or give --format table for decimal points";

/// A cell, or one character of a map.
pub struct Sample {
    pub text: Vec<u8>,
    pub class: Class,
    pub is_quoted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Characters,
    Lines,
    Brackets,
}

/// The top left of a map of characters.
pub fn corner_of_map(lines: &[&str], alphabet: &Alphabet) -> Vec<Vec<Sample>> {
    let sample =
        |byte: u8| Sample { text: vec![byte], class: alphabet.classes[usize::from(byte)], is_quoted: false };
    Vec::from_iter(lines.iter().take(CORNER).map(|line| line.bytes().take(CORNER).map(sample).collect()))
}

/// Why the board that starts with `corner`, and was read from `lines`, may not be the one meant.
pub fn doubt(
    corner: &[Vec<Sample>],
    layout: Layout,
    lines: &[&str],
    alphabet: &Alphabet,
) -> Option<&'static str> {
    let (top, below) = corner.split_first()?;
    let first_column = Vec::from_iter(corner.iter().filter_map(|row| row.first()));
    let right = Vec::from_iter(corner.iter().flat_map(|row| row.iter().skip(1)));
    let below = Vec::from_iter(below.iter().flatten());
    let doubts = [
        (layout == Layout::Lines && has_decimal_commas(lines), DECIMAL_COMMAS),
        (has_unknown_separator(corner, lines, alphabet), SEPARATOR),
        (has_quoted_rows(corner, layout, alphabet), QUOTED_ROWS),
        (is_header(&Vec::from_iter(top), &below, layout), HEADER_ROW),
        (is_header(&first_column, &right, layout), HEADER_COLUMN),
    ];
    doubts.into_iter().find_map(|(arises, doubt)| arises.then_some(doubt))
}

/// Whether the cells along one `edge` count upwards, or are unlike the `rest`.
fn is_header(edge: &[&Sample], rest: &[&Sample], layout: Layout) -> bool {
    fn values<'a>(cells: &[&'a Sample]) -> HashSet<&'a [u8]> {
        cells.iter().map(|cell| &cell.text[..]).filter(|text| text != b" ").collect()
    }
    let (names, others) = (values(edge), values(rest));
    if names.len() < 2 || rest.is_empty() || edge.iter().any(|cell| matches!(cell.class, Class::Mark(_))) {
        return false;
    }
    let counts_from =
        |first: u32| edge.iter().zip(first..).all(|(cell, at)| number(&cell.text) == Some(at.into()));
    if layout == Layout::Lines && (counts_from(0) || counts_from(1) && others.len() < rest.len()) {
        // Half of all tables start with `0,1`, so two cells need more evidence.
        let last = edge[edge.len() - 1];
        let has_stranger = last.class == Class::Free && !others.contains(&last.text[..]);
        return edge.len() > 2 || has_stranger && others.len() > 1 && rest.len() > 2;
    }
    let is_apart = names.is_disjoint(&others) && edge.iter().all(|cell| cell.class == Class::Free);
    is_apart
        && if names.iter().all(|name| number(name).is_some()) {
            layout != Layout::Brackets && names.len() > 2 && 2 * others.len() <= rest.len()
        } else {
            let are_names = names.iter().filter(|name| name.iter().any(u8::is_ascii_alphanumeric)).count();
            let has_other_kind =
                rest.iter().any(|cell| cell.class == Class::Wall || number(&cell.text).is_some());
            are_names > 1 + usize::from(layout == Layout::Characters)
                && (others.len() < rest.len() || has_other_kind)
        }
}

/// Whether some mark that the user has not named parts every line into as many cells, as in `0|1|0`.
fn has_unknown_separator(corner: &[Vec<Sample>], lines: &[&str], alphabet: &Alphabet) -> bool {
    let cells = || corner.iter().flatten();
    let parts_lines = |mark: u8| {
        // Markdown has bars at both ends of a row, and a rule below the first.
        let is_rule =
            |line: &str| mark == b'|' && line.contains('-') && line.chars().all(|one| "|-:+ ".contains(one));
        let is_cell = |cell: &str| {
            cell.len() == 1
                || mark == b'|' && !cell.starts_with(['.', '#'])
                || number(cell.as_bytes()).is_some()
        };
        let count_cells = |line: &&str| {
            let inside = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
            let parts =
                inside.filter(|_| mark == b'|').unwrap_or(line).split(char::from(mark)).map(str::trim);
            parts.clone().all(is_cell).then(|| parts.count())
        };
        let counts = HashSet::<_>::from_iter(lines.iter().filter(|line| !is_rule(line)).map(count_cells));
        matches!(Vec::from_iter(counts)[..], [Some(2..)])
    };
    // In `#-#` above `#-#`, the mark is the only free square.
    let is_spare =
        |mark: u8| mark == b'|' || cells().any(|cell| cell.class == Class::Free && cell.text != [mark]);
    (b'!'..=b'~').filter(|&mark| mark.is_ascii_punctuation() && mark != b'.' && !alphabet.is_named(mark)).any(
        |mark| {
            cells().any(|cell| cell.text == [mark] && !cell.is_quoted) && is_spare(mark) && parts_lines(mark)
        },
    )
}

/// As in `[".#.", "..."]`, or the same with a string on each line.
fn has_quoted_rows(corner: &[Vec<Sample>], layout: Layout, alphabet: &Alphabet) -> bool {
    if layout == Layout::Characters {
        let is_quote =
            |cell: &&Sample| matches!(cell.text[..], [quote @ (b'"' | b'\'')] if !alphabet.is_named(quote));
        return corner
            .iter()
            .all(|row| row.first().filter(is_quote).is_some() && row.iter().filter(is_quote).count() == 2);
    }
    let width = corner[0][0].text.len();
    let is_list = corner.len() == 1 || corner[0].len() == 1;
    let is_row = |cell: &Sample| cell.is_quoted && cell.text.len() == width && cell.class == Class::Free;
    is_list && width > 1 && !alphabet.wall_characters.is_empty() && corner.iter().flatten().all(is_row)
}

/// Whether the lines are numbers such as `0,0;1,5`, as spreadsheets write them in much of the world.
pub fn has_decimal_commas(lines: &[&str]) -> bool {
    let is_number = |cell: &&str| !cell.ends_with(',') && number(cell.replace(',', ".").as_bytes()).is_some();
    let is_row = |line: &&str| {
        let cells = Vec::from_iter(line.split([';', '\t', ' ']).filter(|cell| !cell.is_empty()));
        cells.len() > 1 && cells.iter().all(is_number)
    };
    lines.iter().any(|line| line.contains(',') && is_row(line))
}
