// The longest chain of consecutive numbers through adjacent cells (SWEA 1861), with no search.
//
// Each value is in the grid once, so a *position index* can say where. A value's *successor flag*
// then says that the next value is next door, and a chain is a run of flags:
//
//     9 3 4       value      1  2  3  4  5  6  7  8  9
//     6 1 5       position   5 10  1  2  6  4  8  9  0      row * 4 + column
//     7 8 2       flag       .  .  x  x  .  x  x  .  .      3 4 5 comes before 6 7 8

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

const MAX_SIDE: u32 = 10_000;
const NOWHERE: u32 = u32::MAX;

/// Where each value is, the 1 first. A row is one longer than the side, so that the end of a row
/// does not seem to touch the start of the next.
fn position_index(side: u32, input: &mut impl BufRead) -> Vec<u32> {
    let mut positions = vec![NOWHERE; (side * side) as usize];
    for row in 0..side {
        for column in 0..side {
            let index = next_number(input).wrapping_sub(1) as usize;
            assert!(positions.get(index) == Some(&NOWHERE), "a value is out of range, or repeated");
            positions[index] = row * (side + 1) + column;
        }
    }
    positions
}

/// The start and the length of the longest chain. On a tie, the earliest.
fn longest_chain(side: u32, positions: &[u32]) -> (u32, u32) {
    let steps = positions.windows(2).map(|pair| pair[0].abs_diff(pair[1]));
    let successor_flags = steps.map(|step| step == 1 || step == side + 1);
    let mut best = (1, 1);
    let mut length = 1;
    for (flag, successor) in successor_flags.zip(2..) {
        length = if flag { length + 1 } else { 1 };
        if length > best.1 {
            best = (successor + 1 - length, length);
        }
    }
    best
}

/// The next number. Any byte but a digit parts two numbers.
fn next_number(input: &mut impl BufRead) -> u32 {
    let bytes = input.bytes().map(|byte| byte.expect("the input cannot be read"));
    let digits = bytes.skip_while(|byte| !byte.is_ascii_digit()).take_while(u8::is_ascii_digit);
    let append = |number: u32, digit: u32| number.checked_mul(10)?.checked_add(digit);
    let values = digits.map(|digit| u32::from(digit - b'0'));
    values.reduce(|number, digit| append(number, digit).expect("too large")).expect("the input ends early")
}

fn main() -> io::Result<()> {
    let mut input = BufReader::new(io::stdin());
    let mut output = BufWriter::new(io::stdout());
    for case in 1..=next_number(&mut input) {
        let side = next_number(&mut input);
        assert!((1..=MAX_SIDE).contains(&side), "a side is from 1 to 10,000");
        let (start, length) = longest_chain(side, &position_index(side, &mut input));
        writeln!(output, "#{} {} {}", case, start, length)?;
    }
    output.flush()
}
