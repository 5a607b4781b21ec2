//! The reader against `str::parse`, and the writer against `Display`, on every tier.

use std::fmt::{Debug, Display};
use std::io::{self, Read};
use std::str::FromStr;

use super::printable::{Fixed, Printable};
use super::readable::Readable;
use super::reader::Reader;
use super::writer::Writer;
use crate::internals::{reader, tested_tiers};
use crate::workload::Random;

/// Gives at most so many bytes a read.
struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

fn readers<'a>(text: &'a [u8], sizes: &'a [usize]) -> impl Iterator<Item = Reader<Pieces<'a>>> {
    tested_tiers()
        .flat_map(move |tier| sizes.iter().filter_map(move |&size| reader(tier, Pieces(text, size))))
}

/// Every token as a `T`, or else an error with its line.
fn compare<T: Readable + FromStr + PartialEq + Debug>(text: &[u8], sizes: &[usize]) {
    let mut expected = Vec::new();
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
        let tokens = line.split(|byte| b" \t\r".contains(byte)).filter(|token| !token.is_empty());
        expected.extend(
            tokens.map(|token| {
                str::from_utf8(token).ok().and_then(|token| token.parse::<T>().ok()).ok_or(number)
            }),
        );
    }
    for mut reader in readers(text, sizes) {
        for (index, expected) in expected.iter().enumerate() {
            let found = reader.try_read::<T>().map_err(|error| error.line());
            assert_eq!(&found, expected, "token {index} of {}", text[..text.len().min(300)].escape_ascii());
        }
        assert!(reader.at_end() && reader.try_read::<T>().unwrap_err().is_end());
    }
}

/// Numbers beside each power of two and of ten, of both signs.
fn extremes() -> Vec<String> {
    let powers = (0..128).map(|bits| 1u128 << bits).chain((0..39).map(|zeros| 10u128.pow(zeros)));
    let beside = powers.flat_map(|power| [power - 1, power, power + 1]).chain([u128::MAX]);
    beside.flat_map(|number| [format!("{number}"), format!("-{number}")]).collect()
}

#[test]
fn each_type_takes_exactly_its_own_numbers() {
    let odd = "-0 +7 007 -007 - -- --1 1- 1-1 + 1.0 1e3 0x1 1_0 1,0 ٣ 0000000000000000000000000000000000000000005 \
               340282366920938463463374607431768211456 109951162777600000000000 99999999999999999999";
    let text = format!("{}\n{odd}", extremes().join(" \r\n"));
    macro_rules! each {
        ($($kind:ty)*) => { $(compare::<$kind>(text.as_bytes(), &[61, 1 << 20]);)* };
    }
    each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f64 char String);
}

/// So many numbers of up to `longest` digits, or of just that many.
fn numbers(
    count: usize,
    widths: std::ops::RangeInclusive<u32>,
    is_signed: bool,
    random: &mut Random,
) -> Vec<u8> {
    let mut text = Vec::new();
    for _ in 0..count {
        text.extend((is_signed && random.below(2) == 0).then_some(b'-'));
        (0..random.between(*widths.start(), *widths.end()))
            .for_each(|_| text.push(b'0' + random.below(10) as u8));
        text.extend_from_slice([" ", " ", " ", "\n", "\r\n", " \t "][random.below(6) as usize].as_bytes());
    }
    text
}

#[test]
fn every_width_across_batches_and_buffers() {
    let mut random = Random::new(1);
    for is_signed in [false, true] {
        // Widths rise and fall, so that each size of slot follows each other.
        let mut text = Vec::new();
        for longest in (1..=19).chain([3, 18, 9, 2]) {
            text.extend(numbers(1000, longest..=longest, is_signed, &mut random));
            text.extend(numbers(1000, 1..=longest, is_signed, &mut random));
        }
        text.extend(numbers(300, 18..=26, is_signed, &mut random));
        compare::<i64>(&text, &[4099, 1 << 20]);
        compare::<u64>(&text[text.len() - 9000..], &[1, 7, 1 << 20]);
    }
    compare::<u8>(&b"7 ".repeat(40_000), &[1 << 20]);
}

#[test]
fn a_bad_byte_at_every_offset() {
    for (longest, is_signed) in [(3, false), (7, true), (15, false), (18, true)] {
        let clean = numbers(200 / longest as usize, 1..=longest, is_signed, &mut Random::new(2));
        for at in 0..clean.len() {
            for byte in [0, 0x0b, 0x1f, b'+', b'-', b'/', b':', b'x', 0x80, 0xb5] {
                let mut text = [&clean[..], b"\n"].concat();
                text[at] = byte;
                // A CR that has lost its LF might count as a line end.
                text.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\t');
                compare::<i64>(&text, &[1 << 20]);
            }
        }
    }
}

#[test]
fn tokens_and_gaps_longer_than_the_buffer() {
    let text = format!("1 {}5 {} 3{}4", "0".repeat(200_000), "9".repeat(70_000), " \n".repeat(100_000));
    compare::<u32>(text.as_bytes(), &[999, 1 << 20]);
    compare::<String>(text.as_bytes(), &[1 << 20]);
}

#[test]
fn numbers_tokens_and_lines_in_any_mix() {
    let mut random = Random::new(3);
    for ending in ["\n", "\r\n", "\r"] {
        let words = ["12", "-5", "123456789012", "é9", "#.#", "  ", "\t", "\n", "\n"];
        let clean = Vec::from_iter((0..9000).map(|_| words[random.below(9) as usize]))
            .join(" ")
            .replace("\n \n", "\n\n")
            + "x";
        let text = format!("\u{feff}{}", clean.replace('\n', ending));
        for mut reader in readers(text.as_bytes(), &[1, 50, 1 << 20]) {
            let mut rest = &clean[..];
            while !rest.is_empty() {
                assert!(random.below(4) > 0 || !reader.at_end());
                if random.below(5) == 0 {
                    let line;
                    (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
                    assert_eq!(reader.line(), line.as_bytes());
                    continue;
                }
                let token;
                (token, rest) = rest.trim_start().split_at(rest.split_whitespace().next().unwrap().len());
                match token.parse::<i64>() {
                    Ok(number) if random.below(9) > 0 => assert_eq!(reader.read::<i64>(), number),
                    _ => assert_eq!(reader.token(), token.as_bytes()),
                }
            }
            assert!(reader.at_end());
            assert_eq!(reader.try_read::<u8>().unwrap_err().line(), clean.lines().count() as u64);
        }
    }
}

#[test]
fn it_reads_no_further_than_it_is_asked() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("it waited"))
        }
    }
    assert_eq!(Reader::new(b"7\n".chain(Stalled)).try_read::<u8>().unwrap(), 7);
    let mut reader = Reader::new(b"1 a\r".chain(Stalled));
    assert_eq!((reader.read::<u8>(), reader.line()), (1, &b" a"[..]));
    assert!(reader.try_read::<u8>().unwrap_err().to_string().ends_with("cannot be read: it waited"));
}

#[test]
fn tuples_arrays_and_messages() {
    let mut reader = Reader::new(&b"1 -2 x 0.5\n3 4 5 6 1e39 \x1b[2J\n"[..]);
    assert_eq!(reader.read::<(u8, (i128, char), f32)>(), (1, (-2, 'x'), 0.5));
    assert_eq!(reader.vec::<[usize; 2]>(2), [[3, 4], [5, 6]]);
    let mut message = || reader.try_read::<f32>().unwrap_err().to_string();
    assert_eq!(message(), r#"line 2: expected f32, but found "1e39""#);
    assert_eq!(message(), r#"line 2: expected f32, but found "\u{1b}[2J""#);
    assert_eq!(message(), "line 3: expected f32, but the input has ended");
    assert!(
        Reader::new(&b"\xff\xfe1\0"[..]).try_read::<String>().unwrap_err().to_string().contains("UTF-16")
    );
}

fn printed(print: impl FnOnce(&mut Writer<&mut Vec<u8>>)) -> String {
    let mut text = Vec::new();
    print(&mut Writer::new(&mut text));
    String::from_utf8(text).unwrap()
}

#[test]
fn the_writer_prints_as_display_does() {
    fn compare<T: FromStr + Display + Printable>() {
        let values: Vec<T> =
            extremes().iter().cycle().take(20_000).filter_map(|text| text.parse().ok()).collect();
        let expected = Vec::from_iter(values.iter().map(T::to_string)).join(" ") + "\n";
        assert!(printed(|output| output.words(&values)) == expected);
    }
    macro_rules! each {
        ($($kind:ty)*) => { $(compare::<$kind>();)* };
    }
    each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 char String);

    let long = "ab".repeat(100_000);
    let text = printed(|output| {
        output.line((1, 'é', [2, 3], Fixed(0.125, 2), &b"row"[..]));
        output.put(&long);
        writeln!(output, "{:>3}", 7).unwrap();
        output.words([0; 0]);
    });
    assert!(text == format!("1 é 2 3 0.12 row\n{long}  7\n\n"));
}

/// Floats as people write them, and as they sit on the edges of the exact path.
fn decimals(random: &mut Random) -> Vec<String> {
    let edges = "0 -0 -0.0 5. .5 . -. - 1e5 +1.5 1.2.3 1..2 1.-2 16777216 16777217 9007199254740992 9007199254740993 \
                 0.00000000001 0.1234567890123456789 1234567890123456789.5 18446744073709551616.5 inf";
    let mut all = Vec::from_iter(edges.split(' ').map(String::from));
    for _ in 0..20_000 {
        let [whole, places] = [12, 14].map(|most| {
            String::from_iter((0..random.below(most)).map(|_| char::from(b'0' + random.below(10) as u8)))
        });
        all.push(format!("{}{whole}.{places}", ["", "-"][random.below(2) as usize]));
    }
    all
}

#[test]
fn floats_are_those_of_the_standard_library_bit_for_bit() {
    let mut random = Random::new(4);
    let all = decimals(&mut random);
    // An integer now and then starts a batch.
    let text = all.chunks(700).map(|some| some.join(" \r\n") + " 7 ").collect::<String>();
    for mut reader in readers(text.as_bytes(), &[100, 1 << 20]) {
        for some in all.chunks(700) {
            for token in some {
                if random.below(2) == 0 {
                    assert_eq!(
                        reader.try_read().ok().map(f64::to_bits),
                        token.parse().ok().map(f64::to_bits),
                        "{token}"
                    );
                } else {
                    assert_eq!(
                        reader.try_read().ok().map(f32::to_bits),
                        token.parse().ok().map(f32::to_bits),
                        "{token}"
                    );
                }
            }
            assert_eq!(reader.read::<u8>(), 7);
        }
    }
}

#[test]
fn fixed_prints_as_the_standard_library_does() {
    let mut random = Random::new(5);
    let mut values = Vec::from_iter(decimals(&mut random).iter().filter_map(|text| text.parse::<f64>().ok()));
    values.extend([f64::NAN, f64::MAX, f64::MIN_POSITIVE, 5e-324, 0.9999999, 4503599627370495.5, 1e-19]);
    let mut cases = Vec::from_iter(values.iter().map(|&value| Fixed(value, random.below(21) as usize)));
    // An odd count of halves, quarters and so on is a tie at one place fewer.
    cases.extend(
        (0..20_000).map(|odd| Fixed(f64::from(odd | 1) / f64::from(2 << (odd % 19)), odd as usize % 19)),
    );
    let text = printed(|output| cases.iter().for_each(|case| output.line(case)));
    for (line, case) in text.lines().zip(&cases) {
        assert_eq!(line, format!("{:.*}", case.1, case.0), "{case:?}");
    }
    assert!(printed(|output| output.put(Fixed(0.5, 70_000))) == "0.5".to_owned() + &"0".repeat(69_999));
    assert_eq!(printed(|output| output.put(Fixed(f64::INFINITY, 70_000))), "inf");
}

#[test]
fn a_grid_is_a_vector_of_tokens() {
    assert_eq!(Reader::new(&b"#.\r\n.\xff"[..]).vec::<Vec<u8>>(2), [b"#.", b".\xff"]);
}
