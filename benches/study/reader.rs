//! The public reader beside the usual ways to read a judge's numbers in Rust, one call a number.

use std::cell::LazyCell;

use gridhop::workload::Random;
use gridhop::{Tier, internals};
use proconio::source::once::OnceSource;

use crate::SEED;
use crate::ladder::{Study, all_same};

const NUMBERS: usize = 500_000;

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
        ladder.used(format_args!("gridhop_{}", Tier::best()));
        let mut rung = |name: &str, about: &str, read: &dyn Fn(&str, &mut [i64])| {
            let check =
                |found: &mut Vec<i64>, ()| all_same(|index| format!("token {index}"), found, &numbers);
            ladder.rung(name, about, || vec![0; NUMBERS], |found| read(&text, found), check);
        };
        rung("split_ascii_whitespace", "the standard library, and str::parse", &|text, found| {
            found
                .iter_mut()
                .zip(text.split_ascii_whitespace())
                .for_each(|(slot, word)| *slot = word.parse().unwrap());
        });
        rung(
            "proconio",
            "the proconio crate's input!, on the source that it uses in a release build",
            &|text, found| {
                let mut source = OnceSource::from(text);
                for slot in found {
                    proconio::input! { from &mut source, number: i64 }
                    *slot = number;
                }
            },
        );
        for tier in Tier::supported() {
            rung(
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
