//! AVX-512 joins digits as AVX2 does, and has a loop of its own for short numbers.

use super::digits::Digits;
use crate::kernel::scan::cursor::Cursor;
use crate::kernel::scan::methods::avx512;
use crate::kernel::simd::avx512::Avx512;

impl Digits for Avx512 {
    inlined! {
        fn shuffle_half(self, bytes: &[u8; 16], indices: &[u8; 16]) -> [u8; 16] { self.avx2().shuffle_half(bytes, indices) }
        fn fours(self, digits: Self::U8s) -> Self::U32s { self.avx2().fours(digits) }
        fn join(self, a: Self::U8s, b: Self::U8s) -> Self::U32s { self.avx2().join(a, b) }
        fn join_four(self, digits: Self::U8s) -> Self::U64s { self.avx2().join_four(digits) }
        fn join_in_lanes(self, low: Self::U8s, high: Self::U8s) -> Self::U64s { self.avx2().join_in_lanes(low, high) }
        fn read_short(self, cursor: &mut Cursor) -> Option<u64> { avx512::read(self, cursor) }
    }
}
