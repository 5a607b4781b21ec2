//! Maps and tables with named walls: no form is misread, and a refusal names the format that opens it.

use gridhop::route::{Board, Format, MapReader};
use gridhop::workload::Random;

use crate::differential::Pieces;

fn read(text: &str, walls: &str, format: Option<Format>) -> Result<Board, String> {
    let reader = format.into_iter().fold(MapReader::new().walls(walls), MapReader::format);
    reader.read(Pieces::new(text.as_bytes(), &[3])).map(|map| map.board).map_err(|error| error.to_string())
}

/// `|` ends a row.
fn board(rows: &str) -> Board {
    Board::read(rows.replace('|', "\n").as_bytes()).unwrap()
}

fn option(format: Format) -> String {
    format!("--format {format:?}").to_lowercase()
}

#[test]
fn a_doubtful_text_is_refused_with_its_cause_and_a_format_settles_it() {
    use Format::{Map, Table};
    let texts = [
        ("0,000;1,000\n0,000;0,000", "1", "decimal commas", Table, ".#|.."),
        ("0,0\t1,0\n0,5\t0,0", "1", "decimal commas", Table, ".#|.."),
        ("A,B,C\n.,#,.\n.,#,.", "#", "a title or markup", Table, "...|.#.|.#."),
        ("My big maze\n. # .\n. # .", "#", "a title or markup", Table, "...|.#.|.#."),
        ("\"a\",\"b\"\n0,1", "1", "a title or markup", Table, "..|.#"),
        ("0\t1\n1\tNA", "1", "2:3: the text is not plainly", Table, ".#|#."),
        ("Level\n..#..\n..#..", "#", "may be a title", Map, ".....|..#..|..#.."),
        ("~~~\n.#.\n.#.", "#", "may be a title", Map, "...|.#.|.#."),
        ("0123\n0010", "1", "name the columns", Map, ".#..|..#."),
        ("0,1,2\n0,255,0\n0,255,0", "255", "name the columns", Table, "...|.#.|.#."),
        ("0,1\n0,255\n0,255", "255", "name the columns", Table, "..|.#|.#"),
        ("1,2,3\n4,5,6\n7,8,0", "0", "name the columns", Table, "...|...|..#"),
        ("10,20,30\n40,50,-1", "-1", "name the columns", Table, "...|..#"),
        ("0,0,9\n1,0,9\n2,0,0", "9", "name the rows", Table, "..#|..#|..."),
        ("a.#\nb.#", "#", "name the rows", Map, "..#|..#"),
        ("  .##\n  #..", "#", "a margin", Map, "...##|..#.."),
        (r#"[".#.",".#.",".#."]"#, "#", "rows of characters", Table, "..."),
        ("True,False\nFalse,False", "1", "a title or markup", Table, "..|.."),
        ("[['#', ' '], [',', ']']]", "#", "a title or markup", Table, "#.|.."),
        ("'.#'\n'.#'", "#", "a character besides", Map, "..#.|..#."),
        ("0|1|0\n0|1|0", "1", "a character besides", Map, "..#..|..#.."),
        ("[..]\n(##)", "#", "a character besides", Map, "....|.##."),
        ("#,;#\n,,.#", "#", "a cell is empty", Map, "#..#|...#"),
        ("#21\n1;1\n#.;", "#", "a character besides", Map, "#..|...|#.."),
        ("0-1\n0-0", "1", "may be a separator", Map, "..#|..."),
        ("| 1 | 1 |", "1", "may be markup", Table, ".#.#."),
        ("grid = [[0,1]]", "1", "outside the rows' brackets", Map, "...........#.."),
        ("{0,1,\n1,0}", "1", "rows, or parts of one", Table, ".##."),
        ("[[[0,1]],[[1,1]]]", "1", "three dimensions", Table, ".#|##"),
        ("[[2,1,2],[2,0,2]]", "10", "as in 1,0", Table, "...|..."),
        ("# # #\n#   #", "#", "spaces may part cells", Map, "#.#.#|#...#"),
        ("#  #\n# .#", "#", "rows of characters", Map, "#..#|#..#"),
        ("111 111\n100 001", "1", "spaces may part cells", Map, "###.###|#.....#"),
        ("1  \n  2", "1,2", "spaces may part cells", Map, "#..|..#"),
        ("0 0\n0 0", "1", "lacks a wall", Table, "..|.."),
        ("11 11\n1   1", "1", "rows of characters", Table, "..|##"),
        ("12\n00", "12", "may be one cell", Map, "##|.."),
        ("101\n100", "-1", "may be one cell", Map, "#.#|#.."),
        ("-1\n10", "-1", "one column", Table, "#|."),
        ("0\n100\n20", "100", "one column", Table, ".|#|."),
        ("0\n0", "100", "one column", Table, ".|."),
        ("False\nFalse", "True", "one column", Table, ".|."),
        ("0,1,\n0,0", "1", "an empty cell", Table, ".#|.."),
        (",x\nx,", "x", "a cell is empty", Table, ".#|#."),
        (",,\n,,", "x", "a cell is empty", Table, "...|..."),
        ("x\t\t\n\tx\tx", "x", "a cell is empty", Table, "#..|.##"),
        ("   \n.#.", "#", "line of spaces", Map, "...|.#."),
    ];
    for (text, walls, cause, format, rows) in texts {
        let refusal = read(text, walls, None);
        let is_helpful = |error: &String| error.contains(cause) && error.contains(&option(format));
        assert!(refusal.as_ref().is_err_and(is_helpful), "{text}: {refusal:?}");
        assert_eq!(read(text, walls, Some(format)), Ok(board(rows)), "{text}");
    }
    assert_eq!(read("2 2\n1 0\n0 1", "1", Some(Table)), Ok(board("..|#.|.#")));
    assert_eq!(read("1  0\n0  1", "1", Some(Map)), Ok(board("#...|...#")));
}

/// How some program writes a board. In `cell` and `row`, `$` is what they hold, and `N` its number.
#[derive(Clone, Copy, Debug)]
struct Form {
    cell: &'static str,
    between_cells: &'static str,
    row: &'static str,
    between_rows: &'static str,
    /// `H` is the columns' numbers, parted as cells are.
    whole: &'static str,
}

const fn form(
    between_cells: &'static str,
    row: &'static str,
    between_rows: &'static str,
    whole: &'static str,
) -> Form {
    Form { cell: "$", between_cells, row, between_rows, whole }
}

const fn lines(between_cells: &'static str, row: &'static str) -> Form {
    form(between_cells, row, "\n", "$\n")
}

const TABLES: &[Form] = &[
    lines(",", "$"),
    lines(";", "$"),
    lines("\t", "$"),
    lines(" ", "$"),
    lines("     ", "  $"),
    lines(",\t", "$ "),
    form(", ", "$", "\r\n", "\u{feff}$"),
    Form { cell: "\"$\"", ..lines(",", "$") },
    Form { cell: "'$'", ..form(", ", "[$]", ", ", "[$]") },
    form(" ", "[$]", "\n ", "[$]\n"),
    form(", ", "[$]", ",\n       ", "array([$], dtype=uint8)"),
    form(",\n\t\t", "[\n\t\t$\n\t]", ",\n\t", "[\n\t$\n]"),
    form(", ", "{$}", ",\n", "{\n$,\n};"),
    form(",", "($)", "\n", "$"),
    form(" ", "$", "; ", "[$]"),
];

/// Each may be read rightly, or refused.
const OTHERS: &[Form] = &[
    lines(",", "$,"),
    lines(" ", "$;"),
    lines("|", "$"),
    lines(" | ", "| $ |"),
    lines(":", "$"),
    lines(" & ", r"$ \\"),
    lines(", ", "- [$]"),
    lines("\n  - ", "- - $"),
    lines(" ", "> $"),
    lines(" ", "N: $"),
    form(",", "N,$", "\n", ",H\n$\n"),
    form("  ", "N  $", "\n", "   H\n$\n"),
    form(" ", "[N,] $", "\n", "$\n"),
    form(", ", "[$]", ", ", r#"{"map": [$]}"#),
    form(", ", "[$]", ", ", "grid = [$]"),
    form(" & ", r"$ \\", "\n", "\\begin{matrix}\n$\n\\end{matrix}"),
    form(", ", "[[$]]", ", ", "[$]"),
    Form { cell: r#""N": $"#, ..form(", ", "{$}", ", ", "[$]") },
    Form { cell: "<td>$</td>", ..lines("", "<tr>$</tr>") },
    Form { cell: "<c>$</c>", ..form(" ", "<r> $ </r>", "", "<t>$</t>") },
];

const MARGINS: &[Form] = &[
    lines("", "  $"),
    lines("", "\t$"),
    lines("", "N $"),
    lines("", "N: $"),
    lines("", "N\t$"),
    lines("", "> $"),
    lines("", "- $"),
    lines("", "// $"),
    lines("", "|$|"),
    lines("", "\"$\","),
    form("", "\"$\"", ", ", "[$]"),
    form("", "$", "\n", "```\n$\n```"),
];

impl Form {
    fn write(self, walls: &[Vec<bool>], [wall, floor]: [&str; 2]) -> String {
        let fill = |pattern: &str, number: usize, inside: &str| {
            pattern.replace('N', &number.to_string()).replace('$', inside)
        };
        let row = |(number, row): (usize, &Vec<bool>)| {
            let cell = |(number, &is_wall)| fill(self.cell, number, if is_wall { wall } else { floor });
            fill(self.row, number, &Vec::from_iter(row.iter().enumerate().map(cell)).join(self.between_cells))
        };
        let names =
            Vec::from_iter((0..walls[0].len()).map(|column| column.to_string())).join(self.between_cells);
        let rows = Vec::from_iter(walls.iter().enumerate().map(row)).join(self.between_rows);
        self.whole.replace('H', &names).replace('$', &rows)
    }
}

/// Writes random small boards in each form, with each pair of names. `opens` is the format that must open
/// one that is refused, and then few may be.
fn none_is_misread(forms: &[Form], names: &[[&str; 2]], opens: Option<Format>) {
    let mut random = Random::new(2);
    for (form, &[wall, floor]) in forms.iter().flat_map(|form| names.iter().map(move |pair| (form, pair))) {
        let mut refused = 0;
        for _ in 0..200 {
            // One column may have the very bytes of another board: `100` is also a row of three digits.
            let has_digits = [wall, floor].iter().any(|name| name.len() > 1 && name.parse::<u32>().is_ok());
            let narrowest = 1 + u32::from(has_digits || opens.is_none());
            let (rows, columns, share) =
                (random.between(1, 6), random.between(narrowest, 6), random.below(5));
            let mut row = |_| Vec::from_iter((0..columns).map(|_| random.below(4) < share));
            let walls = Vec::from_iter((0..rows).map(&mut row));
            let expected =
                Board::from_fn(rows, columns, |(row, column)| walls[row as usize][column as usize]);
            let text = form.write(&walls, [wall, floor]);
            let is_usual = rows.min(columns) > 2 && (1..4).contains(&share);
            match read(&text, wall, None) {
                Ok(board) => assert!(Ok(board) == expected, "misread, with the wall {wall}:\n{text}"),
                // Here a line of blanks is a row, or a row is the size of the rest.
                Err(_) if !is_usual && (columns < 3 || floor.trim().is_empty()) => {}
                Err(error) => {
                    refused += u32::from(is_usual);
                    if let Some(format) = opens.filter(|_| !floor.is_empty()) {
                        assert!(error.contains(&option(format)), "{text}\n{error}");
                        assert!(read(&text, wall, Some(format)).ok() == expected.ok(), "{wall}:\n{text}");
                    }
                }
            }
        }
        assert!(opens.is_none() || refused < 12, "{refused} refused: {form:?}, {wall}, {floor}");
    }
}

const CELLS: &[[&str; 2]] = &[
    ["1", "0"],
    ["0", "1"],
    ["-1", "0"],
    ["255", "0"],
    ["0", "100"],
    ["1.0", "0.0"],
    ["1.000e+00", "0.000e+00"],
    ["#", "."],
    ["X", "O"],
    ["True", "False"],
    ["wall", "floor"],
    ["rock", "open"],
];
const CHARACTERS: &[[&str; 2]] = &[["#", "."], ["1", "0"], ["X", "O"], ["*", "-"]];

#[test]
fn no_table_is_misread() {
    none_is_misread(TABLES, CELLS, Some(Format::Table));
    none_is_misread(OTHERS, CELLS, None);
    none_is_misread(&[lines(";", "$"), lines("\t", "$"), lines(" ", "$")], &[["1", "0,500"]], None);
    none_is_misread(&[lines(",", "$"), lines(";", "$")], &[["x", ""], ["1", ""], ["wall", ""]], None);
}

#[test]
fn no_map_is_misread() {
    none_is_misread(&[lines("", "$"), form("", "$  ", "\r\n", "\n$")], CHARACTERS, Some(Format::Map));
    none_is_misread(MARGINS, CHARACTERS, None);
}
