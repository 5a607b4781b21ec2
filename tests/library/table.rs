//! Maps that are tables: each form, and the texts that have two readings.

use gridhop::route::{Board, Format, MapReader};
use gridhop::workload::{Random, maps};

use crate::differential::Pieces;

#[test]
fn a_doubtful_text_is_refused_with_its_cause_and_a_format_settles_it() {
    use Format::{Map, Table};
    let texts = [
        ("0,0;1,0;0,0\n0,0;1,0;0,0", "1", "decimal points", Table, ".#.|.#."),
        ("0,0\t1,0\n0,5\t0,0", "1", "decimal points", Table, ".#|.."),
        ("A,B,C\n.,#,.\n.,#,.", "#", "name the columns", Table, "...|.#.|.#."),
        ("My big maze\n. # .\n. # .", "#", "name the columns", Table, "...|.#.|.#."),
        ("Level\n..#..\n..#..", "#", "name the columns", Map, ".....|..#..|..#.."),
        ("0,1,2\n0,255,0\n0,255,0", "255", "name the columns", Table, "...|.#.|.#."),
        ("0,1\n0,255\n0,255", "255", "name the columns", Table, "..|.#|.#"),
        ("0,0,9\n1,0,9\n2,0,0", "9", "name the rows", Table, "..#|..#|..."),
        ("a,.,#\nb,.,#", "#", "name the rows", Table, "..#|..#"),
        (r#"[".#.",".#.",".#."]"#, "#", "in quotes", Table, "..."),
        (r#"["...", "..."]"#, "#", "in quotes", Table, ".."),
        ("'.#'\n'.#'", "#", "in quotes", Map, "..#.|..#."),
        ("0|1|0\n0|1|0", "1", "a separator", Map, "..#..|..#.."),
        ("0:1\n0:0", "1", "a separator", Map, "..#|..."),
        ("| 0 | 1 |\n| 0 | 0 |", "1", "a separator", Table, "...#.|....."),
        ("|0|1|\n|-|-|\n|0|0|", "1", "a separator", Map, "...#.|.....|....."),
        ("[[2,1,2],[2,0,2]]", "10", "1,0, or give --format table", Table, "...|..."),
        ("1  0\n0  1", "1", "these spaces", Table, "#.|.#"),
        ("1  0\n0  1", "1", "these spaces", Map, "#...|...#"),
        ("   \n.#.", "#", "line of spaces", Map, "...|.#."),
        ("2 2\n1 0\n0 1", "1", "its size", Table, "..|#.|.#"),
    ];
    for (text, walls, cause, format, rows) in texts {
        let reader = MapReader::new().walls(walls);
        let refusal = reader.read(text.as_bytes()).map(|map| map.board).map_err(|error| error.to_string());
        assert!(refusal.as_ref().is_err_and(|error| error.contains(cause)), "{text}: {refusal:?}");
        let board = reader.format(format).read(text.as_bytes()).unwrap().board;
        assert_eq!(board, Board::read(rows.replace('|', "\n").as_bytes()).unwrap(), "{text}");
    }
}

#[test]
fn a_table_in_any_form_with_any_names_is_its_plain_map() {
    const NUMBERS: &[&str] =
        &["0", "1", "2", "-1", "11", "100", "255", "-100", "0.5", "3.", "1.0e+01", "-9999"];
    const WORDS: &[&str] = &["X", "O", "#", ".", "wall", "floor", "True", "False", "None", "deep_water"];
    let mut random = Random::new(2);
    for _ in 0..20_000 {
        let (rows, columns, share) = (random.between(1, 6), random.between(2, 6), random.below(5));
        let walls =
            Vec::from_iter((0..rows).map(|_| Vec::from_iter((0..columns).map(|_| random.below(4) < share))));
        let mut pick = |choices: &[&'static str]| choices[random.below(choices.len() as u32) as usize];
        let names = if pick(&["numbers", "words"]) == "numbers" { NUMBERS } else { WORDS };
        let (wall, floor, quote) = (pick(names), pick(names), pick(&["", "", "'", "\""]));
        let width = if pick(&["", "", "aligned"]).is_empty() { 0 } else { 2 + wall.len().max(floor.len()) };
        let brackets = pick(&["", "", "[]", "{}", "()"]);
        let (opening, closing) = brackets.split_at(brackets.len() / 2);
        let (between_cells, between_rows, whole) = match brackets {
            "" if pick(&["MATLAB", "", ""]).is_empty() => {
                (pick(&[",", ", ", " ", "\t", ";"]), pick(&["\n", "\r\n"]), "R\n")
            }
            "" => (pick(&[" ", ", "]), pick(&["; ", ";\n"]), "[R]"),
            _ => (
                pick(&[",", ", ", " ", ",\n\t\t"]),
                pick(&[",", ", ", ",\r\n ", "\n"]),
                pick(&["R", "[R]\n", "[\nR,\n];", "array([R])"]),
            ),
        };
        let row = |row: &Vec<bool>| {
            let cell = |&is_wall: &bool| {
                format!("{:>width$}", format!("{quote}{}{quote}", if is_wall { wall } else { floor }))
            };
            format!("{opening}{}{closing}", Vec::from_iter(row.iter().map(cell)).join(between_cells))
        };
        let text = whole.replace('R', &Vec::from_iter(walls.iter().map(row)).join(between_rows));
        match MapReader::new().walls(wall).read(Pieces::new(text.as_bytes(), &[3])) {
            _ if wall == floor => {}
            Ok(map) => {
                assert!(map.board == Board::read(maps::text(&walls).as_bytes()).unwrap(), "{wall}: {text}")
            }
            // Each is a doubt that the docs list, and arises only where it should.
            Err(error) => {
                let doubts = [
                    ("may give its size", columns == 2 && whole == "R\n"),
                    ("the header says", columns == 2 && whole == "R\n" && text.contains('2')),
                    ("these spaces", width > 0 && between_cells == " " && whole == "R\n"),
                    ("the text in quotes", rows == 1 && !quote.is_empty()),
                    ("these lines may be rows", rows == 1 && whole == "R"),
                ];
                let is_listed =
                    |&(words, may_arise): &(&str, bool)| may_arise && error.to_string().contains(words);
                assert!(doubts.iter().any(is_listed), "{wall}: {text}\n{error}");
            }
        }
    }
}
