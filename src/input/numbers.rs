//! The scanner by itself: a text in, its numbers out.

use std::io::Read;

use super::block::unusual_numbers;
use super::slice::BYTE_ORDER_MARK;
use super::{Block, Blocks, Location, Position, Stored, decoder, needs_no_decoding};
use crate::error::Error;
use crate::kernel::scan::cursor::capacity;
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{grow, reserve};

/// A shorter text is through the scalar parser before the scanner has its memory.
const WORTH_SCANNING: usize = 8 << 10;

/// The first fault in a text of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {error}")]
#[non_exhaustive]
pub struct ParseError {
    /// The character at fault, or the start of the number at fault.
    pub location: Location,
    /// What is wrong.
    pub error: Error,
}

/// Appends the numbers of `text` to `numbers`, by the scanner that feeds the solvers.
///
/// It takes the encodings and the separators that [`solve`](crate::solve()) takes, but skips no title.
///
/// ```
/// let mut numbers = Vec::new();
/// gridhop::parse_numbers(b"3 14\r\n15;92", &mut numbers)?;
/// assert_eq!(numbers, [3, 14, 15, 92]);
///
/// let error = gridhop::parse_numbers(b"6\n5 -3", &mut numbers).unwrap_err();
/// assert_eq!((error.location.line, error.location.column), (2, 3));
/// # Ok::<(), gridhop::ParseError>(())
/// ```
///
/// # Errors
/// The text holds anything but numbers of 32 bits and separators, or memory ran out. The numbers before
/// the fault have been appended.
pub fn parse_numbers(text: &[u8], numbers: &mut Vec<u32>) -> Result<(), ParseError> {
    parse_numbers_on(Cpu::best(), text, numbers)
}

const IN_MEMORY: &str = "bytes in memory can be read";

pub fn parse_numbers_on(cpu: Cpu, text: &[u8], numbers: &mut Vec<u32>) -> Result<(), ParseError> {
    let mut decoded = Vec::new();
    let bytes = if needs_no_decoding(text) {
        text
    } else {
        decoder(text, Default::default()).read_to_end(&mut decoded).expect(IN_MEMORY);
        &decoded
    };
    if bytes.len() < WORTH_SCANNING {
        return parse_short(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes), numbers);
    }
    scan_blocks(cpu, bytes, &mut |block| {
        reserve(numbers, block.len()).map(|()| numbers.extend_from_slice(block))
    })
}

/// Hands the numbers of each block of UTF-8 to `take`.
pub fn scan_blocks(
    cpu: Cpu,
    bytes: &[u8],
    take: &mut dyn FnMut(&[u32]) -> Result<(), Error>,
) -> Result<(), ParseError> {
    let mut blocks = Stored::Bytes { bytes, passed: &|_| () }.whole().expect(IN_MEMORY);
    let mut position = Position::START;
    let mut block = Block::new().map_err(fault_at(position))?;
    while !block.is_last {
        blocks.next_block(&mut block).expect(IN_MEMORY);
        block.scan(cpu);
        take(block.numbers_after(&[])).map_err(fault_at(position))?;
        if let Some((offset, error)) = block.fault {
            return Err(ParseError { location: block.locate(position, offset), error });
        }
        block.pass(&mut position);
    }
    Ok(())
}

fn parse_short(text: &[u8], numbers: &mut Vec<u32>) -> Result<(), ParseError> {
    let mut position = Position::START;
    let before = numbers.len();
    grow(numbers, before + capacity(text.len())).map_err(fault_at(position))?;
    let (count, fault) = unusual_numbers(text, &mut numbers[before..]);
    numbers.truncate(before + count);
    let Some((offset, error)) = fault else { return Ok(()) };
    position.advance(&text[..offset]);
    Err(fault_at(position)(error))
}

fn fault_at(position: Position) -> impl Fn(Error) -> ParseError {
    move |error| ParseError { location: position.location, error }
}
