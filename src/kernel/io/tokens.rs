//! A batch of tokens becomes 64-bit values, before they are asked for.
//!
//! ```text
//! classify the windows: which bytes are in tokens, and whether all of those belong in numbers
//! convert every token through `slots`, as if it were a number
//! if any byte was foreign, mark the tokens that hold one as `OTHER`
//! ```
//!
//! A token is a run of bytes between blanks. Asking for a number is then one load and one test.

use crate::kernel::buffer::{boxed_zeros, piece};
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::blanks::{Returns, are_blanks};
use crate::kernel::scan::methods::slots::{BATCH, Backward, Batch, CAPACITY, LEAD, Size, Slots, Stops};
use crate::kernel::simd::vector::{Simd, U8s, U64s, Vector};

/// The value of a token that is to be read from its text, and of the place after the last token.
/// Compilers test for `i64::MIN` itself with more instructions.
pub const OTHER: i64 = i64::MIN + 1;
/// The digits that must follow the text, so that no token seems to end past it.
pub const TRAIL: usize = 65;

const E16: u64 = 10_000_000_000_000_000;

/// The tokens that end in some text.
pub struct Tokens {
    /// Any `u16` indexes it, with no bounds check. Only the start is ever touched.
    pub values: Box<[i64; 1 << 16]>,
    pub count: u16,
    /// For each window, the bytes that are in tokens.
    inside: Vec<u64>,
    /// Where each token ends. They are listed only when one is wanted.
    ends: Vec<u16>,
    slots: Slots,
    /// Looking for signs costs more, so it waits until one may have come.
    signs: Signs,
}

#[derive(Clone, Copy, PartialEq)]
enum Signs {
    Foreign,
    Allowed,
}

impl Tokens {
    pub fn new() -> Tokens {
        let mut values = boxed_zeros();
        values[0] = OTHER;
        Tokens {
            values,
            count: 0,
            inside: Vec::new(),
            ends: Vec::new(),
            slots: Slots::new(),
            signs: Signs::Foreign,
        }
    }

    pub fn clear(&mut self) {
        self.values[0] = OTHER;
        self.count = 0;
        self.ends.clear();
    }

    /// The offset at which each token ends.
    pub fn ends(&mut self) -> &[u16] {
        if self.ends.len() < usize::from(self.count) {
            for (window, mut ends) in token_ends(&self.inside).enumerate() {
                while ends != 0 {
                    self.ends.push((64 * window as u32 + ends.trailing_zeros()) as u16);
                    ends &= ends - 1;
                }
            }
        }
        &self.ends
    }

    /// The offset at which the first `count` tokens end, if there are any.
    pub fn end_of(&mut self, count: u16) -> Option<usize> {
        let index = usize::from(count.checked_sub(1)?);
        if count < self.count {
            return Some(self.ends()[index].into());
        }
        (0..self.inside.len()).rev().find_map(|window| {
            let before = window.checked_sub(1).map_or(0, |before| self.inside[before]);
            let ends = ends_in(self.inside[window], before);
            (ends != 0).then(|| 64 * window + 63 - ends.leading_zeros() as usize)
        })
    }
}

/// The blanks that follow a token, in a window and with the one `before` it.
#[inline(always)]
fn ends_in(inside: u64, before: u64) -> u64 {
    (inside << 1 | before >> 63) & !inside
}

fn token_ends(inside: &[u64]) -> impl Iterator<Item = u64> + '_ {
    inside.iter().scan(0, |before, &inside| Some(ends_in(inside, std::mem::replace(before, inside))))
}

dispatch! {
    /// Takes a batch from the start of some text, which has `LEAD` bytes before it, the last of them
    /// a blank, and `TRAIL` after it.
    pub fn scan(tokens: &mut Tokens, padded: &[u8]) -> () = scan_on;
}

#[inline(always)]
fn scan_on<S: Digits>(simd: S, tokens: &mut Tokens, padded: &[u8]) {
    let windows = ((padded.len() - LEAD - TRAIL + 63) / 64).min(BATCH);
    let text = &padded[LEAD - 1..];
    tokens.ends.clear();
    tokens.inside.resize(windows, 0);
    let mut is_plain =
        tokens.signs == Signs::Foreign && classify(simd, text, &mut tokens.inside, Signs::Foreign);
    if !is_plain {
        tokens.signs = Signs::Allowed;
        is_plain = classify(simd, text, &mut tokens.inside, Signs::Allowed);
    }

    let batch = Batch { text: padded, inside: &tokens.inside, starts_inside: false };
    let slots = &mut tokens.slots;
    let values = &mut tokens.values[..CAPACITY];
    // Each call names its signs, and so gets loops of its own.
    let count = match tokens.signs {
        Signs::Foreign => convert(simd, batch, slots, values, Signs::Foreign),
        Signs::Allowed => convert(simd, batch, slots, values, Signs::Allowed),
    };
    values[count] = OTHER;
    tokens.count = count as u16;
    if !is_plain || !padded[..LEAD].is_ascii() {
        mark_others(simd, padded, tokens);
    }
}

/// The minus signs that start a number. `-0` is left to the slow path, as unsigned types refuse it.
/// The three texts start a byte apart, and the middle one is in question.
#[inline(always)]
fn leading_signs<S: Simd>(simd: S, [before, here, after]: [&[u8]; 3]) -> S::U8s {
    let is_minus = simd.u8s(here).equals(simd.splat_u8(b'-'));
    // Any other foreign byte beside it spoils the token by itself.
    let precedes_digit = simd.u8s(after).greater(simd.splat_u8(b'0'));
    (is_minus & precedes_digit).without(simd.u8s(before).greater(simd.splat_u8(b' ')))
}

/// Fills `inside`, and tells whether every token is a number. `text` starts one byte early.
#[inline(always)]
fn classify<S: Simd>(simd: S, text: &[u8], inside: &mut [u64], signs: Signs) -> bool {
    let mut largest = simd.splat_u8(0);
    let [before, here, after] = [0, 1, 2].map(|skipped| text[skipped..].chunks_exact(64));
    for (((inside, before), here), after) in inside.iter_mut().zip(before).zip(here).zip(after) {
        let mut blanks = [largest; 2];
        for (half, blanks) in blanks.iter_mut().enumerate() {
            let bytes = simd.u8s(&here[32 * half..]);
            *blanks = are_blanks(simd, bytes, Returns::Blank);
            let mut allowed = *blanks;
            if signs == Signs::Allowed {
                allowed = allowed
                    | leading_signs(simd, [&before[32 * half..], &here[32 * half..], &after[32 * half..]]);
            }
            largest = largest.max((bytes - simd.splat_u8(b'0')).saturating_sub(allowed));
        }
        *inside = !simd.bits(blanks[0], blanks[1]);
    }
    largest.saturating_sub(simd.splat_u8(9)).is_zero()
}

/// Makes `OTHER` the value of each token with a foreign byte.
#[inline(always)]
fn mark_others<S: Simd>(simd: S, padded: &[u8], tokens: &mut Tokens) {
    if !padded[..LEAD + 64 * tokens.inside.len()].is_ascii() {
        // Such a byte spoils the conversion of the numbers after it too.
        return tokens.values[..usize::from(tokens.count)].fill(OTHER);
    }
    let mut first_token = 0;
    let mut is_spoilt = false;
    for ((window, &inside), ends) in
        padded[LEAD - 1..].windows(66).step_by(64).zip(&tokens.inside).zip(token_ends(&tokens.inside))
    {
        let low = leading_signs(simd, [window, &window[1..], &window[2..]]);
        let signs = simd.bits(low, leading_signs(simd, [&window[32..], &window[33..], &window[34..]]));
        let foreign = inside & !signs & !simd.digit_bits(piece(window, 1));
        // A carry runs from a foreign byte to the blank after its token, or on into the next window.
        let sum = u128::from(inside) + u128::from(foreign) + u128::from(is_spoilt);
        is_spoilt = sum >> 64 > 0;
        let mut others = sum as u64 & ends;
        while others != 0 {
            let earlier = ends & (others ^ (others - 1)) >> 1;
            tokens.values[first_token + earlier.count_ones() as usize] = OTHER;
            others &= others - 1;
        }
        first_token += ends.count_ones() as usize;
    }
}

/// Converts the batch in the shortest slots that hold its numbers, and gives their count.
#[inline(always)]
fn convert<S: Digits>(simd: S, batch: Batch, slots: &mut Slots, values: &mut [i64], signs: Signs) -> usize {
    let mut seen = Seen::new(simd, signs);
    if slots.size == Size::Eight {
        let count = slots.fill(simd, batch, Size::Eight);
        for (words, values) in slots.words().chunks_exact(8).zip(values[..count + 7].chunks_exact_mut(8)) {
            let mut first = Backward::new(simd, Stops::LowBytes);
            let mut second = first;
            let both =
                simd.join_in_lanes(first.digits(simd.u64s(words)), second.digits(simd.u64s(&words[4..])));
            store(seen.signed(both & simd.splat_u64(u32::MAX.into()), first), values);
            store(seen.signed(both >> 32, second), &mut values[4..]);
        }
        if seen.unfinished.is_zero() {
            return count;
        }
        slots.size = Size::Sixteen;
    }
    seen = Seen::new(simd, signs);
    if slots.size == Size::Sixteen {
        let count = slots.fill(simd, batch, Size::Sixteen);
        for (words, values) in slots.words().chunks_exact(8).zip(values[..count + 3].chunks_exact_mut(4)) {
            let mut backward = Backward::new(simd, Stops::LowBytes);
            let magnitudes = backward.sixteen_digits(words);
            store(seen.signed(magnitudes, backward), values);
        }
        if seen.unfinished.is_zero() {
            slots.resize_for(count, seen.bits);
            return count;
        }
    }
    seen = Seen::new(simd, signs);
    let count = slots.fill(simd, batch, Size::ThirtyTwo);
    for (words, values) in slots.words().chunks_exact(16).zip(values[..count + 3].chunks_exact_mut(4)) {
        let mut backward = Backward::new(simd, Stops::LowBytes);
        let lower = backward.sixteen_digits(&pair_of_each(words, 2));
        let earlier = backward.digits(simd.unzipped(&pair_of_each(words, 0))[1]);
        let upper = simd.join_in_lanes(earlier, simd.splat_u8(0));
        let magnitudes = lower
            + upper.multiply_low(simd.splat_u64(E16))
            + (upper.multiply_low(simd.splat_u64(E16 >> 32)) << 32);
        // The top bit says that it is past 63 bits, that the product overflowed, or that digits go on.
        let excess = magnitudes | (simd.splat_u64(999) - upper) | backward.open;
        let is_other = simd.splat_u64(0) - (excess >> 63);
        let other = simd.splat_u64(OTHER as u64) & is_other;
        store(seen.signed(magnitudes, backward).without(is_other) | other, values);
    }
    slots.resize_for(count, seen.bits);
    count
}

/// Two words of each of four slots of four.
#[inline(always)]
fn pair_of_each(slots: &[u64], first: usize) -> [u64; 8] {
    let words = &slots[first..];
    [words[0], words[1], words[4], words[5], words[8], words[9], words[12], words[13]]
}

/// What the numbers of a batch had in common.
struct Seen<S: Digits> {
    simd: S,
    signs: Signs,
    /// Not zero if a number filled its slot.
    unfinished: S::U64s,
    /// The union of their magnitudes' bits.
    bits: S::U64s,
}

impl<S: Digits> Seen<S> {
    #[inline(always)]
    fn new(simd: S, signs: Signs) -> Self {
        Seen { simd, signs, unfinished: simd.splat_u64(0), bits: simd.splat_u64(0) }
    }

    /// Notes four numbers, and gives them their signs.
    #[inline(always)]
    fn signed(&mut self, magnitudes: S::U64s, read: Backward<S>) -> S::U64s {
        self.unfinished = self.unfinished | read.open;
        self.bits = self.bits | magnitudes;
        if self.signs == Signs::Foreign {
            return magnitudes;
        }
        let is_positive = read.minus.equals(self.simd.splat_u64(0));
        is_positive - (magnitudes ^ is_positive)
    }
}

#[inline(always)]
fn store(four: impl U64s, values: &mut [i64]) {
    for (value, lane) in values[..4].iter_mut().zip(four.to_array()) {
        *value = lane as i64;
    }
}
