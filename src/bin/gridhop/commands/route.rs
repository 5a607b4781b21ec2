//! `gridhop route`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use gridhop::route::{Board, Distances, Engine, MapError, Piece, Search};
use gridhop::{Error, Square, Tier};

use crate::failure::{Failure, say};
use crate::picture::Scene;
use crate::stats::{Instruments, Sheet};
use crate::{names, streams};

pub const HELP: &str = "\
A map has a row a line: `.` is a free square and `#` a wall. Squares count from 0. A piece jumps
over walls, but never lands on one. A board has at most 2^30 squares.

Without --to, every square's distance is printed: `#` for a wall, and -1 where unreachable.

In the picture, blue is near and yellow is far; walls are black and unreachable squares grey. A
white ring is a start, an orange diamond the target, and a white line the path.

Examples:
  gridhop route --size 8x8 --from 0,0 --to 7,7 --path
  gridhop route map.txt --from 0,0 --from 9,9 --piece king --wrap --png map.png";

const PIECES: [(&str, Piece); 6] = [
    ("knight", Piece::KNIGHT),
    ("camel", Piece::CAMEL),
    ("zebra", Piece::ZEBRA),
    ("giraffe", Piece::GIRAFFE),
    ("king", Piece::KING),
    ("step", Piece::STEP),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The map, or - for standard input
    #[arg(required_unless_present = "size", conflicts_with = "size")]
    map: Option<PathBuf>,
    /// An open board, in place of a map
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    size: Option<(u64, u64)>,
    /// A start; if there are several, the nearest counts
    #[arg(long, value_name = "R,C", required = true, value_parser = square, allow_hyphen_values = true)]
    from: Vec<Square>,
    /// Print the fewest moves to this square, or -1
    #[arg(long, value_name = "R,C", value_parser = square, allow_hyphen_values = true)]
    to: Option<Square>,
    /// Also print one shortest path, a square a line
    #[arg(long, requires = "to")]
    path: bool,
    /// The leap, in all its mirrorings, or: knight, camel, zebra, giraffe, king, step
    #[arg(long, value_name = "A,B", default_value = "knight", value_parser = piece, allow_hyphen_values = true)]
    piece: Piece,
    /// Join both pairs of edges
    #[arg(long)]
    wrap: bool,
    /// Draw the distances as a heat map
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// How to search
    #[arg(long, default_value = "bitboard", value_parser = names::one_of([Engine::Bitboard, Engine::Queue], Engine::name))]
    engine: Engine,
    #[command(flatten)]
    instruments: Instruments,
}

fn pair<T: std::str::FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

fn size(text: &str) -> Result<(u64, u64), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected two whole numbers, such as 8x8")
}

fn square(text: &str) -> Result<Square, &'static str> {
    pair(text, &[',']).ok_or("expected a row and a column from 0 to 4294967295, such as 3,4")
}

fn piece(text: &str) -> Result<Piece, String> {
    if let Some(&(_, piece)) = PIECES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Ok(piece);
    }
    let names = || PIECES.map(|(name, _)| name).join(", ");
    let (a, b) =
        pair(text, &[',']).ok_or_else(|| format!("expected a leap such as 1,2, or one of: {}", names()))?;
    Piece::leaper(a, b).map_err(|error| error.to_string())
}

/// What the arguments ask for.
#[derive(Default)]
struct Found {
    distance: Option<u32>,
    path: Vec<Square>,
    distances: Option<Distances>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let started = Instant::now();
    let tier = arguments.instruments.tier()?;
    let (mut phases, mut phase_began) = (Vec::new(), started);
    let mut end_phase = |name, bytes| {
        phases.push((name, std::mem::replace(&mut phase_began, Instant::now()).elapsed(), bytes))
    };

    let (mut board, bytes) = match (&arguments.map, arguments.size.unwrap_or_default()) {
        (Some(map), _) => read_map(map, tier, arguments.png.as_deref())?,
        (None, (rows, columns)) => {
            let side = |side: u64| side.try_into().unwrap_or(u32::MAX);
            (Board::open(side(rows), side(columns)).map_err(Failure::new)?, 0)
        }
    };
    board.set_wrap(arguments.wrap);
    end_phase("read", bytes);

    let mut search = Search::with_tier(arguments.engine, tier).map_err(Failure::new)?;
    let found = find(&mut search, &board, arguments).map_err(Failure::new)?;
    end_phase("solve", bytes);

    // A picture that fails must not cost the answer, nor a closed pipe the picture.
    let mut written = 0;
    let printed = streams::print_buffered(|output| {
        let mut output = Counted { inner: output, bytes: &mut written };
        match (arguments.to, &found.distances) {
            (None, Some(distances)) => print_distances(&mut output, &board, distances),
            _ => print_route(&mut output, found.distance, if arguments.path { &found.path } else { &[] }),
        }
    });
    end_phase("write", written);
    if let (Some(picture), Some(distances)) = (&arguments.png, &found.distances) {
        let scene = Scene {
            board: &board,
            distances,
            starts: &arguments.from,
            target: arguments.to,
            path: &found.path,
        };
        let png = scene.png().map_err(Failure::new)?;
        streams::save(picture, &png)?;
        end_phase("draw", png.len() as u64);
    }

    if let Some(format) = arguments.instruments.stats {
        let (engine, search) = (arguments.engine.name(), Some(search.effort()));
        let sheet = Sheet { problem: "route", engine, threads: 1, bytes, cases: 1, phases, search };
        say(sheet.render(format, tier, started.elapsed()));
    }
    printed
}

fn read_map(path: &Path, tier: Tier, picture: Option<&Path>) -> Result<(Board, u64), Failure> {
    let (file, name) = streams::input(path)?;
    picture.map_or(Ok(()), |picture| streams::spare(&file, picture))?;
    let mut counted = file.take(u64::MAX);
    match Board::read_with_tier(&mut counted, tier) {
        Ok(board) => Ok((board, u64::MAX - counted.limit())),
        Err(MapError::Read(error)) => Err(streams::unreadable(&name, &error)),
        Err(error @ MapError::Input { .. }) => Err(Failure::located(format_args!("{name}:{error}"))),
        Err(error) => Err(Failure::new(error)),
    }
}

fn find(search: &mut Search, board: &Board, arguments: &Arguments) -> Result<Found, Error> {
    let &Arguments { piece, ref from, to, path, ref png, .. } = arguments;
    let mut found = Found::default();
    match to {
        Some(to) if path || png.is_some() => {
            found.path = search.path(board, piece, from, to)?.unwrap_or_default();
            found.distance = (found.path.len() as u32).checked_sub(1);
        }
        Some(to) => found.distance = search.distance(board, piece, from, to)?,
        None => {}
    }
    if to.is_none() || png.is_some() {
        found.distances = Some(search.distances(board, piece, from)?);
    }
    Ok(found)
}

fn print_route(output: &mut impl Write, distance: Option<u32>, path: &[Square]) -> io::Result<()> {
    writeln!(output, "{}", distance.map_or(-1, i64::from))?;
    path.iter().try_for_each(|(row, column)| writeln!(output, "{row},{column}"))
}

fn print_distances(output: &mut impl Write, board: &Board, distances: &Distances) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for row in 0..board.rows() {
        for column in 0..board.columns() {
            let text = match distances.get((row, column)) {
                Some(distance) => digits.format(distance),
                None if board.is_free((row, column)) => "-1",
                None => "#",
            };
            output.write_all(text.as_bytes())?;
            output.write_all(if column + 1 == board.columns() { b"\n" } else { b" " })?;
        }
    }
    Ok(())
}

/// Counts what is written, for `--stats`.
struct Counted<'a, W> {
    inner: W,
    bytes: &'a mut u64,
}

impl<W: Write> Write for Counted<'_, W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| *self.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
