//! A local judge: run a program on an input, compare its answers, and say what went wrong.
//!
//! Three parts vary alone. An input is gridhop's own, a `folder`'s or a generator's (`stress`). Its
//! answers, which make it an `exam`, are gridhop's, a file's or a `helper` program's. Tokens are
//! matched by `compare`, or a `checker` decides.
//!
//! `system` runs a `program` and leaves nothing of it behind, `trial` gives the verdict, `shrink`
//! looks for the smallest input that still gets a wrong answer, and `explain` puts a failure into words.

mod capture;
mod checker;
mod compare;
mod exam;
mod explain;
pub mod folder;
mod helper;
mod interrupt;
mod program;
mod run;
mod shrink;
pub mod stress;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod trial;

pub use compare::{Layout, Leniency};
pub use exam::Exam;
pub use explain::{megabytes, stack_size, start_of_input};
pub use helper::Helper;
pub use interrupt::Scratch;
pub use program::Program;
pub use run::{Ending, LARGE_STACK_BYTES, Limits, Run, Trouble, Usage};
pub use shrink::{shrink, sized};
pub use system::{CAN_LIMIT_STACK, Runner, crash_name, supervise_if_asked};
pub use trial::{Comparison, Examinee, Trial, Verdict};
