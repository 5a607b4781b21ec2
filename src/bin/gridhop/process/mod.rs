//! Starts a child, limits and watches it, and leaves nothing of it behind. It knows nothing of judging.
//!
//! `program` is what is run, and `run` what goes in and comes out. `system` is `unix` or `windows`.

mod capture;
mod interrupt;
mod program;
mod run;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use interrupt::Scratch;
pub use program::Program;
pub use run::{
    Ending, LARGE_STACK_BYTES, Limits, MOST_OUTPUT_BYTES, Run, Stack, Trouble, Usage, temporary_file,
};
pub use system::{CAN_LIMIT_STACK, Runner, crash_name, stack_after, supervise_if_asked};
