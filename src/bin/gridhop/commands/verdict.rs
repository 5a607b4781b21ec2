//! Whether a rival is faster than the program, in words.

use std::cmp::Ordering;

use gridhop::internals::{FEWEST_ROUNDS, shown_order};

/// Two copies of one program can differ by this much, by where their pages lie in memory.
const LAYOUT_NOISE: f64 = 0.02;

/// `interval` is of the rival's time over the program's.
pub fn verdict(rival: &str, interval: Option<[f64; 2]>) -> String {
    let Some([low, high]) = interval else {
        return format!(
            "Against {rival}: no difference that this run can show; that takes --rounds {FEWEST_ROUNDS} or more."
        );
    };
    match shown_order([low, high], LAYOUT_NOISE) {
        Ordering::Greater => format!("Against {rival}: the program is faster, {low:.2} to {high:.2} times."),
        Ordering::Less => {
            format!("Against {rival}: the program is slower, {:.2} to {:.2} times.", 1.0 / high, 1.0 / low)
        }
        Ordering::Equal => format!(
            "Against {rival}: no difference that this run can show ({low:.2} to {high:.2} times the program's time)."
        ),
    }
}
