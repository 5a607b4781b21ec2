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
        let check = |numbers: &[u32]| {
            let words = Vec::from_iter(str::from_utf8(&text).unwrap().split_ascii_whitespace());
            let right = Vec::from_iter(words.iter().map(|word| word.parse().unwrap()));
            let around = |index: usize| Vec::from_iter(words.iter().skip(index.saturating_sub(2)).take(5));
            all_same(|index| format!("number {index}, in {:?}", around(index)), numbers, &right)
        };
        let mut rung = |name: &str, about: &str, parse: Parser| {
            let prepare = || vec![0; text.len()];
            ladder.rung(
                name,
                about,
                prepare,
                |numbers| parse(&text, numbers),
                |numbers, count| check(&numbers[..count]),
            );
        };
        rung("split_whitespace", "the standard library, and str::parse", &split_whitespace);
        rung("byte_loop", "a branch for each byte", &byte_loop);
        rung(
            "eight_in_a_word",
            "eight digits at once in an ordinary register, by three multiplies",
            &eight_in_a_word,
        );
        rung(
            "vector_mask",
            "a vector mask says where numbers start; each is converted as in eight_in_a_word",
            &vector_mask,
        );
        rung("memchr_per_number", "a vector search for each number's end", &memchr_per_number);
        rung("atoi_simd", "the atoi_simd crate: vector code for one number at a time", &published_crate);
        for tier in Tier::supported() {
            let about = format!(
                "gridhop::parse_numbers, with {tier} instructions; it also checks each byte, and counts lines"
            );
            let parse = |numbers: &mut Vec<u32>| {
                numbers.clear();
                internals::parse_numbers(tier, &text, numbers).unwrap();
            };
            ladder.rung(tier.name(), &about, Vec::new, parse, |numbers, ()| check(numbers));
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

/// The number that `text` starts with, and its digits.
#[inline(always)]
fn by_words(text: &[u8]) -> (u32, usize) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let (mut number, mut length) = (0, 0);
    if let Some(&bytes) = text.first_chunk() {
        // Of digits and blanks, only digits have the bit 0x10.
        let word = u64::from_le_bytes(bytes);
        length = (!word & (0x10 * EACH_BYTE)).trailing_zeros() as usize / 8;
        let digits = (word << (64 - 8 * length)) & (0x0f * EACH_BYTE);
        let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
        if length < 8 {
            return (number, length);
        }
    }
    while text[length].is_ascii_digit() {
        number = number * 10 + u32::from(text[length] - b'0');
        length += 1;
    }
    (number, length)
}

/// No branch depends on a short number's length, but each load waits for the length before it.
fn eight_in_a_word(mut text: &[u8], numbers: &mut [u32]) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        let (number, length) = by_words(text);
        numbers[count] = number;
        count += 1;
        text = &text[length + 1..];
    }
    count
}

/// The mask gives all the places in 64 bytes, so the conversions no longer wait for each other.
fn vector_mask(text: &[u8], numbers: &mut [u32]) -> usize {
    let mut masks = [0; 64];
    let (mut count, mut digit_before) = (0, 0);
    for (chunk, bytes) in text.chunks(64 * masks.len()).enumerate() {
        internals::digit_masks(Tier::best(), bytes, &mut masks);
        for (window, &digits) in masks[..bytes.len().div_ceil(64)].iter().enumerate() {
            let rest = &text[64 * (masks.len() * chunk + window)..];
            let mut starts = digits & !(digits << 1 | digit_before);
            digit_before = digits >> 63;
            while starts != 0 {
                numbers[count] = by_words(&rest[starts.trailing_zeros() as usize..]).0;
                count += 1;
                starts &= starts - 1;
            }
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
