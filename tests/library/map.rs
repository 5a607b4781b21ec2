//! The map parser, on every tier and at every split of its input.

use gridhop::Tier;
use gridhop::route::Board;
use gridhop::workload::{Random, maps};

use crate::differential::Pieces;

fn assert_reads(bytes: &[u8], expected: Result<&Board, &str>) {
    for tier in Tier::supported() {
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
    let faults: [(&[u8], &str); 15] = [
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
        (b"\t...", "1:1: unexpected '\\t'"),
        (b"..  \x1b", "1:5: unexpected '\\u{1b}'"),
        (b".\0.", "1:2: unexpected '\\0'"),
        ("\u{feff}.█".as_bytes(), "1:2: unexpected '█'"),
        (b"..\xe2\x96", "1:3: byte 0xE2 is not text"),
    ];
    for (bytes, message) in faults {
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
fn an_endless_map_ends_at_the_limit() {
    let error = Board::read(std::io::repeat(b'.')).unwrap_err();
    assert_eq!(error.to_string(), "1:1073741825: the board is too large: the limit is 1073741824 squares");
}
