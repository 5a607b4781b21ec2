//! From a reader to blocks of numbers, and from a number back to its line and column.
//!
//! `decode` makes UTF-8 of the bytes, `title` looks above the count, `frame` cuts the stream into
//! blocks that hold whole numbers, and `block` scans one. Only the first three must run in order.
//! `slice` does what `frame` does, for an input that is in memory or in a regular file.

mod block;
mod decode;
mod frame;
mod numbers;
mod position;
mod slice;
mod text;
mod title;

pub use block::Block;
pub use decode::{Decoder, decoder};
pub use frame::{Blocks, Framer};
pub use numbers::{ParseError, parse_numbers, parse_numbers_on, scan_blocks};
pub use position::{Location, Position};
pub use slice::{Passed, Slicer, Stored, needs_no_decoding};
pub use text::{Unit, first_unit, unfinished_bytes};
pub use title::Opening;
