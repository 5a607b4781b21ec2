//! Text as bit masks, 64 bytes at a time.

/// What every tier can do with text.
pub trait Bytes: Copy {
    /// Bit `i` is set where `window[i] == byte`.
    fn bytes_equal(self, window: &[u8; 64], byte: u8) -> u64;

    /// Bit `i` is set where `window[i]` is a digit.
    fn digit_bytes(self, window: &[u8; 64]) -> u64;
}
