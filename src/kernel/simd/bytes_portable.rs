//! Bit masks without an instruction that makes them.

use std::convert::TryInto;

use super::bytes::Bytes;
use super::portable::Portable;

/// Bit `i` is set where `window[i] - first` is below `count`.
#[inline(always)]
fn bytes_within(window: &[u8; 64], first: u8, count: u8) -> u64 {
    // One flag a byte first: compilers vectorise this with whatever the base CPU has.
    let mut flags = [0u8; 64];
    for (flag, byte) in flags.iter_mut().zip(window) {
        *flag = u8::from(byte.wrapping_sub(first) < count);
    }
    let mut mask = 0;
    for (index, eight) in flags.chunks_exact(8).enumerate() {
        let word = u64::from_le_bytes(eight.try_into().unwrap());
        // The product holds byte `i`'s flag at bit `56 + i`.
        mask |= (word.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * index);
    }
    mask
}

impl Bytes for Portable {
    inlined! {
        fn bytes_equal(self, window: &[u8; 64], byte: u8) -> u64 { bytes_within(window, byte, 1) }
        fn digit_bytes(self, window: &[u8; 64]) -> u64 { bytes_within(window, b'0', 10) }
    }
}
