//! Feeds the same bytes to the reference parser and to every tier, in varied block sizes.
//!
//! `GRIDHOP_FUZZ` names the problem. The first three bytes of an input pick the block sizes, the
//! engine and the threads; the rest is the text.

#![no_main]

use std::sync::LazyLock;

use gridhop::Problem;
use gridhop::knight::Engine;

#[path = "../library/differential.rs"]
mod differential;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| {
    let name = std::env::var("GRIDHOP_FUZZ").unwrap_or_default();
    name.parse().expect("GRIDHOP_FUZZ names a problem")
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let &[first, second, choices, ref text @ ..] = data {
        let sizes = [first, second]
            .map(|byte| if byte < 128 { usize::from(byte) + 1 } else { usize::from(byte - 119) << 4 });
        let engine = if choices & 1 == 0 { Engine::Bitboard } else { Engine::Formula };
        // Threads are slow to start, so few inputs get them.
        differential::compare(*PROBLEM, engine, text, &sizes, if choices >= 252 { 3 } else { 1 });
    }
});
