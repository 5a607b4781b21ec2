//! A count, and then that many pairs of floats: prints the sum of each, to six places.

use gridhop::io::{Fixed, Reader, Writer};

fn main() {
    let mut input = Reader::stdin();
    let mut output = Writer::stdout();
    for _ in 0..input.read::<u32>() {
        let (first, second): (f64, f64) = input.read();
        output.line(Fixed(first + second, 6));
    }
}
