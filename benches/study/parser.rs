//! From text to numbers: a million of them, in three spellings.

use std::cell::LazyCell;

use gridhop::workload::{self, Shape};
use gridhop::{Problem, Tier, internals};

use crate::SEED;
use crate::ladder::{Study, all_same};

/// Fills the numbers, and gives their count.
type Parser<'a> = &'a dyn Fn(&[u8], &mut [u32]) -> usize;

pub fn ladders(study: &mut Study) {
    let inputs = [
        ("mixed_widths", "The values of a random room", Problem::Room, "random", 1, 1000),
        ("one_width", "The values of a room in order", Problem::Room, "shifted", 1, 1000),
        ("ten_digits", "Tori of any side", Problem::Torus, "random", 166_667, u32::MAX),
    ];
    for (name, about, problem, shape, cases, size) in inputs {
        let text = LazyCell::new(|| workload::input(&Shape::cases(problem, shape, cases, size, SEED)));
        let mut ladder = study.ladder(&format!("parser/{name}"), about, 1_000_002, "number");
        ladder.used(Tier::best());
        let mut rung = |name: &str, about: &str, parse: Parser| {
            ladder.rung(
                name,
                about,
                || vec![0; internals::scan_capacity(text.len())],
                |numbers| parse(&text, numbers),
                |numbers, count| {
                    let words = Vec::from_iter(str::from_utf8(&text).unwrap().split_ascii_whitespace());
                    let right = Vec::from_iter(words.iter().map(|word| word.parse().unwrap()));
                    let input = |index: usize| {
                        format!(
                            "number {index}, in {:?}",
                            words.iter().skip(index.saturating_sub(2)).take(5).collect::<Vec<_>>()
                        )
                    };
                    all_same(input, &numbers[..count], &right)
                },
            );
        };
        rung("split_whitespace", "the standard library, and str::parse", &split_whitespace);
        rung("byte_loop", "a branch for each byte", &byte_loop);
        rung("memchr_per_number", "a vector search for each number's end", &memchr_per_number);
        rung("atoi_simd", "the atoi_simd crate: vector code for one number at a time", &published_crate);
        for tier in Tier::supported() {
            let about = format!(
                "gridhop's scanner, with {tier} instructions; it also checks each byte, and counts lines"
            );
            rung(tier.name(), &about, &|text, numbers| internals::scan(tier, text, numbers).unwrap());
        }
    }
}

fn split_whitespace(text: &[u8], numbers: &mut [u32]) -> usize {
    let words = str::from_utf8(text).unwrap().split_whitespace();
    words.zip(numbers).map(|(word, number)| *number = word.parse().unwrap()).count()
}

/// One branch a byte, which mispredicts whenever a number's length is a surprise.
fn byte_loop(text: &[u8], numbers: &mut [u32]) -> usize {
    let mut count = 0;
    let mut number = 0;
    let mut in_number = false;
    for &byte in text {
        if byte.is_ascii_digit() {
            number = number * 10 + u32::from(byte - b'0');
            in_number = true;
        } else if in_number {
            numbers[count] = number;
            count += 1;
            number = 0;
            in_number = false;
        }
    }
    count
}

/// A vector search that is set up anew for seven bytes.
fn memchr_per_number(mut text: &[u8], numbers: &mut [u32]) -> usize {
    let mut count = 0;
    while let Some(end) = memchr::memchr2(b' ', b'\n', text) {
        numbers[count] = text[..end].iter().fold(0, |number, byte| number * 10 + u32::from(byte - b'0'));
        count += 1;
        text = &text[end + 1..];
    }
    count
}

/// Fast for one number, but each must wait for the length of the last.
fn published_crate(mut text: &[u8], numbers: &mut [u32]) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        let (number, length) = atoi_simd::parse_prefix_pos::<u32, false>(text).unwrap();
        numbers[count] = number;
        count += 1;
        text = &text[length + 1..];
    }
    count
}
