//! The study: ladders with one rung a technique, whole inputs, size sweeps, and route's shapes.
//!
//! A rung is one way to do a job, and a ladder the rungs that share an input. Every input is seeded.
//! Before a rung is timed, its answers are checked.

#![allow(unsafe_code)] // So that a rung may use intrinsics.

mod arguments;
mod baseline;
mod bounds;
mod components;
mod knight;
mod ladder;
mod machine;
mod page;
mod parser;
mod per_item;
mod print;
mod read;
mod reader;
mod rivals;
mod room;
mod route;
#[cfg(target_arch = "x86_64")]
mod slots;
mod solve;
mod steps;
mod study;
mod summary;
mod sweep;
mod turns;

use study::Study;

const SEED: u64 = 1;

fn main() -> std::io::Result<()> {
    let mut study = Study::new()?;
    let parts = [
        knight::ladders,
        room::ladders,
        solve::whole_inputs,
        parser::ladders,
        bounds::ladders,
        read::ladders,
        print::ladder,
        sweep::sizes,
        reader::ladders,
        route::shapes,
        steps::maps,
        components::ladder,
    ];
    parts.iter().for_each(|part| part(&mut study));
    study.finish()
}
