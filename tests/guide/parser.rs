//! One line of text, through the scanner's stages.

use crate::kernel::scan::methods::slots::{Batch, Size, Slots, fill};
use crate::kernel::scan::window::{EndFinder, LEAD, WINDOW};
use crate::kernel::scan::word::eight_digits;
use crate::{Tier, internals};

const LINE: &str = "482913 57 1000000 8041\n";

fn row(name: &str, cells: impl IntoIterator<Item = String>, between: &str) -> String {
    format!("{name:12}{}", Vec::from_iter(cells).join(between)).trim_end().to_owned() + "\n"
}

pub fn worked() -> String {
    let shown = |byte: u8| if byte.is_ascii_digit() { char::from(byte) } else { '_' }.to_string();
    let bits = |mask: u64| (0..LINE.len()).map(move |bit| (mask >> bit & 1).to_string());
    let mut inside = [0];
    internals::digit_masks(Tier::best(), LINE.as_bytes(), &mut inside);
    let mut lines = row("text", LINE.bytes().map(shown), " ") + &row("digits", bits(inside[0]), " ");
    lines += &row("ends", bits(EndFinder::default().ends(inside[0]).0), " ");

    let text = format!("{:LEAD$}{LINE:WINDOW$}", "");
    let mut slots = Slots::new();
    let count = fill(
        Tier::best().cpu().unwrap(),
        &mut slots,
        &Batch { text: text.as_bytes(), inside: &inside },
        Size::Short,
    );
    let slots = Vec::from_iter(slots.words()[..count].iter().map(|word| word.to_le_bytes()));
    lines += "\n";
    lines += &row("slots", slots.iter().map(|slot| slot.map(shown).join(" ")), " | ");

    let mut numbers = Vec::new();
    crate::parse_numbers(LINE.as_bytes(), &mut numbers).unwrap();
    for (name, width) in [("kept", 1), ("multiply 1", 2), ("multiply 2", 4), ("multiply 3", 8)] {
        let stage = |(slot, number): (&[u8; 8], &u32)| {
            let first = slot.iter().rposition(|byte| !byte.is_ascii_digit()).unwrap() + 1;
            let kept: [u8; 8] = std::array::from_fn(|at| if at < first { 0 } else { slot[at] - b'0' });
            assert_eq!(eight_digits(u64::from_le_bytes(kept)), *number);
            let joined = |group: &[u8]| {
                eight_digits(group.iter().fold(0, |word, &digit| word >> 8 | u64::from(digit) << 56))
            };
            Vec::from_iter(kept.chunks(width).map(|group| format!("{:1$}", joined(group), 2 * width - 1)))
                .join(" ")
        };
        lines += &row(name, slots.iter().zip(&numbers).map(stage), " | ");
    }
    lines
}
