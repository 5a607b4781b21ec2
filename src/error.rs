//! What can be wrong with a case, with the text that holds it, or with the machine.

use crate::Square;
use crate::kernel::format::Fault;
use crate::kernel::knight::trip::UNREACHABLE;
use crate::tier::Tier;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The message of each variant says what its fields are.
pub enum Error {
    /// A board or a room has a side of 0.
    #[error("a side must be at least 1")]
    ZeroSide,
    /// A side is past the limit of the problem or the engine.
    #[error("side {side} is past the limit of {limit}")]
    SideTooLarge { side: u32, limit: u32 },
    /// A row or a column is not below the side that it runs along.
    #[error("coordinate {coordinate} is off the board: the side is {side}, and squares count from 0")]
    OffBoard { coordinate: u32, side: u32 },
    /// A knight's coordinate equals the side, and the answer depends on what that means. `None` is no route.
    #[error(
        "a coordinate equals the side, {side}, and the two readings differ: the answer is {} if squares count from 1, and {} on a board one larger; count from 0, with a side above every coordinate",
        counted_from_one.map_or(-1, i64::from),
        on_larger_board.map_or(-1, i64::from)
    )]
    TwoReadings { side: u32, counted_from_one: Option<u32>, on_larger_board: Option<u32> },
    /// In a knight's input, some coordinate equals its side and none is 0, so the squares may count from 1.
    /// This case's answer depends on that. It is reported after the last case.
    #[error(
        "the squares may count from 1, since no coordinate is 0 and one equals its side; this case's answer is then {}, but {} if they count from 0; count from 0, with a side above every coordinate",
        counted_from_one.map_or(-1, i64::from),
        counted_from_zero.map_or(-1, i64::from)
    )]
    MayCountFromOne { counted_from_zero: Option<u32>, counted_from_one: Option<u32> },
    /// A skipped title held a number, and more numbers follow the last case.
    #[error(
        "numbers follow the last case, so the title's number may be the count: put the count on a line of its own, or remove these numbers"
    )]
    CountInTitle,
    /// A room value is not in `1..=rooms`.
    #[error("room value {value} is out of range: it must be from 1 to {rooms}")]
    RoomOutOfRange { value: u32, rooms: u32 },
    /// A room value is repeated; `value` is the smallest one that is missing.
    #[error("a room value is repeated: {value} is missing")]
    RoomMissing { value: u32 },
    /// A grid does not hold side × side values.
    #[error("the grid holds {found} values, but its side needs {expected}")]
    RoomCount { found: usize, expected: usize },
    /// The text holds a character that is neither a digit nor a separator.
    #[error("unexpected {0:?}: {reason}", reason = why(*.0, "a number is made of the digits 0 to 9 alone"))]
    UnexpectedCharacter(char),
    /// The text holds a byte that is not UTF-8.
    #[error("byte 0x{0:02X} is not text: use UTF-8, or UTF-16 with a byte order mark")]
    NotText(u8),
    /// The text holds a comma, whose meaning would be a guess.
    #[error("a comma could join digits (1,000) or part them (1,2): remove it, or use a space")]
    Comma,
    /// A number does not fit in 32 bits.
    #[error("the number is too large: the limit is {}", u32::MAX)]
    NumberTooLarge,
    /// The text holds no number.
    #[error("the input is empty: it must start with the number of cases")]
    Empty,
    /// The text ends before its last case does.
    #[error("the input is cut short: its count of cases is {promised}")]
    CutShort { promised: u32 },
    /// A board has more squares than a search takes.
    #[error("the board is too large: the limit is {limit} squares")]
    BoardTooLarge { limit: u64 },
    /// A square is not on its board.
    #[error("square {},{} is off the board: it is {rows}x{columns}, and squares count from 0", square.0, square.1)]
    SquareOffBoard { square: Square, rows: u32, columns: u32 },
    /// A start or a target is a wall.
    #[error("square {},{} is a wall: a route cannot start or end there", square.0, square.1)]
    OnWall { square: Square },
    /// A search was given no start.
    #[error("a route needs at least one start")]
    NoStart,
    /// A leap would not move the piece.
    #[error("a leap of 0,0 goes nowhere")]
    ZeroLeap,
    /// A row of a map is shorter or longer than the first.
    #[error("ragged row: the first row has {columns} squares, and so must this one")]
    RaggedRow { columns: u32 },
    /// A map holds a character that is neither `.` nor `#`.
    #[error("unexpected {0:?}: {reason}", reason = why(*.0, "a map is made of '.' for a free square and '#' for a wall"))]
    NotASquare(char),
    /// A map has no row.
    #[error("the map is empty")]
    EmptyMap,
    /// A map holds a character that its `alphabet` lacks.
    #[error("unexpected {character:?}: {}", why(*character, alphabet))]
    NotInAlphabet { character: char, alphabet: &'static str },
    /// The lines above a map's rows give another shape than the rows have.
    #[error("the header says {}x{}, but the rows are {}x{}", said.0, said.1, found.0, found.1)]
    WrongShape { said: (u32, u32), found: (u32, u32) },
    /// A map could be read in two ways. The text says which, and how to settle it.
    #[error("the map can be read in two ways: {0}")]
    Ambiguous(&'static str),
    /// With walls named, a text is neither plainly a map nor plainly a table. It `is_map` or `is_table`
    /// all the same if that [`Format`](crate::route::Format) would open it.
    #[error(
        "the text is not plainly a table, since {against_table}; nor a map, since {against_map}. If nothing is to be removed or mended, {}",
        match (is_map, is_table) {
            (true, true) => "--format table makes each cell a square, and --format map each character",
            (true, false) => "--format map makes each character a square",
            (false, _) => "--format table makes each cell a square",
        }
    )]
    NotPlain { against_map: &'static str, against_table: &'static str, is_map: bool, is_table: bool },
    /// A line of a header or of a list of queries lacks the form that the text gives.
    #[error("expected {0}")]
    Expected(&'static str),
    /// No square of a map has this mark.
    #[error("the mark {0:?} is not on the map")]
    MarkMissing(char),
    /// The system refused the memory that the work needs.
    #[error("not enough memory")]
    OutOfMemory,
    /// The tier needs instructions that this CPU, or this build, lacks.
    #[error("the {0} tier is not supported by this CPU")]
    UnsupportedTier(Tier),
}

/// What an unexpected character is a sign of, or else the `rule` that it breaks.
fn why(character: char, rule: &str) -> &str {
    match character {
        '\0' => "this may be UTF-16 without a byte order mark, or UTF-32: save it as UTF-8",
        _ => rule,
    }
}

impl Error {
    /// Not `From`, which would make the kernel's type part of the API.
    pub(crate) fn from_fault(fault: Fault) -> Error {
        match fault {
            Fault::ZeroSide => Error::ZeroSide,
            Fault::SideTooLarge { side, limit } => Error::SideTooLarge { side, limit },
            Fault::OffBoard { coordinate, side } => Error::OffBoard { coordinate, side },
            Fault::RoomOutOfRange { value, rooms } => Error::RoomOutOfRange { value, rooms },
            Fault::RoomMissing { value } => Error::RoomMissing { value },
            Fault::TwoReadings { side, counted_from_one, on_larger_board } => {
                let [counted_from_one, on_larger_board] =
                    [counted_from_one, on_larger_board].map(|moves| (moves != UNREACHABLE).then_some(moves));
                Error::TwoReadings { side, counted_from_one, on_larger_board }
            }
            Fault::OutOfMemory => Error::OutOfMemory,
        }
    }
}
