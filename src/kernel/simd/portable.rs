//! The tier for any CPU.

/// Its token.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Every CPU has this tier.
    pub fn detect() -> Option<Portable> {
        Some(Portable)
    }
}
