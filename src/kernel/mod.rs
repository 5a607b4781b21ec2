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
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    pub mod neon;
    pub mod portable;
    pub mod prefetch;
    pub mod vector;
}

pub mod bits;
pub mod buffer;

/// Text to numbers. `checked` looks at every byte; `lenient`, for a submission, does not.
pub mod scan {
    pub mod blanks;
    pub mod bulk;
    pub mod checked;
    pub mod cursor;
    pub mod lenient;
    #[cfg(test)]
    mod tests;
    pub mod window;
    pub mod word;

    /// The ways to read a stretch of text. `bulk` chooses among them.
    pub mod methods {
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        #[clippy::msrv = "1.89"]
        pub mod avx512;
        pub mod backward;
        pub mod convert;
        pub mod runs;
        pub mod slots;
        pub mod tiny;
    }

    /// What the methods need of each tier.
    pub mod arch {
        #[cfg(target_arch = "x86_64")]
        mod avx2;
        #[cfg(all(target_arch = "x86_64", feature = "avx512"))]
        #[clippy::msrv = "1.89"]
        mod avx512;
        pub mod digits;
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        mod neon;
        mod portable;
    }
}

/// Numbers to text.
pub mod print {
    pub mod digits;
    pub mod printer;
    #[cfg(test)]
    mod tests;
}

/// The public reader and writer, on `scan` and `print`.
pub mod io {
    mod by_words;
    pub mod cursor;
    mod decimal;
    pub mod error;
    #[allow(dead_code)] // It takes the place of `scanner` in a small bundle.
    mod plain_scanner;
    pub mod printable;
    pub mod readable;
    pub mod reader;
    pub mod scanner;
    #[allow(dead_code)] // It takes the place of `cursor` in a bundle whose program reads in other ways too.
    mod shared_cursor;
    mod sharing;
    pub mod source;
    #[cfg(test)]
    mod tests;
    mod text;
    mod tokens;
    pub mod writer;
}

pub mod format;
pub mod submission;

/// The fewest knight moves on an open square board: by search, and in closed form.
pub mod knight {
    pub mod edges;
    mod exact;
    pub mod format;
    pub mod formula;
    pub mod frontier;
    pub mod search;
    pub mod slide;
    #[cfg(test)]
    mod tests;
    pub mod trip;
    pub mod window;
}

/// The longest chain of cells, without walking the grid: by a position index and its successor
/// flags, or by comparing neighbours for the ends of chains.
pub mod room {
    pub mod chains;
    pub mod flags;
    pub mod format;
    pub mod index;
    pub mod neighbours;
    mod neighbours_submission;
    mod run;
    #[cfg(test)]
    mod tests;
}

/// The fewest steps on a board that wraps around.
pub mod torus {
    pub mod format;
    pub mod ring;
}
