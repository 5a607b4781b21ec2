//! The vector layer: 32 bytes, as lanes of 8, 16, 32 or 64 bits. Each tier implements it in one file.
//!
//! Every operation works lane by lane unless it says otherwise, and arithmetic wraps around. A
//! comparison gives all ones in the lanes where it holds, and zero in the others. Only a tier's
//! token makes a vector, so holding one proves that the CPU has its instructions.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use super::cpu::Cpu;

/// The lanes of a vector.
pub const BYTES: usize = 32;
pub const U16_LANES: usize = BYTES / 2;
pub const U32_LANES: usize = BYTES / 4;
pub const U64_LANES: usize = BYTES / 8;

/// A tier's token. It loads vectors, and converts between their kinds.
pub trait Simd: Copy {
    type U8s: U8s;
    type U16s: U16s;
    type U32s: U32s;
    type U64s: U64s;

    /// Whether [`U8s::shuffle`] and [`U8s::lookup`] are instructions, and so worth using.
    const HAS_SHUFFLES: bool;

    /// The tier as a value, to call a function that is not inlined.
    fn cpu(self) -> Cpu;

    /// Loads the first 32 of `lanes`.
    fn u8s(self, lanes: &[u8]) -> Self::U8s;
    /// Loads the first 8 of `lanes`.
    fn u32s(self, lanes: &[u32]) -> Self::U32s;
    /// Loads the first 4 of `lanes`.
    fn u64s(self, lanes: &[u64]) -> Self::U64s;
    /// Loads each half of a vector from a place of its own.
    fn halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::U8s;
    /// The same for lanes of 32 bits.
    fn quads(self, low: &[u32; 4], high: &[u32; 4]) -> Self::U32s;
    /// Loads the first 8 of `lanes`: the even ones, and the odd ones.
    fn unzipped(self, lanes: &[u64]) -> [Self::U64s; 2];

    /// The same bits, the lowest byte first.
    fn as_u8s(self, vector: Self::U64s) -> Self::U8s;
    /// The same bits, the lowest byte first.
    fn as_u64s(self, vector: Self::U8s) -> Self::U64s;
    /// The same bits, the lowest half first.
    fn as_u16s(self, vector: Self::U32s) -> Self::U16s;
    /// 32 signed lanes in their order, each clamped to a signed byte.
    fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s;

    /// Transposes the 4 × 4 square of the low halves, and that of the high halves.
    fn transposed(self, rows: [Self::U32s; 4]) -> [Self::U32s; 4];

    /// The results of two comparisons, a bit a lane.
    #[inline(always)]
    fn bits(self, low: Self::U8s, high: Self::U8s) -> u64 {
        u64::from(low.bits()) | u64::from(high.bits()) << BYTES
    }

    /// Hints that `_address`, which need not be valid, will soon be written.
    #[inline(always)]
    fn prefetch(self, _address: *const u32) {}

    inlined! {
        fn splat_u8(self, lane: u8) -> Self::U8s { self.u8s(&[lane; BYTES]) }
        fn splat_u16(self, lane: u16) -> Self::U16s { self.as_u16s(self.splat_u32(u32::from(lane) * 0x1_0001)) }
        fn splat_u32(self, lane: u32) -> Self::U32s { self.u32s(&[lane; U32_LANES]) }
        fn splat_u64(self, lane: u64) -> Self::U64s { self.u64s(&[lane; U64_LANES]) }
    }

    /// Compares each byte with the ten digits.
    #[inline(always)]
    fn is_digit(self, bytes: Self::U8s) -> Self::U8s {
        // The comparison is signed, so move the digits to the top of the signed range.
        (bytes + self.splat_u8(127 - b'9')).greater(self.splat_u8(127 - 10))
    }

    /// Bit `i` is set where `window[i]` is a digit.
    #[inline(always)]
    fn digit_bits(self, window: &[u8; 2 * BYTES]) -> u64 {
        self.bits(self.is_digit(self.u8s(window)), self.is_digit(self.u8s(&window[BYTES..])))
    }

    /// Bit `i` is set where `window[i] == byte`.
    #[inline(always)]
    fn equal_bits(self, window: &[u8; 2 * BYTES], byte: u8) -> u64 {
        let wanted = self.splat_u8(byte);
        self.bits(self.u8s(window).equals(wanted), self.u8s(&window[BYTES..]).equals(wanted))
    }
}

/// What lanes of every width can do.
pub trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    type Array;

    fn to_array(self) -> Self::Array;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// The result of a comparison, a bit a lane.
    fn bits(self) -> u32;
    /// Whether every lane is zero.
    fn is_zero(self) -> bool;

    /// `yes` in the lanes where this comparison holds, and `no` in the others.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        self & yes | no.without(self)
    }
}

/// 32 lanes of 8 bits.
pub trait U8s: Vector<Array = [u8; BYTES]> {
    /// Compares lanes as signed.
    fn greater(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// Picks from the same half of `self`. An index is below 16, or 128 or more for a zero.
    fn shuffle(self, indices: Self) -> Self;
    /// As `shuffle`, where an index below 128 counts by its low four bits.
    fn lookup(self, indices: Self) -> Self;
}

/// 16 lanes of 16 bits. A shift is by less than 16.
pub trait U16s: Vector<Array = [u16; U16_LANES]> + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    /// Compares lanes as signed.
    fn greater(self, other: Self) -> Self;
    /// Half of each signed lane, rounded down.
    fn signed_half(self) -> Self;
    /// Each lane with its bits `first..end` set. Both limits are signed, and may lie outside the lane.
    fn bits_between(first: Self, end: Self) -> Self;
}

/// 8 lanes of 32 bits. A shift is by less than 32.
pub trait U32s: Vector<Array = [u32; U32_LANES]> + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    /// Compares lanes as signed.
    fn greater(self, other: Self) -> Self;
    fn signed_abs(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The bits of each lane as an `f32`. A lane must be below 2²⁴.
    fn float_bits(self) -> Self;

    #[inline(always)]
    fn abs_diff(self, other: Self) -> Self {
        self.max(other) - self.min(other)
    }
}

/// 4 lanes of 64 bits. A shift is by less than 64.
pub trait U64s: Vector<Array = [u64; U64_LANES]> + Shl<u32, Output = Self> + Shr<u32, Output = Self> {
    fn swap_bytes(self) -> Self;
    /// The whole product of the low 32 bits of both.
    fn multiply_low(self, other: Self) -> Self;
}
