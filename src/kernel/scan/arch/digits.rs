//! What the scanner needs of a tier beyond the vector layer: digits become numbers.
//!
//! Each lane of 64 bits holds the values of eight digits, the last digit in the lowest byte.

use crate::kernel::scan::cursor::Cursor;
use crate::kernel::simd::vector::Simd;

pub trait Digits: Simd {
    /// `U8s::shuffle` on half a vector, from memory to memory.
    fn shuffle_half(self, bytes: &[u8; 16], indices: &[u8; 16]) -> [u8; 16];

    /// Eight numbers of four digits, one from each lane of 32 bits.
    fn fours(self, digits: Self::U8s) -> Self::U32s;

    /// Eight numbers: two of `a`, two of `b`, the other two of `a`, and the other two of `b`.
    fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s;

    /// Each lane gets the number of `low` in its low 32 bits, and that of `high` above them.
    fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s;

    /// Each lane's number, if that is below 10⁴. Otherwise the lane is at least 10⁴.
    #[inline(always)]
    fn join_four(self, digits: Self::U8s) -> Self::U64s {
        self.join_in_lanes(digits, self.splat_u8(0))
    }

    /// The one stage that a tier may override: it checks and reads a stretch of numbers of up to eight
    /// digits, and gives the line ends that it passed. `None` leaves the cursor for the shared methods.
    #[inline(always)]
    fn read_short(self, _cursor: &mut Cursor) -> Option<u64> {
        None
    }
}
