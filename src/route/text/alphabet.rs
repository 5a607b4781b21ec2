//! What each character of a map stands for.

use super::cell::number;
use crate::error::Error;
use crate::input::{Unit, first_unit};

const PRINTABLE: std::ops::RangeInclusive<u8> = b' '..=b'~';
const ONLY_PRINTABLE: &str = "squares, walls and marks are printable ASCII characters";
const MOVING_AI: &str = "a Moving AI map is made of .GS for free squares and @OTW for walls";

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Foreign,
    Free,
    Wall,
    /// A free square with the mark of this number.
    Mark(u8),
}

pub struct Alphabet {
    pub classes: [Class; 256],
    pub marks: Vec<char>,
    /// The walls of a table whose cells are single characters.
    pub wall_characters: Vec<u8>,
    /// Whether the walls are such as `10` or `rock`: one name sooner than a list of characters.
    pub may_be_one_name: bool,
    /// Whether some wall is named as only a cell is, such as `-1`, `True` or the `10` of `1,10`.
    pub names_cells: bool,
    /// The characters that were asked for by name, and so part nothing.
    named: String,
    /// The user's list.
    walls: Option<String>,
    /// How to describe it, unless it is `.` and `#`.
    about: Option<&'static str>,
}

impl Alphabet {
    pub fn new(walls: Option<&str>, marks: &str, is_moving_ai: bool) -> Result<Alphabet, Error> {
        let named = [walls.unwrap_or(""), marks].concat();
        if let Some(character) =
            named.chars().find(|&one| !u8::try_from(one).is_ok_and(|byte| PRINTABLE.contains(&byte)))
        {
            return Err(Error::NotInAlphabet { character, alphabet: ONLY_PRINTABLE });
        }
        let own_walls = walls.map(str::to_owned);
        let (free, walls, about) = match walls {
            Some(walls) => (PRINTABLE.collect(), walls, Some(ONLY_PRINTABLE)),
            None if is_moving_ai => (b".GS".to_vec(), "@OTW", Some(MOVING_AI)),
            None => (b".".to_vec(), "#", None),
        };
        let mut marks = Vec::from_iter(marks.chars());
        marks.sort_unstable();
        marks.dedup();
        let mut classes = [Class::Foreign; 256];
        free.into_iter().for_each(|byte| classes[usize::from(byte)] = Class::Free);
        walls.bytes().for_each(|byte| classes[usize::from(byte)] = Class::Wall);
        marks.iter().zip(0..).for_each(|(&mark, number)| classes[mark as usize] = Class::Mark(number));
        // Nobody lists a character twice, so such a number names a cell. So does each one of `1,10`.
        let is_list = lists_words(walls);
        let is_whole = |word: &str| {
            let has_repeat = word.bytes().enumerate().any(|(at, byte)| word.as_bytes()[..at].contains(&byte));
            let has_more = word.starts_with('-') || word.trim_end_matches('.').contains('.');
            number(word.as_bytes()).is_some() && (is_list || has_repeat || has_more)
        };
        let words = walls.split(|one| is_list && one == ',').map(str::trim);
        let wall_characters = words.clone().filter(|word| !is_whole(word)).flat_map(str::bytes).collect();
        let names_cells =
            words.clone().any(|word| word.len() > 1 && (is_list || is_whole(word) || is_word(word)));
        let may_be_one_name = names_cells || walls.len() > 1 && number(walls.as_bytes()).is_some();
        Ok(Alphabet {
            classes,
            marks,
            wall_characters,
            may_be_one_name,
            names_cells,
            named,
            walls: own_walls,
            about,
        })
    }

    pub fn is_named(&self, byte: u8) -> bool {
        self.named.contains(char::from(byte))
    }

    pub fn has_own_walls(&self) -> bool {
        self.walls.is_some()
    }

    /// The walls of a table whose cells are words.
    pub fn wall_words(&self) -> impl Iterator<Item = &[u8]> {
        self.walls
            .iter()
            .flat_map(|walls| walls.split(','))
            .map(|word| word.trim().as_bytes())
            .filter(|word| !word.is_empty())
    }

    /// Whether this space, tab, comma or semicolon parts the cells of a table.
    pub fn separates(&self, byte: u8) -> bool {
        !self.is_named(byte) || b", ".contains(&byte) && self.walls.as_deref().is_some_and(lists_words)
    }

    /// The error for the character that `text` starts with.
    pub fn unexpected(&self, text: &[u8]) -> Error {
        match (first_unit(text), self.about) {
            (Some(Unit::Char(character)), Some(alphabet)) if character != '\x1f' => {
                Error::NotInAlphabet { character, alphabet }
            }
            (Some(Unit::Char(character)), _) => Error::NotASquare(character),
            _ => Error::NotText(text[0]),
        }
    }
}

/// Such as `hit` or `TRUE`, but not `OTW`.
fn is_word(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && (name.len() > 3 || name.len() == 3 && name != name.to_uppercase())
}

/// Whether the walls are written as `1,2` or `-1,X` is, so that the comma is none of them in a table.
fn lists_words(walls: &str) -> bool {
    walls.contains(',') && walls.split(',').all(|word| word.contains(|one: char| one.is_ascii_alphanumeric()))
}
