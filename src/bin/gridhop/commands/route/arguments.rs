//! What `gridhop route` can be asked.

use std::path::PathBuf;

use gridhop::Square;
use gridhop::route::{Engine, Format, Piece};

use crate::names;
use crate::solve::stats::Instruments;

pub const HELP: &str = "\
A map has a row a line: `.` is a free square and `#` a wall. It may also be a Moving AI map, have a
line of sizes above it, or be a table with separators between its cells. Squares count from 0. A
piece jumps over walls, but never lands on one. A board has at most 2^30 squares.

Without --to, every square's distance is printed: `#` for a wall, and -1 where unreachable.

A component is a set of squares between which the piece can travel.

The lines of --queries are `R C R C`, or it is a Moving AI .scen file.

In the picture, blue is near and yellow is far; walls are black and unreachable squares grey. A
white ring is a start, an orange diamond the target, and a white line the path.

Examples:
  gridhop route --size 8x8 --from 0,0 --to 7,7 --path
  gridhop route maze.txt --piece step --from S --to E --png maze.png
  gridhop route matrix.csv --walls 1 --piece king --wrap --from 0,0 --from 9,9
  gridhop route maze.txt --piece step --components --png parts.png
  gridhop route city.map --piece step --queries city.map.scen";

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
    /// The map [default: standard input, unless --size is given]
    #[arg(conflicts_with = "size")]
    pub map: Option<PathBuf>,
    /// An open board, in place of a map
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub size: Option<(u64, u64)>,
    /// The map's walls; any other printable ASCII character is then free. In a table with longer
    /// cells, whole words, parted by commas
    #[arg(long, value_name = "CHARS", value_parser = printable, allow_hyphen_values = true, conflicts_with = "size")]
    pub walls: Option<String>,
    /// Whether each character is a square, or each cell, where the text could be read either way
    #[arg(long, conflicts_with = "size", value_parser = names::one_of([Format::Map, Format::Table], format_name))]
    pub format: Option<Format>,
    /// A start, or a character that marks starts on the map; of several, the nearest counts
    #[arg(long, value_name = "R,C|MARK", required_unless_present_any = ["queries", "components"], value_parser = end, allow_hyphen_values = true)]
    pub from: Vec<End>,
    /// Print the fewest moves to this square, or to the nearest with this mark, or -1
    #[arg(long, value_name = "R,C|MARK", value_parser = end, allow_hyphen_values = true)]
    pub to: Option<End>,
    /// Print the fewest moves for each trip in FILE, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "path", "png"])]
    pub queries: Option<PathBuf>,
    /// Print how many components there are, and each one's size and first square
    #[arg(long, conflicts_with_all = ["from", "to", "path", "queries"])]
    pub components: bool,
    /// Also print one shortest path, a square a line
    #[arg(long, requires = "to")]
    pub path: bool,
    /// The leap, in all its mirrorings, or: knight, camel, zebra, giraffe, king, step [default: knight]
    #[arg(long, value_name = "A,B", value_parser = piece, allow_hyphen_values = true)]
    pub piece: Option<Piece>,
    /// Join both pairs of edges
    #[arg(long)]
    pub wrap: bool,
    /// Draw the distances as a heat map, or the components; with -, to standard output in place of the text
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// How to search
    #[arg(long, default_value = "bitboard", value_parser = names::one_of([Engine::Bitboard, Engine::Queue], Engine::name))]
    pub engine: Engine,
    #[command(flatten)]
    pub instruments: Instruments,
}

fn format_name(format: Format) -> &'static str {
    match format {
        Format::Map => "map",
        Format::Table => "table",
    }
}

fn pair<T: std::str::FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

fn size(text: &str) -> Result<(u64, u64), &'static str> {
    pair(text, &['x', 'X', '×']).ok_or("expected two whole numbers, such as 8x8")
}

/// One square, or all that have a mark.
#[derive(Clone, Copy)]
pub enum End {
    At(Square),
    Mark(char),
}

fn end(text: &str) -> Result<End, &'static str> {
    let mark = || printable(text).ok()?.parse().ok().map(End::Mark);
    let end = pair(text, &[',']).map(End::At).or_else(mark);
    end.ok_or(
        "expected a row and a column from 0 to 4294967295, such as 3,4, or one ASCII character of the map",
    )
}

fn printable(text: &str) -> Result<String, &'static str> {
    let is_printable = text.chars().all(|character| matches!(character, ' '..='~'));
    is_printable.then(|| text.to_owned()).ok_or("expected printable ASCII characters")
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
