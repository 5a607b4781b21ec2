//! The public reader beside the usual ways to read a judge's numbers in Rust, one call a number.

use std::cell::LazyCell;

use gridhop::internals;
use gridhop::workload::Random;
use proconio::source::once::OnceSource;

use crate::SEED;
use crate::ladder::{Ladder, all_same, tiers};
use crate::study::Study;

const NUMBERS: usize = 500_000;

/// Loose blanks, and the extremes.
const TRAP: (&str, [i64; 5]) =
    (" 0  -7\r\n\n9223372036854775807\t-9223372036854775808 007", [0, -7, i64::MAX, i64::MIN, 7]);

/// Makes a number from random bits.
type Kind = fn(u64) -> i64;

const KINDS: [(&str, &str, Kind); 5] = [
    ("2_digits", "Numbers below 100", |bits| (bits % 100) as i64),
    ("9_digits", "Numbers below a billion", |bits| (bits % 1_000_000_000) as i64),
    ("9_signed", "Numbers up to a billion, of either sign", |bits| {
        (bits % 2_000_000_001) as i64 - 1_000_000_000
    }),
    ("18_digits", "Numbers of 18 digits", |bits| (bits % 10u64.pow(18)) as i64),
    ("any_width", "Numbers of any width and sign", |bits| bits as i64 >> (1 + bits % 63)),
];

pub fn ladders(study: &mut Study) {
    for (name, about, kind) in KINDS {
        let numbers =
            LazyCell::new(|| {
                let mut random = Random::new(SEED);
                Vec::from_iter((0..NUMBERS).map(|_| {
                    kind(u64::from(random.below(u32::MAX)) << 32 | u64::from(random.below(u32::MAX)))
                }))
            });
        let text = LazyCell::new(|| {
            String::from_iter(numbers.chunks(2).map(|two| format!("{} {}\n", two[0], two[1])))
        });
        let mut ladder = study.ladder(&format!("reader/{name}"), about, NUMBERS, "number");
        ladder.used(format_args!("gridhop_{}", tiers(false)[0]));
        let rung = |ladder: &mut Ladder, name: &str, about: &str, read: &dyn Fn(&str, &mut [i64])| {
            let check = |found: &mut Vec<i64>, ()| {
                all_same(|index| format!("token {index}"), found, &numbers)?;
                read(TRAP.0, &mut found[..TRAP.1.len()]);
                all_same(|_| format!("{:?}", TRAP.0), &found[..TRAP.1.len()], &TRAP.1)
            };
            ladder.rung(name, about, || vec![0; NUMBERS], |found| read(&text, found), check);
        };
        rung(
            &mut ladder,
            "split_ascii_whitespace",
            "the standard library, and str::parse",
            &|text, found| {
                found
                    .iter_mut()
                    .zip(text.split_ascii_whitespace())
                    .for_each(|(slot, word)| *slot = word.parse().unwrap());
            },
        );
        rung(
            &mut ladder,
            "proconio",
            "the proconio crate's input_once!, whose source holds the whole input",
            &|text, found| {
                let mut source = OnceSource::from(text);
                for slot in found {
                    proconio::input! { from &mut source, number: i64 }
                    *slot = number;
                }
            },
        );
        for tier in tiers(false) {
            ladder.link("src/kernel/io/scanner.rs", "scan_on");
            rung(
                &mut ladder,
                &format!("gridhop_{tier}"),
                &format!("gridhop::io::Reader, with {tier} instructions"),
                &|text, found| {
                    let mut reader = internals::reader(tier, text.as_bytes()).unwrap();
                    found.iter_mut().for_each(|slot| *slot = reader.read());
                },
            );
        }
    }
}
