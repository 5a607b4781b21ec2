//! Input as people have it: spellings, warnings, faults, and every way to cut it into blocks.

use std::io::{self, ErrorKind, Read, Write};

use gridhop::knight::Engine;
use gridhop::workload::{self, Shape};
use gridhop::{Cause, Options, Problem};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::differential::{Pieces, compare};
use crate::seeded;

const KNIGHT: &str = include_str!("../samples/knight.txt");

/// The answers, then the warnings and the error, a line each.
fn transcript(problem: Problem, input: impl Read) -> String {
    let mut output = Vec::new();
    let (report, error) = match gridhop::solve(problem, input, &mut output, &Options::new()) {
        Ok(report) => (report, String::new()),
        Err(error) => ((*error.report).clone(), error.to_string()),
    };
    report.warnings.iter().for_each(|warning| writeln!(output, "{warning}").unwrap());
    String::from_utf8(output).unwrap() + &error
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

fn compare_at_every_split(problem: Problem, bytes: &[u8]) {
    compare(problem, Engine::Formula, bytes, &[1], 1);
    for first in 1..=bytes.len().min(200) {
        compare(problem, Engine::Bitboard, bytes, &[first, usize::MAX], 1);
    }
}

#[test]
fn spellings_change_nothing() {
    let mut spellings =
        vec![utf16(KNIGHT, u16::to_le_bytes), utf16(&KNIGHT.replace(' ', "\u{3000}"), u16::to_be_bytes)];
    for line_end in ["\r\n", "\r", " ", " \n\n", "\t\r\n"] {
        spellings.push(KNIGHT.replace('\n', line_end).into());
    }
    for space in ["   ", "\t", ";", "\u{a0}", "\u{3000}", " 000", &format!(" {}", "0".repeat(100))] {
        spellings.push(KNIGHT.replace(' ', space).into());
    }
    spellings.extend([
        format!("\u{feff}{KNIGHT}").into(),
        format!("\n ;\n{KNIGHT}").into(),
        KNIGHT.trim().into(),
    ]);
    for bytes in spellings {
        assert_eq!(transcript(Problem::Knight, &bytes[..]), "5\n28\n0\n", "{}", bytes.escape_ascii());
        compare_at_every_split(Problem::Knight, &bytes);
    }
}

#[test]
fn messages_name_the_place_and_the_reason() {
    use Problem::{Knight, Room, Torus};
    let inputs: &[(Problem, &[u8], &str)] = &[
        (Knight, "\n 예제 1\r\n1 8 0 0 7 0".as_bytes(), "5\n2:2: warning: skipped a title line"),
        (Knight, b"1 8 0 0 7 0\n5", "5\n2:1: warning: ignored the text after"),
        (Knight, b"1 8 0 0 7 0 #1", "5\n1:13: warning: ignored the text after"),
        (Knight, b"2 4 0 0 4 4 4 4 0 0 0", "4\n2\n1:9: warning: case 1: a coordinate equals the side"),
        (
            Knight,
            b"1 3 2 2 3 3",
            "1:11: case 1: a coordinate equals the side, 3, and the two readings differ: the answer is -1 if squares count from 1, and 4 on",
        ),
        (Knight, b"3 8 1 1 8 8  8 1 1 2 2  8 0 0 0 0", "6\n2\n0\n1:9: warning"),
        (Knight, b"2 8 1 1 7 7  8 1 1 2 2", "4\n2\n"),
        (Knight, b"1 300 300 300 299 299", "4\n1:7: warning"),
        (Knight, b"1 300 1 1 300 300", "200\n1:11: warning"),
        (Knight, b"1 300 1 300 2 299", "1:15: case 1: a coordinate equals the side, 300, and the two"),
        (
            Room,
            b"T=2\n1\n1\n1\n1",
            "#1 1 1\n1:1: warning: skipped a title line above the count\n5:1: case 2: numbers follow",
        ),
        (
            Room,
            b"Input 1\n1\n1\n1\nOutput 1\n#1 1 1",
            "#1 1 1\n1:1: warning: skipped a title line above the count\n5:1: warning",
        ),
        (Knight, b"", "1:1: case 1: the input is empty"),
        (Knight, b"---\n1", "1:1: case 1: unexpected '-'"),
        (Knight, b"2\r8\r0 0\r7 0\r8\r", "5\n6:1: case 2: the input is cut short"),
        (Knight, b"1\r\n8\r\n9 x", "3:1: case 1: coordinate 9 is off the board"),
        (Knight, b"1 8 0 0 7 0x", "1:12: case 1: unexpected 'x'"),
        (Knight, b"1 10001", "1:3: case 1: side 10001 is past the limit of 10000"),
        (Knight, "\u{feff}1\u{3000}\u{a0}\u{1b}".as_bytes(), "1:4: case 1: unexpected '\\u{1b}'"),
        (Knight, b"1 8 \xe3\x80", "1:5: case 1: byte 0xE3 is not text"),
        (Torus, b"1 1,000", "1:4: case 1: a comma could join digits"),
        (Torus, b"1 4294967296x", "1:3: case 1: the number is too large"),
        (Torus, b"1 4294967295 4294967295 0 0 2147483647 2147483648", "#1 4294967294\n"),
        (Torus, b"1 5 0", "1:5: case 1: a side must be at least 1"),
        (Torus, b"1 5 3 4 0003", "1:9: case 1: coordinate 3 is off the board: the side is 3"),
        (Room, b"1 2 1 2 5 x", "1:9: case 1: room value 5 is out of range"),
        (Room, b"2 2 1 2 3 4 2 4 4 1 4", "#1 1 2\n1:21: case 2: a room value is repeated: 2 is missing"),
        (Room, b"4000000000 10000 1 2", "1:21: case 1: the input is cut short"),
        (
            Room,
            b"1 3 1 2 3 4 5 6",
            "1:16: case 1: the input is cut short: its count of cases is 1; this case has 6 of 9",
        ),
        (Room, b"1\0\n\0", "1:2: case 1: unexpected '\\0': this may be UTF-16 without"),
        (Room, b"\x001\0\n", "1:1: case 1: unexpected '\\0': this may be UTF-16 without"),
    ];
    for &(problem, bytes, expected) in inputs {
        let found = transcript(problem, bytes);
        assert!(found.starts_with(expected), "{}: {found}", bytes.escape_ascii());
        compare_at_every_split(problem, bytes);
    }
}

#[test]
fn an_input_that_may_count_from_one_is_refused_after_its_last_case() {
    let found = transcript(Problem::Knight, &b"2\n8 1 1 8 8\n8 1 1 2 2"[..]);
    assert!(found.starts_with("6\n2\n2:7: warning"), "{found}");
    assert!(found.contains("3:9: case 2: the squares may count from 1"), "{found}");
    assert!(found.contains("is then 4, but 2 if they count from 0"), "{found}");

    // The three signs may lie in any order, and in the blocks of different threads.
    let signs = ["8 1 1 8 8\n", "8 1 1 2 2\n", "8 0 0 7 0\n"];
    for order in [&[0, 1][..], &[1, 0], &[1, 1, 0], &[0, 1, 2], &[2, 1, 0], &[1, 2, 0], &[1], &[0]] {
        let cases = String::from_iter(
            order.iter().map(|&sign| signs[sign].to_owned() + &"5 1 1 2 3\n".repeat(9_000)),
        );
        let input = format!("{}\n{cases}", cases.lines().count());
        let is_refused = transcript(Problem::Knight, input.as_bytes()).contains("may count from 1");
        assert_eq!(is_refused, order.len() > 1 && !order.contains(&2), "{order:?}");
        compare(Problem::Knight, Engine::Bitboard, input.as_bytes(), &[50_000], 3);
    }
}

#[test]
fn a_title_needs_a_letter_within_1024_characters() {
    let titled = |dashes: usize| format!("{}a{}\n0", "—".repeat(dashes), "!".repeat(200_000));
    assert!(transcript(Problem::Room, titled(1023).as_bytes()).starts_with("1:1: warning"));
    assert!(transcript(Problem::Room, titled(1024).as_bytes()).starts_with("1:1: case 1: unexpected"));
}

#[test]
fn a_number_of_any_length_streams() {
    let number = |digit: u8| (&b"1 "[..]).chain(io::repeat(digit).take(50_000_000));
    assert!(transcript(Problem::Torus, number(b'7')).starts_with("1:3: case 1: the number is too large"));
    assert!(
        transcript(Problem::Torus, number(b'0').chain(&b"5 x"[..])).starts_with("1:50000005: case 1: unex")
    );
}

/// A reader that fails, with one interruption first.
struct Failing(ErrorKind);

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(std::mem::replace(&mut self.0, ErrorKind::Other).into())
    }
}

#[test]
fn nothing_is_read_after_the_last_case() {
    for (text, expected) in [("0\n\n", ""), ("1\n3 3 0 0 2 2 ", "#1 2\n"), ("1;3;3;0;0;2;2\u{a0}", "#1 2\n")]
    {
        for bytes in [text.into(), utf16(text, u16::to_le_bytes)] {
            for size in [1, 100] {
                let input = Pieces::new(&bytes, std::slice::from_ref(&size)).chain(Failing(ErrorKind::Other));
                assert_eq!(transcript(Problem::Torus, input), expected);
            }
        }
    }
}

#[test]
fn a_failed_read_or_write_is_reported_after_the_answers() {
    let input = (&b"2 3 3 0 0 2 2 3"[..]).chain(Failing(ErrorKind::Interrupted));
    assert_eq!(transcript(Problem::Torus, input), "#1 2\ncannot read the input: other error");
    let error =
        gridhop::solve(Problem::Knight, KNIGHT.as_bytes(), &mut [0; 3][..], &Options::new()).unwrap_err();
    assert!(matches!(error.cause, Cause::Write(_)));
}

#[test]
fn a_failed_read_or_write_gives_its_source() {
    let kind = |error: &dyn std::error::Error| error.source()?.downcast_ref().map(io::Error::kind);
    let read = gridhop::solve(Problem::Room, Failing(ErrorKind::TimedOut), Vec::new(), &Options::new());
    let write = gridhop::solve(Problem::Knight, KNIGHT.as_bytes(), &mut [0; 3][..], &Options::new());
    for (error, expected) in [(read, ErrorKind::TimedOut), (write, ErrorKind::WriteZero)] {
        let error = error.unwrap_err();
        assert_eq!([kind(&error), kind(&error.cause)], [Some(expected); 2]);
    }
}

#[test]
fn a_compressed_input_is_named() {
    let files: [(&[u8], &str); 3] =
        [(b"\x1f\x8b\x08\x08in.txt\n\xe4", "gzip"), (b"PK\x03\x04\nx", "zip"), (b"\x28\xb5\x2f\xfd", "zstd")];
    for (bytes, packer) in files {
        let found = transcript(Problem::Knight, bytes);
        assert!(
            found.ends_with(&format!("with {packer}: unpack it first")) && !found.contains("title"),
            "{found}"
        );
    }
}

#[test]
fn numbers_alone_are_read_as_a_solver_reads_them() {
    let mut random = workload::Random::new(1);
    for count in [0, 5, 900, 30_000] {
        let numbers = Vec::from_iter((0..count).map(|_| random.below(u32::MAX) >> random.below(32)));
        let text = String::from_iter(numbers.iter().map(|number| format!("{number}\n")));
        let spellings = [
            text.trim().into(),
            format!("\u{feff}{}", text.replace('\n', " \r\n")).into(),
            text.replace('\n', ";\u{a0}\t0000000000000000").trim_end_matches('0').into(),
            utf16(&text, u16::to_be_bytes),
        ];
        for tier in gridhop::internals::tested_tiers() {
            for bytes in &spellings {
                let mut found = vec![7];
                gridhop::internals::parse_numbers(tier, bytes, &mut found).unwrap();
                assert!(found[0] == 7 && found[1..] == numbers, "{count} on {tier}");
            }
        }
        for (fault, message) in
            [("1 2x", "4: unexpected 'x'"), ("1 4294967296", "3: the number is too large")]
        {
            let mut found = Vec::new();
            let error =
                gridhop::parse_numbers(format!("{text}{fault}\n3").as_bytes(), &mut found).unwrap_err();
            assert!(error.to_string().starts_with(&format!("{}:{message}", count + 1)), "{error}");
            assert!(found == [&numbers[..], &[1]].concat());
        }
    }
}

const SCRAPS: &[&[u8]] = &[
    b"0",
    b"1",
    b"9",
    b" ",
    b"\n",
    b"\r",
    b"\r\n",
    b"\t",
    b";",
    b",",
    b"-",
    b".",
    b"a",
    b"\0",
    b"\xc2",
    b"\xff",
    b"\xc2\xa0",
    b"\xe3\x80\x80",
    b"\xf0\x9f\x90\xb4",
    b"000000000000",
    b" 4294967295 ",
    b" 4294967296 ",
    b"",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_inputs_read_as_the_reference_reads_them(
        problem in select(Problem::ALL),
        (count, size, seed) in (0..6u32, 1..9u32, any::<u64>()),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, select(SCRAPS)), 0..4),
        sizes in prop::collection::vec(1..90usize, 1..4),
        (as_utf16, cut) in (prop::bool::weighted(0.2), 0..4usize),
        threads in 1..3usize,
    ) {
        let mut bytes = workload::input(&Shape::cases(problem, "random", count, size, seed));
        for (place, removed, scrap) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), scrap.iter().copied());
        }
        if as_utf16 {
            bytes = utf16(&String::from_utf8_lossy(&bytes), u16::to_be_bytes);
            bytes.truncate(bytes.len().saturating_sub(cut));
        }
        compare(problem, if seed % 2 == 0 { Engine::Bitboard } else { Engine::Formula }, &bytes, &sizes, threads);
    }
}
