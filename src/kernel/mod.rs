//! The kernel of gridhop: the code that the tool and its one-file submissions both run.
//!
//! It uses std alone, prints no messages, and builds on Rust 1.63 in any edition.

// Rust 1.63 calls an `unsafe` block inside an `unsafe fn` unused; edition 2024 demands it.
#![allow(unused_unsafe)]

// only: tool
// A marker like the one above leaves the item below it out of submissions that have none of its tags.
#[cfg(not(target_pointer_width = "64"))]
compile_error!("gridhop needs a 64-bit target");

#[macro_use]
pub mod simd;

pub mod format;
// only: knight
pub mod knight;
pub mod print;
// only: room
pub mod room;
pub mod scan;
#[allow(dead_code)] // The tool has a main loop of its own.
pub mod submission;
// only: torus
pub mod torus;
