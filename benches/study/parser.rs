//! From text to numbers: a million of them, in three spellings.

use std::cell::LazyCell;

use gridhop::workload::{self, Random, Shape};
use gridhop::{Problem, Tier, internals};

use crate::SEED;
use crate::ladder::{Checked, Ladder, all_same, tiers};
use crate::study::Study;

/// Fills the numbers, and gives their count. The text ends in a blank, and there is space for a number a byte.
type Parser<'a> = &'a dyn Fn(&[u8], &mut [u32]) -> usize;

const ATOI_SIMD: &str = if cfg!(any(target_feature = "sse4.1", target_feature = "neon")) {
    "the atoi_simd crate: vector code for one number at a time"
} else {
    "the atoi_simd crate's scalar fallback; its vector code needs target features at compile time"
};

pub fn ladders(study: &mut Study) {
    let inputs = [
        ("mixed_widths", "The values of a random room", Problem::Room, "random", 1, 1000, 8),
        ("one_width", "The values of a room in order", Problem::Room, "shifted", 1, 1000, 8),
        ("ten_digits", "Tori of any side", Problem::Torus, "random", 166_667, u32::MAX, 10),
    ];
    for (name, about, problem, shape, cases, size, most_digits) in inputs {
        let text = LazyCell::new(|| workload::input(&Shape::cases(problem, shape, cases, size, SEED)));
        let mut ladder = study.ladder(&format!("parser/{name}"), about, 1_000_002, "number");
        let check = |parse: &dyn Fn(&[u8]) -> Vec<u32>| {
            [&text[..], &trap(most_digits), b"\n"]
                .into_iter()
                .try_for_each(|text| compare(text, &parse(text)))
        };
        let plain_rung = |ladder: &mut Ladder, name: &str, about: &str, parse: Parser| {
            let parsed = |text: &[u8]| {
                let mut numbers = vec![0; text.len()];
                let count = parse(text, &mut numbers);
                numbers[..count].to_vec()
            };
            let prepare = || vec![0; text.len()];
            ladder.rung(name, about, prepare, |numbers| parse(&text, numbers), |_, _| check(&parsed));
        };
        let mut rung = |name: &str, about: &str, parse: Parser| plain_rung(&mut ladder, name, about, parse);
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
        rung("atoi_simd", ATOI_SIMD, &atoi_simd);
        #[cfg(target_arch = "x86_64")]
        if most_digits == 8 && crate::slots::is_supported() {
            ladder.link("benches/study/slots.rs", "by_stretches");
            let about = "as vector_mask, but the numbers are copied into slots, and converted in vectors";
            plain_rung(&mut ladder, "vector_slots", about, &crate::slots::vector_slots);
        }

        let tiers = tiers(name == "mixed_widths");
        ladder.used(tiers[0]);
        for tier in tiers {
            let about = format!(
                "gridhop::parse_numbers, with {tier} instructions; it also checks each byte, and counts lines"
            );
            let parse = |text: &[u8], numbers: &mut Vec<u32>| {
                numbers.clear();
                internals::parse_numbers(tier, text, numbers).unwrap();
            };
            let parsed = |text: &[u8]| {
                let mut numbers = Vec::new();
                parse(text, &mut numbers);
                numbers
            };
            match (tier, name) {
                (Tier::Avx512, _) => ladder.link("src/kernel/scan/methods/avx512.rs", "gather"),
                (Tier::Avx2 | Tier::Neon, "one_width") => {
                    ladder.link("src/kernel/scan/methods/runs.rs", "run_on")
                }
                _ => ladder.link("src/kernel/scan/methods/slots.rs", "fill_on"),
            }
            ladder.rung(
                tier.name(),
                &about,
                Vec::new,
                |numbers| parse(&text, numbers),
                |_, ()| check(&parsed),
            );
        }
    }
}

/// Numbers of every width, zeros among them, with every kind of blank before them.
fn trap(most_digits: u32) -> Vec<u8> {
    let blanks = ["\n", " ", "  ", "\r\n", "\t", " \n\n"];
    let mut random = Random::new(SEED);
    let mut text = String::new();
    for _ in 0..2000 {
        let digits = &random.below(u32::MAX).to_string();
        let width = random.below(most_digits + 1) as usize;
        text += blanks[random.below(blanks.len() as u32) as usize];
        text += if width == 0 { "0" } else { &digits[..width.min(digits.len())] };
    }
    (text + "\n").into()
}

fn compare(text: &[u8], numbers: &[u32]) -> Checked {
    let text = str::from_utf8(text).unwrap();
    let words = Vec::from_iter(text.split_ascii_whitespace());
    let around = |index: usize| {
        let start =
            words.get(index.saturating_sub(1)).map_or(0, |word| word.as_ptr().addr() - text.as_ptr().addr());
        format!("number {index}, near {:?}", &text[start..text.len().min(start + 40)])
    };
    all_same(around, numbers, &Vec::from_iter(words.iter().map(|word| word.parse().unwrap())))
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
        let digits = word.wrapping_shl(64 - 8 * length as u32) & (0x0f * EACH_BYTE);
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
        // A further blank has no digits, and its number is overwritten.
        count += usize::from(length > 0);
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
    while let Some(end) = memchr::memchr3(b' ', b'\n', b'\t', text) {
        let digits = text[..end].strip_suffix(b"\r").unwrap_or(&text[..end]);
        numbers[count] = digits.iter().fold(0, |number, byte| number * 10 + u32::from(byte - b'0'));
        count += usize::from(!digits.is_empty());
        text = &text[end + 1..];
    }
    count
}

/// Fast for one number, but each must wait for the length of the last.
fn atoi_simd(mut text: &[u8], numbers: &mut [u32]) -> usize {
    let mut count = 0;
    while !text.is_empty() {
        let (number, length) = atoi_simd::parse_prefix_pos::<u32, false>(text).unwrap_or((0, 0));
        numbers[count] = number;
        count += usize::from(length > 0);
        text = &text[length + 1..];
    }
    count
}
