// The fewest knight moves on a square board (BOJ 7562), by breadth-first search on bitboards.
//
// Mirror the board so that the target is at (far, near) from the start, with far >= near >= 0. No
// knight gains faster than a *pacer* who always leaps (2, 1). After k moves, square (x, y) lags him by
//
//     axis lag = 2k - x          sum lag = (3k - x - y) / 2
//
// The *frontier*, all squares that k moves reach, is a bitboard: a word for each sum lag, and a bit
// for each axis lag. A move adds a constant to both lags, so one shift moves a whole row of squares.
// No move lowers a lag, so squares that lag more than the target are dropped. That is the pruning.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

/// What each of the eight moves adds to the sum lag, and to the axis lag.
const LAGS: [(usize, u32); 8] = [(0, 0), (1, 0), (0, 1), (2, 1), (1, 3), (3, 3), (2, 4), (3, 4)];
/// Up to this side, an axis lag fits the 128 bits of a row.
const MAX_SIDE: u32 = 300;

/// One axis, mirrored: how far ahead of the start the target is, and how many lines lie behind it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Axis {
    target: i64,
    behind: i64,
}

/// The bits `first..=last`, as far as a row has them.
fn between(first: i64, last: i64) -> u128 {
    let from = |bit: i64| u128::MAX.checked_shl(bit.max(0) as u32).unwrap_or(0);
    from(first) & !from(last + 1)
}

/// Whether exactly `moves` moves reach the target, on a board whose lines are `0..=last`.
fn reaches(last: i64, x: Axis, y: Axis, moves: i64) -> bool {
    let target_row = (3 * moves - x.target - y.target) as usize / 2;
    let target_bit = 2 * moves - x.target;
    let mut frontier = vec![0u128; target_row + 1];
    frontier[0] = 1;
    for level in 1..=moves {
        // From the last row up, so that each row is made from rows of the level before.
        for row in (0..=target_row).rev() {
            let sources = LAGS.iter().filter(|&&(down, _)| down <= row);
            let squares = sources.fold(0, |squares, &(down, bits)| squares | frontier[row - down] << bits);
            // Bit b is the square (2 level - b, level - 2 row + b). These bits are the edges behind.
            let x_edge = 2 * level + x.behind;
            let y_edge = 2 * row as i64 - level - y.behind;
            frontier[row] = squares & between(x_edge - last, x_edge) & between(y_edge, y_edge + last);
        }
    }
    frontier[target_row] >> target_bit & 1 == 1
}

fn fewest_moves(side: i64, [r1, c1, r2, c2]: [i64; 4]) -> Option<i64> {
    // Published tests hold a coordinate equal to the side: that board is one larger.
    let last = (side - 1).max(r1).max(c1).max(r2).max(c2);
    assert!(last <= side, "a square is off the board");
    let axis = |from: i64, to: i64| Axis {
        target: (to - from).abs(),
        behind: if to < from { last - from } else { from },
    };
    let (rows, columns) = (axis(r1, r2), axis(c1, c2));
    let (x, y) = (rows.max(columns), rows.min(columns));
    // A move gains at most 2 on an axis and 3 on both, and changes the square's colour.
    let least = ((x.target + 1) / 2).max((x.target + y.target + 2) / 3);
    let least = least + (least + x.target + y.target) % 2;
    // A shortest route visits no square twice.
    (least..(last + 1) * (last + 1)).step_by(2).find(|&moves| reaches(last, x, y, moves))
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
    for _ in 0..next_number(&mut input) {
        let side = next_number(&mut input);
        assert!((1..=MAX_SIDE).contains(&side), "a side is from 1 to 300");
        let squares = [(); 4].map(|()| next_number(&mut input).into());
        writeln!(output, "{}", fewest_moves(side.into(), squares).unwrap_or(-1))?;
    }
    output.flush()
}
