use super::bulk::Scratch;
use super::checked::{Scanned, checked_numbers};
use super::cursor::capacity;
use super::lenient::any_numbers;
use crate::internals::tested_cpus;
use crate::workload::Random;

fn naive(text: &[u8]) -> Option<(Vec<u32>, u64)> {
    let text = str::from_utf8(text).ok()?;
    let words = text.split([' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
    let plain = |word: &str| word.len() <= 15 && word.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = words.map(|word| word.parse().ok().filter(|_| plain(word))).collect::<Option<_>>()?;
    Some((numbers, text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64))
}

thread_local! {
    /// Kept from text to text, so that anything left over shows.
    static SCRATCH: std::cell::Cell<Option<Vec<[Scratch; 2]>>> = const { std::cell::Cell::new(None) };
}

fn compare(text: &[u8]) {
    let expected = naive(text);
    let blanked = Vec::from_iter(text.iter().map(|&byte| if byte.is_ascii_digit() { byte } else { b' ' }));
    let lenient: Option<Vec<u32>> =
        str::from_utf8(&blanked).unwrap().split_whitespace().map(|word| word.parse().ok()).collect();
    let mut numbers = vec![0; capacity(text.len())];
    let mut scratches =
        SCRATCH.take().unwrap_or_else(|| tested_cpus().map(|_| [Scratch::new(), Scratch::new()]).collect());
    for (cpu, [checked_scratch, lenient_scratch]) in tested_cpus().zip(&mut scratches) {
        let found = checked_numbers(cpu, text, &mut numbers, checked_scratch);
        let found = found.map(|Scanned { numbers: count, line_ends }| (numbers[..count].to_vec(), line_ends));
        assert!(found == expected, "{cpu:?} on {}", text.escape_ascii());
        numbers.fill(0);
        let count = any_numbers(cpu, text, &mut numbers, lenient_scratch);
        assert!(
            lenient.as_ref().is_none_or(|all| *all == numbers[..count]),
            "{cpu:?} on {}",
            text.escape_ascii()
        );
    }
    SCRATCH.set(Some(scratches));
}

/// A number of each of these widths, with a space after it. None is past 32 bits.
fn of_widths(widths: impl IntoIterator<Item = u32>, random: &mut Random) -> Vec<u8> {
    let number = |width: u32| {
        let limit = 10u32.checked_pow(width).unwrap_or(u32::MAX);
        format!("{:01$} ", random.below(limit), width as usize).into_bytes()
    };
    widths.into_iter().flat_map(number).collect()
}

#[test]
fn every_length_of_number_at_every_alignment() {
    for before in 0..200 {
        for digits in 1..=17 {
            for after in ["", "\r\n7", &" 12 3".repeat(60)] {
                let lead = &"1 23 ".repeat(40)[..before];
                let number = &"00000004294967295"[17 - digits..];
                compare(format!("{lead} {number}{after}").as_bytes());
            }
        }
    }
}

#[test]
fn every_byte_at_every_alignment() {
    for byte in 0..=255 {
        for at in 0..200 {
            let mut text = b"12 3\r\n".repeat(50);
            text[at] = byte;
            compare(&text);
        }
    }
}

#[test]
fn a_bad_byte_at_every_offset_of_a_run() {
    for width in 1..=10 {
        let clean = of_widths(vec![width; 400 / (width as usize + 1)], &mut Random::new(1));
        for at in 0..clean.len() {
            for byte in [0, b'\t', b'\n', b'\r', 0x1f, b' ', b'!', b'/', b'0', b'9', b':', 0xa0, 0xb5] {
                let mut text = clean.clone();
                text[at] = byte;
                compare(&text);
            }
        }
    }
}

#[test]
fn a_width_that_changes_inside_a_step() {
    let mut random = Random::new(1);
    for (usual, other) in (1..=8).flat_map(|usual| (1..=10).map(move |other| (usual, other))) {
        for before in 16..33 {
            for changed in [1, 2, 70] {
                compare(&of_widths(
                    [vec![usual; before], vec![other; changed], vec![usual; 70]].concat(),
                    &mut random,
                ));
            }
        }
    }
}

#[test]
fn a_number_too_large_among_long_ones() {
    let clean = of_widths((0..400).map(|index| 8 + index % 3), &mut Random::new(1));
    for number in
        ["4294967295", "4294967296", "9999999999", "000004294967295", "100000000000001", "0000000000000001"]
    {
        for at in (0..clean.len()).filter(|&at| clean[at] == b' ').step_by(7) {
            compare(&[&clean[..=at], number.as_bytes(), &clean[at..]].concat());
        }
    }
    compare(&[&clean[..], &[b'7'; 30_000], b" ", &clean].concat());
}

#[test]
fn long_stretches_of_short_numbers_with_one_kind_of_line_end() {
    let mut random = Random::new(2);
    for (longest, ending) in
        (1..=9).flat_map(|longest| ["\n", "\r\n", "\n\n"].map(|ending| (longest, ending)))
    {
        let widths = Vec::from_iter((0..4000).map(|_| random.between(1, longest)));
        let text = String::from_utf8(of_widths(widths, &mut random)).unwrap();
        compare(text.replace("3 ", &format!("3{ending}")).as_bytes());
    }
    compare(format!("{}7{}7", "1 23 ".repeat(9), "\n".repeat(40_000)).as_bytes());
}

#[test]
fn a_long_number_where_a_stretch_of_short_ones_ends() {
    // The first batches show that these are too long for `tiny`. On `avx512` a stretch of 14,280 bytes
    // follows them, and the next ends near the end of the text.
    let short = b"1 23 4567 ".repeat(4900);
    for at in (47_050..47_170).chain(short.len() - 200..short.len()).step_by(3) {
        for number in [" 98765432 ", " 987654321 ", " 000000987654321 "] {
            compare(&[&short[..at], number.as_bytes(), &short[at..]].concat());
        }
    }
}

#[test]
fn a_number_too_long_for_its_tiny_slot_at_every_place_in_a_batch() {
    let tiny = b"1 23 456\r\n".repeat(60);
    for at in 0..tiny.len() {
        for number in [" 1000 ", " 0001 ", " 12345 "] {
            // A scanner that has just met a long number would not try.
            SCRATCH.set(None);
            compare(&[&tiny[..at], number.as_bytes(), &tiny[at..]].concat());
        }
    }
}

#[test]
fn the_densest_text_fits_its_capacity() {
    for length in (0..300).chain(1000..1200) {
        compare(&b"7 ".repeat(600)[..length]);
        compare(&b"7\n".repeat(600)[..length]);
    }
}

#[test]
fn random_clean_text() {
    let mut random = Random::new(1);
    for longest in (1..=10).cycle().take(120) {
        let mut text = Vec::new();
        let loose = random.below(12);
        for _ in 0..random.below(6000) {
            text.extend(of_widths([random.between(1, longest)], &mut random));
            text.pop();
            (0..=random.below(loose) / 2).for_each(|_| text.push(b"  \t\r\n"[random.below(5) as usize]));
        }
        compare(&text);
    }
}
