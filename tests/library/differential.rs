//! Gives the same bytes to the reference parser and to every tier and room engine, and demands the same answers,
//! warnings and error. The fuzzer uses this file too.

use std::io::{self, Read};

use gridhop::internals::solve_to_end;
use gridhop::internals::tested_tiers;
use gridhop::knight::Engine;
use gridhop::route::{Board, Format, MapReader};
use gridhop::workload::Case;
use gridhop::{Cause, Options, Problem, Square, Tier, reference, room};

/// The reference takes too long on boards larger than this; there, tiers must agree with each other.
const LARGEST_SEARCHED_SIDE: u32 = 40;

/// A reader that gives its bytes in pieces of the given sizes, over and over.
pub struct Pieces<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl<'a> Pieces<'a> {
    pub fn new(bytes: &'a [u8], sizes: &'a [usize]) -> Self {
        Pieces { bytes, sizes: sizes.iter().cycle() }
    }
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..size])
    }
}

pub fn compare(problem: Problem, engine: Engine, bytes: &[u8], sizes: &[usize], threads: usize) {
    let unlimited = problem == Problem::Knight && engine == Engine::Formula;
    let expected = reference::read(problem, if unlimited { u32::MAX } else { 10_000 }, bytes);
    let too_large = |case: &Case| matches!(*case, Case::Knight { side, .. } if side > LARGEST_SEARCHED_SIDE);
    let mut expected_output =
        (!expected.cases.iter().any(too_large)).then(|| reference::answers(&expected.cases));

    let rooms = [room::Engine::Index, room::Engine::Neighbours];
    let rooms = &rooms[..if problem == Problem::Room { 2 } else { 1 }];
    for (tier, room_engine) in tested_tiers().flat_map(|tier| rooms.iter().map(move |&one| (tier, one))) {
        let context = || {
            format!(
                "{tier}, {engine:?}, {room_engine:?}, pieces {sizes:?}: {}",
                bytes[..bytes.len().min(400)].escape_ascii()
            )
        };
        let options = Options::new().engine(engine).room_engine(room_engine).tier(tier);
        let options = options.threads(threads.try_into().unwrap());
        for is_borrowed in [false, true] {
            let mut output = Vec::new();
            let outcome = match is_borrowed {
                true => gridhop::solve_bytes(problem, bytes, &mut output, &options),
                false => solve_to_end(problem, Pieces::new(bytes, sizes), &mut output, &options, threads),
            };
            let (report, fault) = match outcome {
                Ok(report) => (report, None),
                Err(error) => match error.cause {
                    Cause::Input { location, case, error: fault } => {
                        (*error.report, Some((location, case, fault)))
                    }
                    cause => panic!("{cause}: {}", context()),
                },
            };
            assert_eq!(fault, expected.fault, "{}", context());
            assert_eq!(report.warnings, expected.warnings, "{}", context());
            assert_eq!(report.cases as usize, expected.cases.len(), "{}", context());
            let output = String::from_utf8(output).unwrap();
            assert_eq!(&output, expected_output.get_or_insert_with(|| output.clone()), "{}", context());
        }
    }
}

/// The public reader takes each token as `str::parse` does, or as the text that it is.
#[allow(dead_code)] // Only the fuzzer calls it: the library has tests of its own for the reader.
pub fn compare_reader(bytes: &[u8], choices: u8, sizes: &[usize]) {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return;
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    for tier in tested_tiers() {
        let mut reader = gridhop::internals::reader(tier, Pieces::new(bytes, sizes)).unwrap();
        let tokens = text.split(|byte| b" \t\r\n".contains(byte)).filter(|token| !token.is_empty());
        for (token, turn) in tokens.zip((0..4).cycle()) {
            let word = str::from_utf8(token).unwrap_or("");
            match choices >> (2 * turn) & 3 {
                0 => assert_eq!(reader.try_read::<i64>().ok(), word.parse().ok()),
                1 => assert_eq!(reader.try_read::<u64>().ok(), word.parse().ok()),
                2 => assert_eq!(reader.try_read::<i16>().ok(), word.parse().ok()),
                _ => assert_eq!(reader.token(), token),
            }
        }
        assert!(reader.at_end());
    }
}

/// The choices of walls and of marks that maps are tried with.
pub const ALPHABETS: [(Option<&str>, &str); 8] = [
    (None, ""),
    (None, "AB"),
    (Some("1"), ""),
    (Some("#"), "A"),
    (Some("0#,"), ""),
    (Some(" @"), ""),
    (Some(""), "1"),
    (None, "#"),
];

/// Tells whether `bytes` are a map.
pub fn compare_map(bytes: &[u8], (walls, marks): (Option<&str>, &str), sizes: &[usize]) -> bool {
    let expected = reference::map(bytes, walls, marks);
    let context = || format!("{walls:?}, {marks:?}, pieces {sizes:?}: {}", bytes.escape_ascii());
    // The reference knows only cells of one character. With others, every reading must agree with the first.
    if reference::may_have_wide_cells(bytes, walls) {
        let reader = MapReader::new().marks(marks).walls(walls.unwrap_or(""));
        let read = |tier, sizes| {
            reader
                .clone()
                .tier(tier)
                .read(Pieces::new(bytes, sizes))
                .map(|map| map.board)
                .map_err(|error| error.to_string())
        };
        let first = read(Tier::Portable, &[usize::MAX]);
        assert!(tested_tiers().all(|tier| read(tier, sizes) == first), "{}", context());
        return first.is_ok();
    }
    let mut errors = Vec::new();
    for tier in tested_tiers() {
        let reader =
            walls.iter().fold(MapReader::new().marks(marks).tier(tier), |reader, walls| reader.walls(walls));
        let mut found = reader.read(Pieces::new(bytes, sizes));
        // The reference does not doubt its board. Where we do, one of the formats must give that board.
        if let (Err(error), Some((rows, _))) = (&found, &expected)
            && error.to_string().contains("--format")
        {
            let settled =
                [Format::Table, Format::Map].map(|format| reader.clone().format(format).read(bytes));
            let fits = |map: &gridhop::route::Map| map.board.columns() as usize == rows[0].len();
            found = settled.into_iter().flatten().find(fits).map_or(found, Ok);
        }
        match (found, &expected) {
            (Ok(map), Some((rows, walls))) => {
                let at = |(row, column): Square| rows[row as usize][column as usize];
                let height = rows.len() as u32;
                let width = rows[0].len() as u32;
                assert!(
                    Board::from_fn(height, width, |square| walls.contains(at(square)))
                        == Ok(map.board.clone()),
                    "{}",
                    context()
                );
                for mark in marks.chars() {
                    let squares = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
                    assert_eq!(
                        map.marked(mark),
                        Vec::from_iter(squares.filter(|&square| at(square) == mark)),
                        "{}",
                        context()
                    );
                }
            }
            (Err(error), None) => {
                errors.extend([error.to_string(), reader.read(bytes).unwrap_err().to_string()])
            }
            (found, _) => panic!("{found:?}, not {expected:?}: {}", context()),
        }
    }
    assert!(errors.iter().all(|error| *error == errors[0]), "{errors:?}: {}", context());
    expected.is_some()
}
