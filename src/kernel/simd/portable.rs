//! The tier for any CPU: arrays and loops, which compilers turn into the base CPU's vectors.

use std::convert::TryInto;

use super::cpu::Cpu;
use super::vector::{BYTES, Simd, U8s, U16_LANES, U16s, U32_LANES, U32s, U64_LANES, U64s, Vector};

/// Its token.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Portable {
    /// Every CPU has this tier.
    pub fn detect() -> Option<Portable> {
        Some(Portable)
    }
}

/// A vector as an array.
#[derive(Clone, Copy)]
pub struct Lanes<T, const N: usize>([T; N]);

// In a debug build, a copy of these loops for each operation would double the time to compile.
impl<T: Copy + Default, const N: usize> Lanes<T, N> {
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_fn(lane: impl Fn(usize) -> T) -> Self {
        let mut lanes = [T::default(); N];
        for (index, slot) in lanes.iter_mut().enumerate() {
            *slot = lane(index);
        }
        Lanes(lanes)
    }

    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn zip(self, other: Self, join: impl Fn(T, T) -> T) -> Self {
        let mut lanes = self.0;
        for (lane, other) in lanes.iter_mut().zip(&other.0) {
            *lane = join(*lane, *other);
        }
        Lanes(lanes)
    }
}

impl Simd for Portable {
    type U8s = Lanes<u8, BYTES>;
    type U16s = Lanes<u16, U16_LANES>;
    type U32s = Lanes<u32, U32_LANES>;
    type U64s = Lanes<u64, U64_LANES>;

    const HAS_SHUFFLES: bool = false;

    #[inline(always)]
    fn cpu(self) -> Cpu {
        Cpu::Portable(self)
    }

    inlined! {
        fn u8s(self, lanes: &[u8]) -> Self::U8s { Lanes(lanes[..BYTES].try_into().unwrap()) }
        fn u32s(self, lanes: &[u32]) -> Self::U32s { Lanes(lanes[..U32_LANES].try_into().unwrap()) }
        fn u64s(self, lanes: &[u64]) -> Self::U64s { Lanes(lanes[..U64_LANES].try_into().unwrap()) }
        fn halves(self, low: &[u8; 16], high: &[u8; 16]) -> Self::U8s {
            Lanes::from_fn(|index| [low, high][index / 16][index % 16])
        }
        fn quads(self, low: &[u32; 4], high: &[u32; 4]) -> Self::U32s {
            Lanes::from_fn(|index| [low, high][index / 4][index % 4])
        }
        fn transposed(self, rows: [Self::U32s; 4]) -> [Self::U32s; 4] {
            [0, 1, 2, 3].map(|column| Lanes::from_fn(|index| rows[index % 4].0[index / 4 * 4 + column]))
        }
        fn unzipped(self, lanes: &[u64]) -> [Self::U64s; 2] {
            [Lanes::from_fn(|index| lanes[2 * index]), Lanes::from_fn(|index| lanes[2 * index + 1])]
        }
        fn as_u8s(self, vector: Self::U64s) -> Self::U8s {
            let mut bytes = [0; BYTES];
            for (eight, word) in bytes.chunks_exact_mut(8).zip(vector.0) {
                eight.copy_from_slice(&word.to_le_bytes());
            }
            Lanes(bytes)
        }
        fn as_u64s(self, vector: Self::U8s) -> Self::U64s {
            Lanes::from_fn(|index| u64::from_le_bytes(vector.0[8 * index..][..8].try_into().unwrap()))
        }
        fn as_u16s(self, vector: Self::U32s) -> Self::U16s {
            Lanes::from_fn(|index| (vector.0[index / 2] >> (index % 2 * 16)) as u16)
        }
        fn narrow(self, vectors: [Self::U32s; 4]) -> Self::U8s {
            // Not inlined, for the same reason as `byte_bits`.
            #[inline(never)]
            fn clamped(lanes: &[u32; BYTES]) -> Lanes<u8, BYTES> {
                Lanes::from_fn(|index| (lanes[index] as i32).clamp(-128, 127) as u8)
            }

            let mut lanes = [0; BYTES];
            for (eight, vector) in lanes.chunks_exact_mut(8).zip(vectors) {
                eight.copy_from_slice(&vector.0);
            }
            clamped(&lanes)
        }
    }
}

/// The results of 32 comparisons of bytes, a bit each.
///
/// Not inlined, so that the caller must store the bytes. The compiler looks for vector code from
/// such a store backward, and without one it compares them one by one.
#[inline(never)]
fn byte_bits(flags: &[u8; BYTES]) -> u32 {
    let mut bits = 0;
    for (index, eight) in flags.chunks_exact(8).enumerate() {
        let ones = u64::from_le_bytes(eight.try_into().unwrap()) & 0x0101_0101_0101_0101;
        // The product holds byte `i`'s flag at bit `56 + i`.
        bits |= ((ones.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32) << (8 * index);
    }
    bits
}

/// The same for wider lanes.
#[inline(always)]
fn lane_bits<T: Copy + Into<u64>>(flags: &[T]) -> u32 {
    flags.iter().enumerate().fold(0, |bits, (index, &flag)| bits | flag.into() as u32 & 1 << index)
}

macro_rules! vector {
    ([$lane:ident; $count:literal], $bits:ident) => {
        operators! { inlined for Lanes<$lane, $count>:
            BitAnd<Self> fn bitand(self, other: Self) { self.zip(other, |a, b| a & b) }
            BitOr<Self> fn bitor(self, other: Self) { self.zip(other, |a, b| a | b) }
            BitXor<Self> fn bitxor(self, other: Self) { self.zip(other, |a, b| a ^ b) }
            Add<Self> fn add(self, other: Self) { self.zip(other, $lane::wrapping_add) }
            Sub<Self> fn sub(self, other: Self) { self.zip(other, $lane::wrapping_sub) }
            Shl<u32> fn shl(self, bits: u32) { self.zip(self, |a, _| a << bits) }
            Shr<u32> fn shr(self, bits: u32) { self.zip(self, |a, _| a >> bits) }
        }

        impl Vector for Lanes<$lane, $count> {
            type Array = [$lane; $count];

            inlined! {
                fn to_array(self) -> Self::Array { self.0 }
                fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
                fn equals(self, other: Self) -> Self { self.zip(other, |a, b| $lane::from(a == b).wrapping_neg()) }
                fn bits(self) -> u32 { $bits(&self.0) }
                fn is_zero(self) -> bool { self.0.iter().fold(0, |any, lane| any | lane) == 0 }
            }
        }
    };
}

vector!([u8; 32], byte_bits);
vector!([u16; 16], lane_bits);
vector!([u32; 8], lane_bits);
vector!([u64; 4], lane_bits);

impl U8s for Lanes<u8, BYTES> {
    inlined! {
        fn greater(self, other: Self) -> Self { self.zip(other, |a, b| u8::from(a as i8 > b as i8).wrapping_neg()) }
        fn max(self, other: Self) -> Self { self.zip(other, u8::max) }
        fn saturating_sub(self, other: Self) -> Self { self.zip(other, u8::saturating_sub) }
        fn shuffle(self, indices: Self) -> Self { self.lookup(indices) }
        fn lookup(self, indices: Self) -> Self {
            Lanes::from_fn(|lane| match usize::from(indices.0[lane]) {
                index @ 0..=127 => self.0[lane / 16 * 16 + index % 16],
                _ => 0,
            })
        }
    }
}

impl U16s for Lanes<u16, U16_LANES> {
    inlined! {
        fn greater(self, other: Self) -> Self { self.zip(other, |a, b| u16::from(a as i16 > b as i16).wrapping_neg()) }
        fn signed_half(self) -> Self { self.zip(self, |a, _| (a as i16 >> 1) as u16) }
        fn bits_between(first: Self, end: Self) -> Self {
            let ones_from = |limit: u16| (u32::MAX << (limit as i16).clamp(0, 16)) as u16;
            first.zip(end, |first, end| ones_from(first) & !ones_from(end))
        }
    }
}

impl U32s for Lanes<u32, U32_LANES> {
    inlined! {
        fn greater(self, other: Self) -> Self { self.zip(other, |a, b| u32::from(a as i32 > b as i32).wrapping_neg()) }
        fn signed_abs(self) -> Self { self.zip(self, |a, _| (a as i32).unsigned_abs()) }
        fn min(self, other: Self) -> Self { self.zip(other, u32::min) }
        fn max(self, other: Self) -> Self { self.zip(other, u32::max) }
        fn float_bits(self) -> Self { self.zip(self, |a, _| (a as i32 as f32).to_bits()) }
    }
}

impl U64s for Lanes<u64, U64_LANES> {
    inlined! {
        fn swap_bytes(self) -> Self { self.zip(self, |a, _| a.swap_bytes()) }
        fn multiply_low(self, other: Self) -> Self { self.zip(other, |a, b| u64::from(a as u32) * u64::from(b as u32)) }
    }
}
