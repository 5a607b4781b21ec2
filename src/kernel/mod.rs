//! The code that a one-file submission is made of.
//!
//! The kernel uses std alone, prints no messages, and builds on Rust 1.63 in any edition. A comment
//! `// only: TAG...` above an item leaves that item out of submissions that have none of the tags.

// Rust 1.63 calls an `unsafe` block inside an `unsafe fn` unused; edition 2024 demands it.
#![allow(unused_unsafe)]

#[macro_use]
pub mod simd;

pub mod format;
// only: knight
pub mod knight;
pub mod print;
// only: room
pub mod room;
pub mod scan;
// The tool has a main loop of its own.
#[allow(dead_code)]
pub mod submission;
// only: torus
pub mod torus;
