//! Whether a text is plainly a map, in which each character is a square.
//!
//! Once the user names the walls, any other character is free, so markup, a margin or a separator would
//! make a board too. These rules accept only what none of those looks like. They need to know no more
//! than which characters occur in each part of the text.

use bitvec::order::Lsb0;
use bitvec::view::BitView;

use super::alphabet::{Alphabet, Class};
use super::contents::Contents;
use super::grid::Grid;

const DIGITS: &[u8] = b"0123456789";
/// The punctuation that people draw with, besides the full stop.
const SIGNS: &[u8] = b"#@*+-_~";

/// A set of ASCII characters, a bit each.
type Set = u128;

fn set_of(characters: impl IntoIterator<Item = u8>) -> Set {
    characters.into_iter().fold(0, |set, byte| set | 1 << byte)
}

pub fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.' || SIGNS.contains(&byte)
}

/// Where each character has been seen.
#[derive(Default)]
pub struct Sightings {
    /// In the first row, and in the others.
    by_row: [Set; 2],
    by_column: [Set; 2],
    second_column: Set,
    /// How the first row starts, and the first column.
    starts: [Vec<u8>; 2],
}

impl Sightings {
    /// Takes a `run` of the `kinds` of characters, which is to be added to `grid`.
    pub fn take(&mut self, run: &[u8], kinds: [Option<u8>; 2], grid: &Grid) {
        let set = |part: &[u8]| set_of(kinds.into_iter().flatten().filter(|kind| part.contains(kind)));
        let is_below = grid.columns.is_some();
        let (first, others) = run.split_at(usize::from(grid.in_row == 0));
        self.by_row[usize::from(is_below)] |= set(run);
        self.by_column[0] |= set(first);
        self.by_column[1] |= set(others);
        self.second_column |= set_of(others.first().copied().filter(|_| grid.in_row < 2));
        for (start, more) in self.starts.iter_mut().zip([if is_below { &[] } else { run }, first]) {
            start.extend(more.iter().take(DIGITS.len() - 1 - start.len()));
        }
    }

    /// Why the text is not plainly the map `grid`. The same text has been read as a table too.
    pub fn objection(
        &self,
        grid: &Grid,
        alphabet: &Alphabet,
        Contents { full, traits, .. }: &Contents,
        has_header: bool,
    ) -> Option<&'static str> {
        let seen = self.by_row[0] | self.by_row[1];
        let those = |holds: &dyn Fn(u8) -> bool| seen & set_of((0..128).filter(|&byte| holds(byte)));
        let free = those(&|byte| alphabet.classes[usize::from(byte)] == Class::Free);
        let digits = those(&|byte| byte.is_ascii_digit() && !alphabet.marks.contains(&byte.into()));
        let space = those(&|byte| byte == b' ' && alphabet.separates(byte));
        let signs = free & set_of(SIGNS.iter().copied());
        let foreign = those(&|byte| !is_plain(byte) && byte != b' ' && alphabet.separates(byte));

        let (rows, columns) = grid.shape();
        let may_have_label = !has_header && rows > 1 && columns > 1;
        let is_label = |[edge, rest]: [Set; 2], start: &[u8]| {
            let names = edge & free & !space;
            let counts = start.len() > 2 && DIGITS.windows(start.len()).any(|run| run == start);
            may_have_label && (names != 0 && names & rest == 0 || counts)
        };
        let (left, second) = (self.by_column[0], self.second_column);
        let is_numbered = left & !(digits & free) == 0 && signs | free & 1 << b'.' != 0;
        let is_parted =
            second.is_power_of_two() && second & (signs | space) != 0 && free & !second != 0 && left != space;
        let is_column_of_numbers = full.is_ok() && traits.non_number.is_none() && traits.has_words;
        let has_cells =
            alphabet.names_cells || traits.has_wall_word || is_column_of_numbers && seen != digits;
        let objections = [
            (foreign != 0, "it has a character besides letters, digits, .#@*+-_~, the walls and the marks"),
            (has_cells, "a wall's name or a number in it may be one cell"),
            (space != 0 && (digits != 0 || !has_adjacent_walls(grid)), "its spaces may part cells"),
            (is_parted, "its second column may be a separator"),
            (left == space || is_numbered, "its lines may start with a margin, or a number"),
            (is_label(self.by_row, &self.starts[0]), "its first line may be a title, or name the columns"),
            (is_label(self.by_column, &self.starts[1]), "its first column may name the rows"),
        ];
        objections.into_iter().find_map(|(arises, objection)| arises.then_some(objection))
    }
}

fn has_adjacent_walls(grid: &Grid) -> bool {
    let walls = grid.walls.view_bits::<Lsb0>();
    walls.iter_ones().any(|square| walls[square + 1] && (square + 1) % grid.shape().1 as usize != 0)
}
