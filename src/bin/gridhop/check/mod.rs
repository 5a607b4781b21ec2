//! A local judge: run a program on an input, compare its answers, and say what went wrong.
//!
//! Three parts vary alone. An input is gridhop's own, a `folder`'s or a generator's (`stress`). Its
//! answers, which make it a `test`, are gridhop's, a file's or a `helper` program's. Tokens are
//! matched by `compare`, or a `checker` decides.
//!
//! `tester` runs a program and gives the verdict, `shrink` looks for the smallest input that still gets
//! a wrong answer, and `explain` puts a failure into words.

mod agreement;
mod checker;
mod compare;
mod explain;
pub mod folder;
mod helper;
mod sanitizers;
mod shrink;
pub mod stress;
mod test;
mod tester;

pub use agreement::Agreement;
pub use compare::{Layout, Leniency};
pub use explain::{megabytes, stack_size, start_of_input};
pub use helper::Helper;
pub use shrink::{shrink, sized};
pub use test::Test;
pub use tester::{Comparison, Outcome, Tester, Verdict};
