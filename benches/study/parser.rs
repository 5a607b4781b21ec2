//! From text to numbers: a million of them, in three spellings.

use std::cell::LazyCell;

use criterion::{Criterion, Throughput};
use gridhop::workload::{self, Shape};
use gridhop::{Problem, Tier, internals};

use crate::{Ladder, SEED};

/// Fills the numbers, and gives their count.
type Parser<'a> = &'a dyn Fn(&[u8], &mut [u32]) -> usize;

pub fn ladder(criterion: &mut Criterion) {
    let inputs = [
        ("mixed_widths", Problem::Room, "random", 1, 1000),
        ("one_width", Problem::Room, "shifted", 1, 1000),
        ("ten_digits", Problem::Torus, "random", 166_667, u32::MAX),
    ];
    for (name, problem, shape, cases, size) in inputs {
        let text = LazyCell::new(|| workload::input(&Shape::cases(problem, shape, cases, size, SEED)));
        let mut ladder = Ladder::new(criterion, &format!("parser/{name}"), Throughput::Elements(1_000_002));
        let mut rung = |name: &str, parse: Parser| {
            ladder.rung(
                name,
                || vec![0; internals::scan_capacity(text.len())],
                |numbers| parse(&text, numbers),
                |numbers, count| {
                    let words = str::from_utf8(&text).unwrap().split_ascii_whitespace();
                    words.eq(numbers[..count].iter().map(u32::to_string))
                },
            );
        };
        rung("split_whitespace", &split_whitespace);
        rung("byte_loop", &byte_loop);
        rung("memchr_per_number", &memchr_per_number);
        rung("atoi_simd", &published_crate);
        for tier in Tier::supported() {
            rung(tier.name(), &|text, numbers| internals::scan(tier, text, numbers).unwrap());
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
            count = count + 1;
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
        count = count + 1;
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
        count = count + 1;
        text = &text[length + 1..];
    }
    count
}
