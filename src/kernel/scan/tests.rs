use super::plain::{Plain, capacity, plain_numbers};
use crate::kernel::simd::cpu::Cpu;
use crate::workload::Random;

fn naive(text: &[u8]) -> Option<(Vec<u32>, u64)> {
    let text = str::from_utf8(text).ok()?;
    let words = text.split([' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
    let plain = |word: &str| word.len() <= 8 && word.bytes().all(|byte| byte.is_ascii_digit());
    let numbers = words.map(|word| plain(word).then(|| word.parse().unwrap())).collect::<Option<_>>()?;
    Some((numbers, text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64))
}

fn compare(text: &[u8]) {
    let expected = naive(text);
    for cpu in Cpu::detect() {
        let mut numbers = vec![0; capacity(text.len())];
        let found = plain_numbers(cpu, text, &mut numbers);
        let found = found.map(|Plain { numbers: count, line_ends }| (numbers[..count].to_vec(), line_ends));
        assert_eq!(found, expected, "{cpu:?} on {:?}", text.escape_ascii().to_string());
    }
}

#[test]
fn every_length_of_number_at_every_alignment() {
    for before in 0..300 {
        for digits in 1..=11 {
            for after in ["", " ", "\r\n", "\r\n7"] {
                compare(format!("{}{}{after}", " ".repeat(before), &"98765432109"[..digits]).as_bytes());
            }
        }
    }
}

#[test]
fn every_byte_at_every_alignment() {
    for byte in 0..=255 {
        for at in 0..300 {
            let mut text = b"12 3\r\n".repeat(50);
            text[at] = byte;
            compare(&text);
        }
    }
}

#[test]
fn the_densest_text_fits_its_capacity() {
    for length in (0..300).chain(1000..1200) {
        compare(&b"7 ".repeat(600)[..length]);
    }
}

#[test]
fn random_plain_text() {
    let mut random = Random::new(1);
    for longest in (1..=8).cycle().take(200) {
        let mut text = Vec::new();
        for _ in 0..random.below(1500) {
            (0..random.between(1, longest)).for_each(|_| text.push(b'0' + random.below(10) as u8));
            (0..=random.below(9) / 4).for_each(|_| text.push(b"  \t\r\n"[random.below(5) as usize]));
        }
        compare(&text);
    }
}
