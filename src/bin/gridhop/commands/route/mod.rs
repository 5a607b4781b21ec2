//! `gridhop route`.

mod arguments;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use arguments::End;
pub use arguments::{Arguments, HELP};
use gridhop::route::{Board, Distances, Map, MapError, MapReader, Piece, Queries, Search};
use gridhop::{Error, Square, Tier};

use crate::failure::{Failure, say};
use crate::picture::Scene;
use crate::stats::Sheet;
use crate::streams;

/// One run, with its figures so far.
struct Router<'a> {
    arguments: &'a Arguments,
    piece: Piece,
    search: Search,
    phases: Vec<(&'static str, Duration, u64)>,
    phase_began: Instant,
    bytes: u64,
    cases: u32,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let started = Instant::now();
    let tier = arguments.instruments.tier()?;
    if arguments.png.as_deref().is_some_and(is_stream) && io::stdout().is_terminal() {
        return Err(Failure::usage(
            "--png - would write a picture to the terminal: redirect it, or name a file",
        ));
    }
    let search = Search::with_tier(arguments.engine, tier).map_err(Failure::new)?;
    let piece = arguments.piece.unwrap_or(Piece::KNIGHT);
    let mut router =
        Router { arguments, piece, search, phases: Vec::new(), phase_began: started, bytes: 0, cases: 0 };
    let queries = arguments.queries.as_deref().map(streams::input).transpose()?;
    let (mut board, from, to) = router.read(tier)?;
    board.set_wrap(arguments.wrap);
    router.end_phase("read", router.bytes);

    let outcome = match queries {
        Some((file, name)) => router.answer_each(&board, file, &name),
        None => router.answer(&board, &from, &to),
    };
    if let Some(style) = arguments.instruments.stats {
        let engine = arguments.engine.name();
        let search = Some(router.search.effort());
        let Router { phases, bytes, cases, .. } = router;
        say(Sheet { problem: "route", engine, threads: 1, bytes, cases, phases, search }.render(
            style,
            tier,
            started.elapsed(),
        ));
    }
    outcome
}

fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What the arguments ask for.
#[derive(Default)]
struct Found {
    target: Option<Square>,
    distance: Option<u32>,
    path: Vec<Square>,
    distances: Option<Distances>,
}

impl Router<'_> {
    fn end_phase(&mut self, name: &'static str, bytes: u64) {
        self.phases.push((name, std::mem::replace(&mut self.phase_began, Instant::now()).elapsed(), bytes));
    }

    /// The board, its starts and its targets.
    fn read(&mut self, tier: Tier) -> Result<(Board, Vec<Square>, Vec<Square>), Failure> {
        let Arguments { size, from, to, .. } = self.arguments;
        let mark = |end: &End| if let End::Mark(mark) = *end { Some(mark) } else { None };
        let marks = String::from_iter(from.iter().chain(to).filter_map(mark));
        let map = if size.is_none() { Some(self.read_map(&marks, tier)?) } else { None };
        let squares = |ends: &[End]| {
            let mut squares = Vec::new();
            for end in ends {
                match (*end, &map) {
                    (End::At(square), _) => squares.push(square),
                    (End::Mark(mark), Some(map)) => squares.extend(map.marked(mark)),
                    (End::Mark(mark), None) => {
                        return Err(Failure::usage(format_args!(
                            "--size has no mark {mark:?}: expected a row and a column, such as 3,4"
                        )));
                    }
                }
            }
            Ok(squares)
        };
        let from = squares(from)?;
        let to = squares(to.as_slice())?;
        let side = |side: u64| side.try_into().unwrap_or(u32::MAX);
        let (rows, columns) = size.unwrap_or_default();
        let board = map.map_or_else(|| Board::open(side(rows), side(columns)), |map| Ok(map.board));
        Ok((board.map_err(Failure::new)?, from, to))
    }

    fn read_map(&mut self, marks: &str, tier: Tier) -> Result<Map, Failure> {
        let Arguments { map, walls, png, queries, piece, .. } = self.arguments;
        let path = map.as_deref().unwrap_or(Path::new("-"));
        if is_stream(path) && queries.as_deref().is_some_and(is_stream) {
            return Err(Failure::usage(
                "the map and the queries cannot both be standard input: name a file for one",
            ));
        }
        let (file, name) = streams::input(path)?;
        png.as_deref().map_or(Ok(()), |picture| streams::spare(&file, picture))?;
        let reader = MapReader::new().marks(marks).tier(tier);
        let mut counted = file.take(u64::MAX);
        let map = walls.iter().fold(reader, |reader, walls| reader.walls(walls)).read(&mut counted);
        let map = map.map_err(|error| unusable(&name, error))?;
        self.bytes = u64::MAX - counted.limit();
        if map.is_moving_ai && piece.is_none() {
            say(format_args!(
                "{name}: warning: the default piece is a knight, who jumps walls; --piece step walks round them"
            ));
        }
        Ok(map)
    }

    fn answer(&mut self, board: &Board, from: &[Square], to: &[Square]) -> Result<(), Failure> {
        let Found { target, distance, path, distances } = self.find(board, from, to).map_err(Failure::new)?;
        self.cases = 1;
        self.end_phase("solve", self.bytes);

        // A picture that fails must not cost the answer, nor a closed pipe the picture.
        let picture = self.arguments.png.as_deref();
        let mut written = 0;
        let shown_path = if self.arguments.path { &path[..] } else { &[] };
        let printed = match &distances {
            _ if picture.is_some_and(is_stream) && to.is_empty() => Ok(()),
            _ if picture.is_some_and(is_stream) => {
                print_route(&mut BufWriter::new(io::stderr()), distance, shown_path).map_err(Failure::output)
            }
            Some(distances) if to.is_empty() => {
                print(&mut written, |output| print_distances(output, board, distances))
            }
            _ => print(&mut written, |output| print_route(output, distance, shown_path)),
        };
        self.end_phase("write", written);
        if let Some((picture, distances)) = picture.zip(distances.as_ref()) {
            let png =
                Scene { board, distances, starts: from, target, path: &path }.png().map_err(Failure::new)?;
            streams::save(picture, &png)?;
            self.end_phase("draw", png.len() as u64);
        }
        printed
    }

    fn find(&mut self, board: &Board, from: &[Square], to: &[Square]) -> Result<Found, Error> {
        let search = &mut self.search;
        let piece = self.piece;
        let mut found = Found { target: to.first().copied(), ..Found::default() };
        if to.is_empty() || self.arguments.png.is_some() {
            // Only a search for it would say what is wrong with a target.
            if let Some(&closed) = to.iter().find(|&&target| !board.is_free(target)) {
                search.distance(board, piece, from, closed)?;
            }
            let distances = search.distances(board, piece, from)?;
            if let Some((distance, target)) =
                to.iter().filter_map(|&target| distances.get(target).zip(Some(target))).min()
            {
                let path = distances.path_to(target)?.unwrap_or_default();
                found = Found { target: Some(target), distance: Some(distance), path, distances: None };
            }
            found.distances = Some(distances);
            return Ok(found);
        }
        if to.len() > 1 || !self.arguments.path {
            (found.target, found.distance) = search.nearest(board, piece, from, to)?.unzip();
        }
        if let (true, Some(target)) = (self.arguments.path, found.target) {
            found.path = search.path(board, piece, from, target)?.unwrap_or_default();
            found.distance = (found.path.len() as u32).checked_sub(1);
        }
        Ok(found)
    }

    fn answer_each(&mut self, board: &Board, file: File, name: &str) -> Result<(), Failure> {
        let is_typed = !file.metadata().is_ok_and(|about| about.is_file());
        let mut written = 0;
        let mut fault = Ok(());
        let mut has_warned = false;
        let printed = print(&mut written, |output| {
            for query in Queries::new(file) {
                let distance = query.map_err(|error| unusable(name, error)).and_then(|query| {
                    let shape = (board.rows(), board.columns());
                    if let Some((rows, columns)) =
                        query.shape.filter(|&own| own != shape && !std::mem::replace(&mut has_warned, true))
                    {
                        say(format_args!(
                            "{name}:{}:1: warning: this query is for a map of {rows}x{columns}, not {}x{}",
                            query.line, shape.0, shape.1
                        ));
                    }
                    let distance = self.search.distance(board, self.piece, &[query.from], query.to);
                    distance
                        .map_err(|error| Failure::located(format_args!("{name}:{}:1: {error}", query.line)))
                });
                let Ok(distance) = distance.map_err(|failure| fault = Err(failure)) else { break };
                print_route(output, distance, &[])?;
                self.cases = self.cases.saturating_add(1);
                if is_typed {
                    output.flush()?;
                }
            }
            Ok(())
        });
        // Answers are written as they are found.
        self.end_phase("solve", self.bytes);
        self.end_phase("write", written);
        printed.and(fault)
    }
}

fn unusable(name: &str, error: MapError) -> Failure {
    let remedy = match error {
        MapError::Input {
            error: Error::NotASquare(character) | Error::NotInAlphabet { character, .. },
            ..
        } if matches!(character, ' '..='~') => {
            "; to read other characters, list the walls with --walls CHARS"
        }
        _ => "",
    };
    match error {
        MapError::Read(error) => streams::unreadable(name, &error),
        MapError::Input { .. } => Failure::located(format_args!("{name}:{error}{remedy}")),
        _ => Failure::new(error),
    }
}

/// Gives `write` standard output, and counts its `bytes`.
fn print(
    bytes: &mut u64,
    write: impl FnOnce(&mut Counted<&mut BufWriter<File>>) -> io::Result<()>,
) -> Result<(), Failure> {
    streams::print_buffered(|inner| write(&mut Counted { inner, bytes }))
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
