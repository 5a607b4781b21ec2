//! What stands above a map's rows: the four lines of Moving AI, or a judge's line of sizes.

use super::error::MapError;
use crate::error::Error;

/// A header lies within this many bytes of the start.
pub const MAX_BYTES: usize = 4096;
const MOVING_AI_LINES: &str = "the lines `height H`, `width W` and `map` after `type`";
const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];
/// No square board is larger, so a single number past this is a row of digits.
const LARGEST_SIDE: u32 = 1 << 15;

#[derive(Default)]
pub struct Header {
    /// What to skip.
    pub bytes: usize,
    pub lines: u64,
    pub is_moving_ai: bool,
    /// The rows and columns that it gives, and on which line.
    claim: Option<((u32, u32), u64)>,
    /// The line of sizes has the form of the row below it, on a map with digits, and so is read as a row.
    is_row: bool,
}

/// A line that is not blank, with its number and the offset of its end.
struct TextLine<'a> {
    text: &'a str,
    number: u64,
    end: usize,
}

impl Header {
    pub fn read(opening: &[u8], walls: &str) -> Result<Header, MapError> {
        let mut lines = filled_lines(valid(opening));
        let Some(first) = lines.next() else { return Ok(Header::default()) };
        if matches!(Vec::from_iter(words(first.text))[..], [word, _] if word.eq_ignore_ascii_case("type")) {
            return moving_ai(first, lines);
        }
        let second = lines.next();
        // As in `1,,1`, which is a spreadsheet's row of walls and empty cells.
        let has_empty_cell = |line: &TextLine| line.text.split([',', ';']).any(|cell| cell.trim().is_empty());
        if words(first.text).all(|word| walls.split(',').any(|wall| wall == word))
            && [&first].into_iter().chain(&second).any(has_empty_cell)
        {
            return Ok(Header::default());
        }
        let numbers = first
            .text
            .split(|one| SEPARATORS.contains(&one) || "xX".contains(one))
            .filter(|word| !word.is_empty());
        let size =
            |word: &str| word.parse().ok().filter(|_| word.starts_with(|one| matches!(one, '1'..='9')));
        let said = match numbers.map(size).collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[side]) if side <= LARGEST_SIDE && !first.text.contains(['x', 'X']) => (side, side),
            Some(&[rows, columns]) => (rows, columns),
            _ => return Ok(Header::default()),
        };
        let widths = |line: &TextLine| Vec::from_iter(words(line.text).map(str::len));
        let suits_digits = |next: &TextLine| {
            next.text.contains(|one: char| one.is_ascii_digit())
                || first.text.contains(|one| walls.contains(one))
        };
        // Two cells are a row too if no board of that size could have them, or if they are long numbers.
        let is_pair_of_cells = |next: &TextLine| {
            let may_fit = [said.0, said.1].iter().any(|&size| size == 2 || size as usize == next.text.len());
            let is_cell = |word: &str| match may_fit || walls.is_empty() {
                true => word.parse::<f64>().is_ok() && widths(next) != [1, 1],
                false => word.contains(|one: char| one.is_ascii_alphanumeric()),
            };
            widths(&first).len() == 2 && words(next.text).map(is_cell).eq([true; 2])
        };
        let is_like_first = |next: &TextLine| widths(next) == widths(&first) && suits_digits(next);
        let is_row = second.is_none_or(|next| is_like_first(&next) || is_pair_of_cells(&next));
        let claim = Some((said, first.number));
        let (bytes, lines) = if is_row { (0, 0) } else { (first.end, first.number - 1) };
        Ok(Header { bytes, lines, is_moving_ai: false, claim, is_row })
    }

    /// Compares the header with the shape that the rows turned out to have.
    /// Where the format `is_known`, a first line that could be a row is one.
    pub fn check(&self, found: (u32, u32), is_known: bool) -> Result<(), MapError> {
        let Some((said, line)) = self.claim else { return Ok(()) };
        let fits = |(rows, columns)| said == (rows, columns) || said == (columns, rows) && !self.is_moving_ai;
        let error = match self.is_row {
            true if !is_known && fits((found.0 - 1, found.1)) => Error::Ambiguous(
                "this line may give its size, or be its first row; write a size as ROWSxCOLUMNS above the rows",
            ),
            false if !fits(found) => Error::WrongShape { said, found },
            _ => return Ok(()),
        };
        Err(MapError::at(line, 1, error))
    }
}

fn moving_ai<'a>(first: TextLine, mut lines: impl Iterator<Item = TextLine<'a>>) -> Result<Header, MapError> {
    let mut height = None;
    let mut width = None;
    let mut number = first.number;
    loop {
        let line = lines.next();
        number = line.as_ref().map_or(number + 1, |line| line.number);
        let text = line.as_ref().map_or(String::new(), |line| line.text.to_ascii_lowercase());
        let fault = MapError::at(number, 1, Error::Expected(MOVING_AI_LINES));
        match (&Vec::from_iter(words(&text))[..], height.zip(width), line) {
            (["height", size], ..) if height.is_none() => height = Some(size.parse().or(Err(fault))?),
            (["width", size], ..) if width.is_none() => width = Some(size.parse().or(Err(fault))?),
            (["map"], Some(said), Some(line)) => {
                let (bytes, claim) = (line.end, Some((said, first.number + 1)));
                return Ok(Header { bytes, lines: number - 1, is_moving_ai: true, claim, is_row: false });
            }
            _ => return Err(fault),
        }
    }
}

pub fn valid(text: &[u8]) -> &str {
    text.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

fn filled_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let mut start = 0;
    let mut number = 1;
    let lines = text.split(['\n', '\r']).map(move |line| {
        let end = start + line.len();
        let own = number;
        number += u64::from(!text[end..].starts_with("\r\n"));
        start = end + 1;
        TextLine { text: line, number: own, end }
    });
    lines.filter(|line| words(line.text).next().is_some())
}
