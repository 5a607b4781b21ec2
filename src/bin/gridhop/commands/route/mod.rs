//! `gridhop route`.

mod arguments;
mod output;
mod queries;

use std::io::{self, BufWriter, IsTerminal, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use arguments::End;
pub use arguments::{Arguments, HELP};
use gridhop::route::{Board, Distances, Map, MapError, MapReader, Piece, Search};
use gridhop::{Error, Square, Tier};
use output::{print, print_components, print_distances, print_route};

use crate::commands::picture::{Scene, Shading};
use crate::failure::{Failure, say};
use crate::solve::stats::Sheet;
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
        None if arguments.components => router.list_components(&board),
        None => router.answer(&board, &from, &to),
    };
    if let Some(style) = arguments.instruments.stats {
        let engine = arguments.engine.name();
        let search = Some(router.search.effort());
        let Router { phases, bytes, cases, .. } = router;
        say(Sheet { problem: "route", engine, threads: 1, is_mapped: false, bytes, cases, phases, search }
            .render(style, tier, started.elapsed()));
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
        let Arguments { map, walls, format, png, queries, piece, .. } = self.arguments;
        let path = map.as_deref().unwrap_or(Path::new("-"));
        if is_stream(path) && queries.as_deref().is_some_and(is_stream) {
            return Err(Failure::usage(
                "the map and the queries cannot both be standard input: name a file for one",
            ));
        }
        let (file, name) = streams::input(path)?;
        png.as_deref().map_or(Ok(()), |picture| streams::spare(&file, picture))?;
        let reader = MapReader::new().marks(marks).tier(tier);
        let reader = format.iter().fold(reader, |reader, &format| reader.format(format));
        let mut counted = file.take(u64::MAX);
        let map = walls.iter().fold(reader, |reader, walls| reader.walls(walls)).read(&mut counted);
        let map = map.map_err(|error| unusable(&name, error))?;
        self.bytes = u64::MAX - counted.limit();
        if (map.is_moving_ai || !marks.is_empty()) && piece.is_none() {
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
            self.draw(
                picture,
                Scene { board, distances, shading: Shading::Distances, starts: from, target, path: &path },
            )?;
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

    fn list_components(&mut self, board: &Board) -> Result<(), Failure> {
        let picture = self.arguments.png.as_deref();
        let (components, labels) = match picture {
            Some(_) => {
                self.search.labelled_components(board, self.piece).map(|(all, labels)| (all, Some(labels)))
            }
            None => self.search.components(board, self.piece).map(|all| (all, None)),
        }
        .map_err(Failure::new)?;
        self.cases = 1;
        self.end_phase("solve", self.bytes);
        let mut written = 0;
        let printed = match picture.is_some_and(is_stream) {
            true => Ok(()),
            false => print(&mut written, |output| print_components(output, &components)),
        };
        self.end_phase("write", written);
        if let Some((picture, labels)) = picture.zip(labels) {
            self.draw(
                picture,
                Scene {
                    board,
                    distances: &labels,
                    shading: Shading::Components,
                    starts: &[],
                    target: None,
                    path: &[],
                },
            )?;
        }
        printed
    }

    fn draw(&mut self, picture: &Path, scene: Scene) -> Result<(), Failure> {
        let png = scene.png().map_err(Failure::new)?;
        streams::save(picture, &png)?;
        self.end_phase("draw", png.len() as u64);
        Ok(())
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
