//! What the scanner needs of a tier beyond the vector layer: digits become numbers.
//!
//! Each lane of 64 bits holds the values of eight digits, the last digit in the lowest byte.

use crate::kernel::scan::methods::backward::Syntax;
use crate::kernel::scan::methods::convert::{Converted, Sink, through_slots};
use crate::kernel::scan::methods::slots::{Batch, Size, Slots};
use crate::kernel::simd::vector::Simd;

pub trait Digits: Simd {
    /// Eight numbers: two of `a`, two of `b`, the other two of `a`, and the other two of `b`.
    fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s;

    /// Each lane gets the number of `low` in its low 32 bits, and that of `high` above them.
    fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s;

    /// Each lane's number, if that is below 10⁴. Otherwise the lane is at least 10⁴.
    #[inline(always)]
    fn join_four(self, digits: Self::U8s) -> Self::U64s {
        self.join_in_lanes(digits, self.splat_u8(0))
    }

    /// Converts a whole batch in slots of one size.
    #[inline(always)]
    fn convert<N: Sink>(
        self,
        batch: &Batch,
        size: Size,
        syntax: Syntax,
        slots: &mut Slots,
        numbers: &mut [N],
    ) -> Converted {
        through_slots(self, batch, size, syntax, slots, numbers)
    }
}
