//! A fast, strict reader and writer for any judge problem.
//!
//! ```
//! use gridhop::io::{Fixed, Reader, Writer};
//!
//! let mut input = Reader::new("2 -10\n3 4\n#.#".as_bytes()); // or Reader::stdin()
//! let mut text = Vec::new();
//! let mut output = Writer::new(&mut text); // or Writer::stdout()
//!
//! let (count, limit): (usize, i64) = input.read();
//! let values: Vec<i64> = input.vec(count);
//! output.line((limit, Fixed(0.5, 3)));
//! output.words(&values);
//! output.line(input.token());
//! assert!(input.at_end());
//!
//! drop(output);
//! assert_eq!(text, b"-10 0.500\n3 4\n#.#\n");
//! ```
//!
//! `gridhop bundle main.rs` makes one file of a program that uses this module.

pub use crate::kernel::io::error::ReadError;
pub use crate::kernel::io::printable::{Fixed, Printable};
pub use crate::kernel::io::readable::Readable;
pub use crate::kernel::io::reader::Reader;
pub use crate::kernel::io::writer::Writer;
