//! The main loop of a submission: read a block, scan it, answer its cases, write the answers.
//!
//! It diagnoses nothing. Any byte but a digit parts two numbers, and a broken rule ends the run.

use std::io::{self, Read, Write};

use super::format::{Answers, Format, MAX_UNUSED};
use super::scan::reader::capacity;
use super::simd::cpu::Cpu;

const BLOCK_BYTES: usize = 64 << 10;

/// Answers standard input on standard output.
pub fn run<F: Format>(cpu: Cpu, scan: fn(Cpu, &[u8], &mut [u32]) -> usize, mut format: F) -> io::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut text = vec![0; BLOCK_BYTES];
    let mut numbers = vec![0; MAX_UNUSED + capacity(BLOCK_BYTES)];
    let mut answers = Answers::default();
    // The digits of an unfinished number, and the numbers of an unfinished case, wait in front.
    let (mut carried, mut unused) = (0, 0);
    loop {
        let end = carried + input.read(&mut text[carried..])?;
        let is_last = end == carried;
        let digits = text[..end].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = if is_last || digits == BLOCK_BYTES { end } else { end - digits };
        let count = unused + scan(cpu, &text[..whole], &mut numbers[unused..]);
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
