//! Eight bytes of text in an ordinary register, the first byte lowest.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Eight bytes, of which each digit has become its value.
#[derive(Clone, Copy)]
pub struct Word(u64);

impl Word {
    pub const BYTES: usize = 8;

    #[inline(always)]
    pub fn of(text: [u8; Word::BYTES]) -> Word {
        Word(u64::from_le_bytes(text) ^ (0x30 * EACH_BYTE))
    }

    /// How many digits it starts with, unless all are.
    #[inline(always)]
    pub fn digits(self) -> Option<usize> {
        // A carry spoils only the bytes after the first that is no digit.
        let stops = (self.0.wrapping_add(0x76 * EACH_BYTE) | self.0) & (0x80 * EACH_BYTE);
        (stops != 0).then(|| stops.trailing_zeros() as usize / 8)
    }

    /// The number in its first `digits` bytes, which are fewer than all.
    #[inline(always)]
    pub fn number(self, digits: usize) -> u32 {
        eight_digits(self.0 << 8 << (56 - 8 * digits))
    }

    /// The number, if all are digits.
    #[inline(always)]
    pub fn whole_number(self) -> u32 {
        eight_digits(self.0)
    }
}

/// The number whose digits' values are the bytes of `word`, the first digit lowest.
#[inline(always)]
pub fn eight_digits(word: u64) -> u32 {
    // Each product joins neighbours: eight digits, four twos, two fours, one number.
    let twos = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// Whether it is a space, a tab or a line end.
#[inline(always)]
pub fn is_blank(byte: u8) -> bool {
    // A mask, because a `match` would become a jump through a table.
    const BLANKS: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\n' | 1 << b'\r';
    BLANKS >> byte.min(63) & 1 == 1
}
