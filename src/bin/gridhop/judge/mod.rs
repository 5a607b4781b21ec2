//! A local judge: run a program on an input, compare its answers, and say what went wrong.
//!
//! An `exam` is an input with its answers. `runner` and `supervisor` run the program and leave
//! nothing of it behind, `trial` gives the verdict, `shrink` looks for the smallest input that
//! still gets a wrong answer, and `explain` puts a failure into words.

mod capture;
mod exam;
mod explain;
mod family;
mod runner;
mod shrink;
mod supervisor;
mod trial;

pub use exam::Exam;
pub use explain::{megabytes, stack_size};
pub use runner::{Runner, Trouble};
pub use shrink::shrink;
pub use supervisor::{Limits, Usage, supervise_if_asked};
pub use trial::{Examinee, Trial, Verdict};
