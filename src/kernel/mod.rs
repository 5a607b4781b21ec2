//! The kernel: the code that the library and its one-file submissions both run.
//!
//! It uses std alone, prints no messages, and builds on Rust 1.63 in any edition. This file is its
//! only table of contents. A submission is a list of the others, each taken whole, so none of them
//! declares a module.

// Rust 1.63 calls an `unsafe` block inside an `unsafe fn` unused; edition 2024 demands it.
#![allow(unused_unsafe)]

#[cfg(not(target_pointer_width = "64"))]
compile_error!("gridhop needs a 64-bit target");

/// The tiers. A tier is an instruction set for which the hot loops are compiled.
#[macro_use]
pub mod simd {
    #[allow(unused_macros)] // It takes the place of `tiers` in a submission.
    mod judge_tiers;
    #[macro_use]
    mod tiers;
    #[macro_use]
    pub mod cpu;

    #[cfg(target_arch = "x86_64")]
    pub mod avx2;
    #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
    #[clippy::msrv = "1.89"]
    pub mod avx512;
    pub mod bytes;
    mod bytes_portable;
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    pub mod neon;
    pub mod portable;
    pub mod rows;
    #[cfg(target_arch = "x86_64")]
    pub mod rows_avx2;
}

/// Text to numbers.
///
/// | text | reader |
/// | --- | --- |
/// | numbers of one width | `runs`: constant shuffles |
/// | short numbers of mixed widths | `pairs`: a table of shuffles |
/// | long numbers, wide gaps, and all text on the portable tier | `words`: copied out, then converted |
/// | the ends of a block | `reader`: one number at a time |
///
/// `plain` chooses between them and checks every byte; `lenient` does neither, for a submission.
pub mod scan {
    #[cfg(target_arch = "x86_64")]
    mod avx2;
    #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
    #[clippy::msrv = "1.89"]
    mod avx512;
    pub mod lenient;
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    mod neon;
    mod pairs;
    pub mod plain;
    pub mod reader;
    mod runs;
    #[cfg(test)]
    mod tests;
    mod words;
    #[cfg(target_arch = "x86_64")]
    mod words_avx2;
    mod words_portable;
}

/// Numbers to text.
pub mod print {
    pub mod printer;
    #[cfg(test)]
    mod tests;
}

pub mod format;
pub mod submission;

/// The fewest knight moves on an open square board: by search, and in closed form.
pub mod knight {
    #[cfg(target_arch = "x86_64")]
    mod avx2;
    pub mod format;
    pub mod formula;
    mod lanes;
    mod other_tiers;
    pub mod search;
    pub mod sweep;
    #[cfg(test)]
    mod tests;
    pub mod trip;
    mod window;
}

/// The longest chain of rooms, without walking the grid. A value's successor flag says that the
/// next value is next door, and the longest chain is the longest run of flags.
pub mod room {
    #[cfg(target_arch = "x86_64")]
    mod avx2;
    pub mod flags;
    pub mod format;
    pub mod index;
    mod index_lanes;
    pub mod lanes;
    pub mod neighbours;
    mod other_tiers;
    pub mod run;
    #[cfg(test)]
    mod tests;
}

/// The fewest steps on a board that wraps around.
pub mod torus {
    pub mod format;
    pub mod ring;
}
