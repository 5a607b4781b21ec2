//! The main loop of a submission: read a block, scan it, answer its cases, write the answers.
//!
//! It diagnoses nothing. Any byte but a digit parts two numbers, and a broken rule ends the run.

use std::io::{self, Read, Write};

use super::format::{Answers, Format, MAX_UNUSED};
use super::scan::plain as scan;
use super::simd::cpu::Cpu;

const BLOCK_BYTES: usize = 64 << 10;

/// Answers standard input on standard output.
pub fn run<F: Format>(cpu: Cpu, mut format: F) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut text = vec![0; BLOCK_BYTES];
    let mut numbers = vec![0; MAX_UNUSED + scan::capacity(BLOCK_BYTES)];
    let mut answers = Answers::default();
    // The digits of an unfinished number, and the numbers of an unfinished case, wait in front.
    let (mut carried, mut unused) = (0, 0);
    loop {
        let end = carried + input.read(&mut text[carried..])?;
        let is_last = end == carried;
        let digits = text[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = if is_last || digits == BLOCK_BYTES { end } else { end - digits };
        let count = match scan::plain_numbers(cpu, &text[..whole], &mut numbers[unused..]) {
            Some(plain) => unused + plain.numbers,
            None => unused + any_numbers(&text[..whole], &mut numbers[unused..]),
        };
        let fed = answers.feed(&mut format, &numbers[..count]);
        output.write_all(answers.printer.take())?;
        match fed {
            Ok(used) if !is_last && !answers.complete() => {
                numbers.copy_within(used..count, 0);
                text.copy_within(whole..end, 0);
                carried = end - whole;
                unused = count - used;
            }
            _ => return output.flush(),
        }
    }
}

/// Reads a block that the scanner left alone, such as one with a byte order mark.
fn any_numbers(text: &[u8], numbers: &mut [u32]) -> usize {
    let append = |number: u32, digit: &u8| number.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
    let runs = text.split(|byte| !byte.is_ascii_digit()).filter(|run| !run.is_empty());
    let mut count = 0;
    for run in runs {
        numbers[count] = run.iter().fold(0, append);
        count += 1;
    }
    count
}
