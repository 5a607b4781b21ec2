//! What bounds the last step of each ladder: the part of its work that no method can avoid, timed alone.

use std::cell::LazyCell;

use gridhop::workload::{self, Shape};
use gridhop::{Problem, Tier, internals};

use crate::SEED;
use crate::ladder::{all_same, same};
use crate::study::Study;

const CELLS: usize = 1_000_000;

pub fn ladders(study: &mut Study) {
    let rooms = LazyCell::new(|| Shape::cases(Problem::Room, "random", 1, 1000, SEED));
    let text = LazyCell::new(|| workload::input(&rooms));
    study.ladder("bounds/parser", "The text of parser/mixed_widths", CELLS + 2, "number").rung(
        "masks_alone",
        "finds the digits, and stores a word for each number, but converts nothing",
        || vec![0; CELLS + 2],
        |numbers| masks_alone(&text, numbers),
        |_, count| same("the count of numbers", count, CELLS + 2),
    );

    let trips = LazyCell::new(|| crate::knight::trips("random", 4096, 300));
    study.ladder("bounds/knight", "The trips of knight/side_300", 4096, "trip").rung(
        "loads_alone",
        "loads each trip, and stores its side for an answer",
        || (),
        |()| Vec::from_iter(trips.iter().map(|trip| Some(trip.side))),
        |(), sides| all_same(|index| format!("trip {index}"), &sides, &[Some(300); 4096]),
    );

    study.ladder("bounds/room", "The room of room/random", CELLS, "cell").rung(
        "bits_alone",
        "sets one bit for each value, and compares nothing",
        || vec![0; CELLS / 64 + 1],
        |bits| bits_alone(crate::room::values(&rooms[0]), bits),
        |bits, ()| {
            same("the bits that are set", bits.iter().map(|word| word.count_ones()).sum(), CELLS as u32)
        },
    );
}

fn masks_alone(text: &[u8], numbers: &mut [u32]) -> usize {
    let mut masks = [0; 64];
    let (mut count, mut digit_before) = (0, 0);
    for bytes in text.chunks(64 * masks.len()) {
        internals::digit_masks(Tier::best(), bytes, &mut masks);
        let first = count;
        for &digits in &masks[..bytes.len().div_ceil(64)] {
            count += (digits & !(digits << 1 | digit_before)).count_ones() as usize;
            digit_before = digits >> 63;
        }
        numbers[first..count].fill(1);
    }
    count
}

fn bits_alone(values: &[u32], bits: &mut [u64]) {
    bits.fill(0);
    values.iter().for_each(|&value| bits[value as usize / 64] |= 1 << (value % 64));
}
