// Check it:  gridhop check --tests tests -- main.rs
// Submit it: gridhop bundle main.rs -o submission.rs

use gridhop::io::{Reader, Writer};

fn main() {
    let mut input = Reader::stdin();
    let mut output = Writer::stdout();
    let count: usize = input.read();
    let values: Vec<i64> = input.vec(count);
    output.line(values.iter().sum::<i64>());
}
