//! The map parser, on every tier and at every split of its input.

use gridhop::internals::tested_tiers;
use gridhop::route::{Board, MapReader};
use gridhop::workload::{Random, maps};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::differential::{ALPHABETS, Pieces, compare_map};

fn assert_reads(bytes: &[u8], expected: Result<&Board, &str>) {
    for tier in tested_tiers() {
        for size in [1, 2, 3, 63, 64, 65, 1 << 20] {
            let found =
                Board::read_with_tier(Pieces::new(bytes, &[size]), tier).map_err(|error| error.to_string());
            let context = format!("{tier}, {size}: {}", bytes[..bytes.len().min(200)].escape_ascii());
            match expected {
                Ok(board) => assert_eq!(found.as_ref(), Ok(board), "{context}"),
                Err(start) => assert!(
                    found.as_ref().is_err_and(|error| error.starts_with(start)),
                    "{found:?}, {context}"
                ),
            }
        }
    }
}

#[test]
fn maps_as_people_have_them() {
    let mut random = Random::new(1);
    for (rows, columns) in [(1, 1), (9, 7), (3, 64), (2, 129), (33, 63), (32, 64), (40, 65), (47, 200)] {
        let walls = maps::scattered(rows, columns, 2, &mut random);
        let mut board = Board::open(rows, columns).unwrap();
        for (row, walls) in (0..).zip(&walls) {
            (0..).zip(walls).for_each(|(column, &wall)| board.set_wall((row, column), wall).unwrap());
        }
        let text = maps::text(&walls);
        let marked = format!("\u{feff}\r\n \n{}\n\t \n", text.replace('\n', " \t\r\n"));
        let moving_ai = format!(
            "type octile\r\nheight {rows}\r\nwidth {columns}\r\nmap\r\n{}",
            text.replace("##", "TO").replace('#', "@").replace("..", "G.")
        );
        let sized = [format!("{rows} {columns}\n{text}"), format!("\n{columns}x{rows}\n\n{text}")];
        let parted = |by: &str| {
            Vec::from_iter(text.lines().map(|row| Vec::from_iter(row.split_inclusive(['.', '#'])).join(by)))
                .join("\n")
        };
        let more = sized.into_iter().chain([moving_ai]).chain([" ", "\t", ",", ";", ", "].map(parted));
        more.for_each(|variant| assert_reads(variant.as_bytes(), Ok(&board)));
        for variant in [&text, text.trim_end(), &text.replace('\n', "\r"), &marked] {
            assert_reads(variant.as_bytes(), Ok(&board));
        }
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_reads(&Vec::from_iter(marked.encode_utf16().flat_map(bytes_of)), Ok(&board));
        }
    }
}

#[test]
fn a_fault_has_its_line_and_column() {
    let faults: &[(&[u8], &str)] = &[
        (b"", "1:1: the map is empty"),
        (b"\n \r\n", "3:1: the map is empty"),
        (b"...\n..\n...", "2:3: ragged row: the first row has 3 squares"),
        (b"...\r\n..  ", "2:3: ragged row"),
        (b"...\n....x", "2:4: ragged row"),
        (b"...\n\n\n...", "2:1: a blank line stands between two rows"),
        (b"\x1f\x8b\x08", "1:1: the map looks compressed with gzip"),
        (b".\0#\0", "1:2: unexpected '\\0': this may be UTF-16"),
        (b"\n...\n.x.", "3:2: unexpected 'x'"),
        (b"...\n. .", "2:2: unexpected ' '"),
        (b". . .\n. .", "2:4: ragged row: the first row has 3 squares"),
        (b". . .\n. ..", "2:4: expected a separator"),
        (b".,.,.\n.,,.", "2:2: the map can be read in two ways: this cell is empty"),
        (b"101\n010", "1:1: unexpected '1'"),
        (b"2 3\n101\n010", "2:1: unexpected '1'"),
        (b"\n3 4\n...\n...", "2:1: the header says 3x4, but the rows are 2x3"),
        (b"3\n...\n...", "1:1: the header says 3x3, but the rows are 2x3"),
        (b"type octile\nheight 3\nwidth 2\nmap\n...\n...", "2:1: the header says 3x2, but the rows are 2x3"),
        (b"type octile\nheight 1\nmap\n.", "3:1: expected the lines `height H`"),
        (b"type octile\r\nwidth 2\r\nheight 1\r\nmap\r\n.#", "5:2: unexpected '#': a Moving AI map"),
        (b"# ###\n#   #", "1:2: unexpected ' '"),
        (b"\t...", "1:1: unexpected '\\t'"),
        (b"..  \x1b", "1:5: unexpected '\\u{1b}'"),
        (b".\0.", "1:2: unexpected '\\0'"),
        ("\u{feff}.█".as_bytes(), "1:2: unexpected '█'"),
        (b"..\xe2\x96", "1:3: byte 0xE2 is not text"),
    ];
    for &(bytes, message) in faults {
        assert_reads(bytes, Err(message));
    }
    for column in 1..200 {
        assert_reads(
            format!("{}o..", "#".repeat(column - 1)).as_bytes(),
            Err(&format!("1:{column}: unexpected 'o'")),
        );
    }
}

#[test]
fn other_alphabets_and_marks() {
    let maps = [
        ("101111\n101010 \n", "0", "", Ok(".#....|.#.#.#")),
        ("2 3\n..X\n*..", "X*", "", Ok("..#|#..")),
        ("2 3\n1 0 1\n0 0 1", "1", "", Ok("#.#|..#")),
        ("111\nS0E\n111", "1", "SE", Ok("###|...|###")),
        ("2x2\n1,0\n0,1", "1", "", Ok("#.|.#")),
        ("# ###\n#    \n# # #", "#", "", Ok("#.###|#....|#.#.#")),
        (".,.\n,.,", ",", "", Ok(".#.|#.#")),
        ("#A#", "#A", "A", Ok("#.#")),
        ("2 2\n1 0\n0 1", "1", "", Err("1:1: the map can be read in two ways: this line may give its size")),
        ("1.0e+00 0.0e+00\n0.0e+00 1.0e+00", "1", "", Ok("#.|.#")),
        ("1 2\n\"1\",\"0\"", "1", "", Ok("#.")),
        ("1,0,-1\n-1,-1,1", "-1", "", Ok("..#|##.")),
        ("-1  1\n 0 -1", "-1", "", Ok("#.|.#")),
        ("1 1\n-1 0", "-1", "", Ok("..|#.")),
        ("0,2,-1\n10,1,0", "-1,10", "", Ok("..#|#..")),
        ("0,2,1\n0,0,0", "1,2", "", Ok(".##|...")),
        ("0,0,0,0,0,0,0,0,0,10\n1,0,0,0,0,0,0,0,0,0", "1", "", Ok("..........|#.........")),
        ("True,False\nFalse,False", "True", "", Ok("#.|..")),
        ("wall,floor\nwall,wall", "wall", "", Ok("#.|##")),
        ("[['#', 'S'], ['.', '#']]", "#", "S", Ok("#.|.#")),
        ("[[0,1,2],[2,1,0]]", "1", "", Ok(".#.|.#.")),
        ("\" \",\"#\"\n\" \",\" \"", "#", "", Ok(".#|..")),
        ("array([[0, 1], [0, 0]], dtype=uint8)", "1", "", Ok(".#|..")),
        ("array([['#', '.'],\n       ['.', '.']], dtype='<U1')", "#", "", Ok("#.|..")),
        ("#-#\n#-#", "#", "", Ok("#.#|#.#")),
        ("1     0\n0     1", "1", "", Ok("#.|.#")),
        (",,x\n,x,\n,,", "x", "", Ok("..#|.#.|...")),
        ("A;;1\r\n;1;\r\n1;1;B", "1", "AB", Ok("..#|.#.|##.")),
        ("1,,1\n,,\n,1,", "1", "", Ok("#.#|...|.#.")),
        ("\"\",\"x\"\n\"\",\"\"", "x", "", Ok(".#|..")),
        ("0,1,\n0,0,\n", "1", "", Ok(".#|..")),
        ("0,\t1\n1,\t0", "1", "", Ok(".#|#.")),
        ("X,.\n.,T", "XT", "", Ok("#.|.#")),
        ("rock,o\no,o", "rock", "", Ok("#.|..")),
        ("a,x\nx,x", "abc", "", Err("1:1: the map can be read in two ways: the walls may be one name")),
        ("1,,0\n0,0,1", "1", "", Err("1:2: the map can be read in two ways: this cell is empty")),
        ("0,1,0\n0,1,0\n0,010", "1", "", Err("3:6: the text is not plainly a table, since its rows differ")),
        ("[[0,1],\n[1,0]", "1", "", Err("2:6: expected a closing bracket")),
        ("grid = [[0,1],\n[1,0]]", "1", "", Err("1:1: expected only rows in brackets")),
        ("[[X,O],\n[O]]", "X", "", Err("2:3: ragged row")),
        ("0110\n010", "1", "", Err("2:4: ragged row")),
        ("%%%%%\n%P .% \n%%%%%", "%", "P", Ok("#####|#...#|#####")),
        ("%%%%%  \n%P .%\n%%%%%\t", "%", "P", Ok("#####|#...#|#####")),
        ("   \nS#E", "#", "SE", Err("1:1: the map can be read in two ways: this line of spaces")),
        ("1,0,1\n  \n0,1,1", "1", "", Err("2:1: a blank line")),
        ("[[1,1],[0,0]]", "1", "", Ok("##|..")),
        ("[[0,0],[0,100]]", "100", "", Ok("..|.#")),
        ("[[0,1],[0,10]]", "1,10", "", Ok(".#|.#")),
        ("[[0,1],[0,0]]", "1,10", "", Ok(".#|..")),
        ("[[1,1],[1,-1]]", "-1", "", Ok("..|.#")),
        ("0,0\n0,0", "100", "", Ok("..|..")),
        ("0,2\n1,0", "1,2", "", Ok(".#|#.")),
        ("100,100\n0,0", "100", "", Ok("##|..")),
        ("10,20\n30,40", "-1", "", Ok("..|..")),
        ("[X O; O O]", "X", "", Ok("#.|..")),
        ("##,..\n..,..", "##", "", Ok("#.|..")),
        ("### ###\n#.. ..#", "#", "", Ok("###.###|#.....#")),
        ("XX XX\nX   X", "X", "", Ok("##.##|#...#")),
        ("10\u{e9}", "1", "", Err("1:3: unexpected '\u{e9}': squares, walls and marks are printable ASCII")),
        ("..", "\u{e9}", "", Err("unexpected '\u{e9}'")),
        ("A..", "#", "AB", Err("the mark 'B' is not on the map")),
    ];
    for (text, walls, marks, expected) in maps {
        match (MapReader::new().walls(walls).marks(marks).read(text.as_bytes()), expected) {
            (Ok(map), Ok(rows)) => {
                assert_eq!(map.board, Board::read(rows.replace('|', "\n").as_bytes()).unwrap(), "{text}")
            }
            (Err(error), Err(start)) => assert!(error.to_string().starts_with(start), "{error}"),
            (found, _) => panic!("{text}: {found:?}"),
        }
        if walls.is_ascii() {
            assert_eq!(compare_map(text.as_bytes(), (Some(walls), marks), &[1]), expected.is_ok(), "{text}");
        }
    }
}

const SEEDS: &[&str] = &[
    "#.A#\n#B..\n",
    "2 3\n101\n001\n",
    "2\n#A\n.B",
    "1 0 1\n0 A 1\n",
    "3,2\n1,0\n0,1\n1,1",
    "# # #\n#  A#\n",
    ". #\t.\n#; .,#\n",
    "type octile\nheight 2\nwidth 3\nmap\n.@G\nTS.\n",
];

proptest! {
    #![proptest_config(crate::seeded(20_000))]

    #[test]
    fn damaged_maps_read_as_the_reference_reads_them(
        (seed, alphabet, size) in (select(SEEDS), select(&ALPHABETS[..]), 1..9usize),
        edits in prop::collection::vec((any::<Index>(), 0..2usize, select(&b"  ,;\t\n\r012x.#A@\xc3"[..]), 0..2usize), 0..4),
    ) {
        let mut bytes = seed.as_bytes().to_vec();
        for (place, removed, byte, copies) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), vec![byte; copies]);
        }
        compare_map(&bytes, alphabet, &[size]);
    }
}

#[test]
fn an_endless_map_ends_at_the_limit() {
    let error = Board::read(std::io::repeat(b'.')).unwrap_err();
    assert_eq!(error.to_string(), "1:1073741825: the board is too large: the limit is 1073741824 squares");
}
