//! What each character of a map stands for.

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
    /// The characters that were asked for by name, and so part nothing.
    named: String,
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
        Ok(Alphabet { classes, marks, named, about })
    }

    pub fn is_named(&self, byte: u8) -> bool {
        self.named.contains(char::from(byte))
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
