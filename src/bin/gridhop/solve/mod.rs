//! A file as a solver's input, mapped or read, and the figures of `--stats`.

#[cfg_attr(not(target_os = "linux"), path = "no_mapping.rs")]
mod mapping;
pub mod stats;
pub mod stored;
