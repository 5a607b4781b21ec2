//! A local judge: run a program on an input, compare its answers, and say what went wrong.
//!
//! A `program` is a command, or a source file that has been built. An `exam` is an input with its
//! answers. `system` runs the program and leaves nothing of it behind, `trial` gives the verdict,
//! `shrink` looks for the smallest input that still gets a wrong answer, and `explain` puts a
//! failure into words.

mod capture;
mod compare;
mod exam;
mod explain;
pub mod folder;
mod program;
mod run;
mod shrink;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod trial;

pub use exam::Exam;
pub use explain::{megabytes, stack_size};
pub use program::Program;
pub use run::{Limits, Trouble, Usage};
pub use shrink::{shrink, sized};
pub use system::{Runner, supervise_if_asked};
pub use trial::{Examinee, Trial, Verdict};
