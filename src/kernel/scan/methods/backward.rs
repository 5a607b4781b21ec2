//! Which bytes of a slot belong to its number: the digits at its end, as far back as they go.

use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::simd::vector::{U8s, U64s, Vector};

/// What may stand before a number's digits.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// Any byte.
    Lenient,
    /// A byte below `'0'`, which is cheaper to find. The text must be ASCII.
    Unsigned,
    /// The same, where a minus sign counts.
    Signed,
}

impl Syntax {
    /// Compares each byte with those that stop a number.
    #[inline(always)]
    pub fn stops<S: Digits>(self, simd: S, bytes: S::U8s) -> S::U8s {
        match self {
            // The comparison is signed, so the digits are moved to the bottom of the signed range.
            Syntax::Lenient => (bytes - simd.splat_u8(b'0' ^ 0x80)).greater(simd.splat_u8(9 ^ 0x80)),
            _ => simd.splat_u8(b'0').greater(bytes),
        }
    }
}

/// Four numbers, as they are read backward from their ends, a word at a time.
#[derive(Clone, Copy)]
pub struct Backward<S: Digits> {
    simd: S,
    syntax: Syntax,
    /// All ones where only digits have come so far.
    pub unfinished: S::U64s,
    /// Not zero where the digits stopped at a minus sign.
    minus: S::U64s,
}

impl<S: Digits> Backward<S> {
    #[inline(always)]
    pub fn new(simd: S, syntax: Syntax) -> Self {
        Backward { simd, syntax, unfinished: simd.splat_u64(u64::MAX), minus: simd.splat_u64(0) }
    }

    /// The values of the digits in `words` that belong to the numbers, the last digit lowest.
    #[inline(always)]
    pub fn digits(&mut self, words: S::U64s) -> S::U8s {
        let simd = self.simd;
        if !S::HAS_SHUFFLES {
            return simd.as_u8s(self.digits_by_arithmetic(words));
        }
        let bytes = simd.as_u8s(words.swap_bytes());
        let stops = simd.as_u64s(self.syntax.stops(simd, bytes));
        if self.syntax == Syntax::Lenient {
            return simd.as_u8s(self.borrow_through(stops).without(stops)) & bytes & simd.splat_u8(15);
        }
        let borrowed = self.borrow_through(stops);
        self.minus = self.minus | simd.as_u64s(bytes.equals(simd.splat_u8(b'-'))).without(borrowed);
        // The stops stay in `borrowed`, but saturate to zero here.
        simd.as_u8s(borrowed) & bytes.saturating_sub(simd.splat_u8(b'0'))
    }

    /// The same on whole words, for a tier that would take each lane of a byte out of its word.
    /// It reads no sign.
    #[inline(always)]
    fn digits_by_arithmetic(&mut self, words: S::U64s) -> S::U64s {
        let simd = self.simd;
        let each_byte = |byte: u8| simd.splat_u64(u64::from_le_bytes([byte; 8]));
        let values = words.swap_bytes() ^ each_byte(b'0');
        // A one in each byte that is above 9. A carry spoils only the bytes after such a one.
        let stops = (((values + each_byte(127 - 9)) | values) >> 7) & each_byte(1);
        values & self.borrow_through(stops).without(stops)
    }

    /// Subtracts one from `stops` in each unfinished lane. That sets every byte below the lowest
    /// stop, and clears the lowest bit of that stop.
    #[inline(always)]
    fn borrow_through(&mut self, stops: S::U64s) -> S::U64s {
        let minus_one = self.unfinished;
        self.unfinished = self.unfinished & stops.equals(self.simd.splat_u64(0));
        stops + minus_one
    }

    /// Gives the numbers their signs.
    #[inline(always)]
    pub fn signed(&self, magnitudes: S::U64s) -> S::U64s {
        if self.syntax != Syntax::Signed {
            return magnitudes;
        }
        let is_positive = self.minus.equals(self.simd.splat_u64(0));
        is_positive - (magnitudes ^ is_positive)
    }
}
