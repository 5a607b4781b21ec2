//! A bundle has a file of its own in place of this one.

/// Whether a writer keeps nothing back, because the program may print in other ways too, or end without
/// dropping it.
pub const WRITES_THROUGH: bool = false;
