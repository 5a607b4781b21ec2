//! Some numbers, and then queries: `sum FIRST LAST` or `mean FIRST LAST`, counted from 1.

use gridhop::io::{Fixed, Reader, Writer};

fn main() {
    let mut input = Reader::stdin();
    let mut output = Writer::stdout();
    let (count, queries): (usize, usize) = input.read();
    let mut sums = vec![0];
    for value in input.vec::<i64>(count) {
        sums.push(sums[sums.len() - 1] + value);
    }
    for _ in 0..queries {
        let wants_mean = input.token() == b"mean";
        let (first, last): (usize, usize) = input.read();
        let sum = sums[last] - sums[first - 1];
        if wants_mean {
            output.line(Fixed(sum as f64 / (last - first + 1) as f64, 6));
        } else {
            output.line(sum);
        }
    }
}
