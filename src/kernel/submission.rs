//! The main loop of a submission: read a block, scan it, answer its cases, write the answers.
//!
//! It diagnoses nothing. Any byte but a digit parts two numbers, and a broken rule ends the run.

use std::io::{self, Read, Write};

use super::buffer::zeros;
use super::format::{Answers, Format, MAX_UNUSED};
use super::scan::cursor::capacity;

const CACHE_LINE: usize = 64;
const BLOCK_BYTES: usize = 64 << 10;
/// Of an unfinished number, only so many digits matter: any before them are leading zeros.
const MOST_CARRIED: usize = 16;

/// Answers standard input on standard output. `scan` fills in a text's numbers, and counts them.
pub fn run<F: Format>(mut scan: impl FnMut(&[u8], &mut [u32]) -> usize, mut format: F) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut output = io::stdout().lock();
    let mut buffer: Vec<u8> = zeros(CACHE_LINE + MOST_CARRIED + BLOCK_BYTES);
    // The system copies fastest to the start of a cache line.
    let skipped = (buffer.as_ptr() as usize + MOST_CARRIED).wrapping_neg() % CACHE_LINE;
    let text = &mut buffer[skipped..][..MOST_CARRIED + BLOCK_BYTES];
    let mut numbers = zeros(MAX_UNUSED + capacity(text.len()));
    let mut answers = Answers::default();
    // The digits of an unfinished number, and the numbers of an unfinished case, wait in front.
    let mut carried = 0;
    let mut unused = 0;
    loop {
        let end = MOST_CARRIED + input.read(&mut text[MOST_CARRIED..])?;
        let is_last = end == MOST_CARRIED;
        let block = &text[MOST_CARRIED - carried..end];
        let unfinished = block.iter().rev().take_while(|byte| !is_last && byte.is_ascii_digit()).count();
        let whole = &block[..block.len() - unfinished];
        let count = unused + scan(whole, &mut numbers[unused..]);
        let fed = answers.feed(&mut format, &numbers[..count]);
        output.write_all(answers.printer.take())?;
        match fed {
            Ok(used) if !is_last && !answers.complete() => {
                numbers.copy_within(used..count, 0);
                unused = count - used;
                carried = unfinished.min(MOST_CARRIED);
                text.copy_within(end - carried..end, MOST_CARRIED - carried);
            }
            _ => return output.flush(),
        }
    }
}
