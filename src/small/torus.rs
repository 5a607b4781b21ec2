// The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE).
//
// The axes are independent. Each is a ring, and the shorter way round counts.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

fn ring_steps(size: u32, from: u32, to: u32) -> u32 {
    assert!(from < size && to < size, "a square is off the board");
    let direct = from.abs_diff(to);
    direct.min(size - direct)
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
        let [rows, columns, r1, c1, r2, c2] = [(); 6].map(|()| next_number(&mut input));
        writeln!(output, "#{} {}", case, ring_steps(rows, r1, r2) + ring_steps(columns, c1, c2))?;
    }
    output.flush()
}
