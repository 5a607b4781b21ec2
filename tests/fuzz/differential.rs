//! Feeds the same bytes to the reference parser and to every tier, in varied block sizes.
//!
//! `GRIDHOP_FUZZ` names the problem, or is `map`. The first three bytes of an input pick the block
//! sizes, and the engine and the threads or the alphabet; the rest is the text.

#![no_main]

use std::sync::LazyLock;

use gridhop::Problem;
use gridhop::knight::Engine;

#[path = "../library/differential.rs"]
mod differential;

static PROBLEM: LazyLock<Option<Problem>> = LazyLock::new(|| {
    let name = std::env::var("GRIDHOP_FUZZ").unwrap_or_default();
    (name != "map").then(|| name.parse().expect("GRIDHOP_FUZZ names a problem, or is map"))
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let &[first, second, choices, ref text @ ..] = data {
        let sizes = [first, second]
            .map(|byte| if byte < 128 { usize::from(byte) + 1 } else { usize::from(byte - 119) << 4 });
        let Some(problem) = *PROBLEM else {
            differential::compare_map(text, differential::ALPHABETS[usize::from(choices % 8)], &sizes);
            return;
        };
        let engine = if choices & 1 == 0 { Engine::Bitboard } else { Engine::Formula };
        // Threads are slow to start, so few inputs get them.
        differential::compare(problem, engine, text, &sizes, if choices >= 252 { 3 } else { 1 });
    }
});
