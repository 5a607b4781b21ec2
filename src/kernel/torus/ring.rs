//! On a board that wraps, the axes are independent, and each is a ring with two ways round.

/// The fewest steps between two places, both below `size`, on a ring.
#[inline(always)]
pub fn ring_steps(size: u32, from: u32, to: u32) -> u32 {
    let direct = from.abs_diff(to);
    direct.min(size.wrapping_sub(direct))
}
