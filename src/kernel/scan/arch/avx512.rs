//! On AVX-512 a batch is converted in whole registers. Runs join their digits as on AVX2.

use super::digits::Digits;
use crate::kernel::scan::methods::backward::Syntax;
use crate::kernel::scan::methods::convert::{Converted, Sink};
use crate::kernel::scan::methods::slots::{Batch, Size, Slots};
use crate::kernel::simd::avx512::Avx512;
use crate::kernel::wide;

impl Digits for Avx512 {
    inlined! {
        fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s { self.avx2().join(a, b) }
        fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s { self.avx2().join_in_lanes(low, high) }
    }

    #[inline(always)]
    fn convert<N: Sink>(
        self,
        batch: &Batch,
        size: Size,
        syntax: Syntax,
        _: &mut Slots,
        numbers: &mut [N],
    ) -> Converted {
        wide::slots::convert(self, batch, size, syntax, numbers)
    }
}
