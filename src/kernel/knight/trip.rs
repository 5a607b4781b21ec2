//! One case, and the bound that no route beats.

/// The answer where no sequence of moves reaches the target.
pub const UNREACHABLE: u32 = u32::MAX;

/// A board whose rows and columns run from 0 to `last`, and two squares on it.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub last: u32,
    pub from: (u32, u32),
    pub to: (u32, u32),
}

/// A bound that no route beats, for a target `far` squares away on one axis and `near <= far` on
/// the other. A move gains at most 2 on an axis and 3 on both, and changes the square's colour.
#[inline(always)]
pub fn lower_bound(far: u32, near: u32) -> u32 {
    let along = far - far / 2;
    // `far + near - 3 * along`, which those moves leave of the sum, in terms that cannot overflow.
    let left_over = near.saturating_sub(along + (far & 1));
    let moves = along + (left_over + 2) / 3;
    moves + ((moves ^ far ^ near) & 1)
}
