//! Feeds the same bytes to the reference parser and to every tier, in varied block sizes.
//!
//! `GRIDHOP_FUZZ` names the problem, or is `map` or `reader`. The first three bytes of an input pick the block
//! sizes, and the engine and the threads, the alphabet or the types; the rest is the text.

#![no_main]

use std::sync::LazyLock;

use gridhop::Problem;
use gridhop::knight::Engine;

#[path = "../library/differential.rs"]
mod differential;

static SUBJECT: LazyLock<String> = LazyLock::new(|| std::env::var("GRIDHOP_FUZZ").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let &[first, second, choices, ref text @ ..] = data {
        let sizes = [first, second]
            .map(|byte| if byte < 128 { usize::from(byte) + 1 } else { usize::from(byte - 119) << 4 });
        let problem: Problem = match SUBJECT.as_str() {
            "reader" => return differential::compare_reader(text, choices, &sizes),
            "map" => {
                differential::compare_map(text, differential::ALPHABETS[usize::from(choices % 8)], &sizes);
                return;
            }
            name => name.parse().expect("GRIDHOP_FUZZ names a problem, or is map or reader"),
        };
        let engine = if choices & 1 == 0 { Engine::Bitboard } else { Engine::Formula };
        // Threads are slow to start, so few inputs get them.
        differential::compare(problem, engine, text, &sizes, if choices >= 252 { 3 } else { 1 });
    }
});
