//! Fills a batch of tokens with vectors.
//!
//! ```text
//! classify the windows: which bytes are in tokens, and whether all of those belong in numbers
//! convert every token, as if it were a number
//! if any byte was foreign, mark the tokens that hold one as `OTHER`
//! ```

use super::by_words;
use super::tokens::Tokens;
use crate::kernel::bits::SetBits;
use crate::kernel::buffer::piece;
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::blanks::{Returns, are_blanks};
use crate::kernel::scan::methods::backward::{Backward, Syntax};
use crate::kernel::scan::methods::convert::{Sink, convert, store};
use crate::kernel::scan::methods::slots::{Batch, Size, Slots};
use crate::kernel::scan::methods::tiny::Tiny;
use crate::kernel::scan::window::{CAPACITY, EndFinder, LEAD, OTHER, WINDOW};
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{BYTES, Simd, U8s, U64_LANES, Vector};

pub struct Scanner {
    pub cpu: Cpu,
    tiny: Tiny,
    slots: Slots,
    /// Looking for signs costs more, so it waits until one may have come.
    syntax: Syntax,
}

impl Scanner {
    pub fn new() -> Scanner {
        Scanner { cpu: Cpu::best(), tiny: Tiny::new(), slots: Slots::new(), syntax: Syntax::Unsigned }
    }

    /// Fills a batch that has begun, and gives its count of tokens.
    pub fn scan(&mut self, tokens: &mut Tokens, padded: &[u8]) -> usize {
        scan(self.cpu, self, tokens, padded)
    }

    pub fn count(&self, text: &[u8], byte: u8) -> u64 {
        count(self.cpu, text, byte)
    }
}

dispatch! {
    fn count(text: &[u8], byte: u8) -> u64 = count_on;
}

#[inline(always)]
fn count_on<S>(_: S, text: &[u8], byte: u8) -> u64 {
    by_words::count(text, byte)
}

dispatch! {
    fn scan(scanner: &mut Scanner, tokens: &mut Tokens, padded: &[u8]) -> usize = scan_on;
}

#[inline(always)]
fn scan_on<S: Digits>(simd: S, scanner: &mut Scanner, tokens: &mut Tokens, padded: &[u8]) -> usize {
    if !S::HAS_SHUFFLES {
        return by_words::scan(tokens, padded);
    }
    let text = &padded[LEAD - 1..];
    let mut is_plain =
        scanner.syntax == Syntax::Unsigned && classify(simd, text, &mut tokens.inside, Syntax::Unsigned);
    if !is_plain {
        scanner.syntax = Syntax::Signed;
        is_plain = classify(simd, text, &mut tokens.inside, Syntax::Signed);
    }

    let batch = Batch { text: padded, inside: &tokens.inside };
    let values = &mut tokens.values[..CAPACITY];
    // Each call names its syntax, and so gets loops of its own.
    let count = match scanner.syntax {
        Syntax::Unsigned => match scanner.tiny.read(simd, &batch, Syntax::Unsigned, values) {
            Some(count) => count,
            None => convert(simd, &batch, Syntax::Unsigned, &mut scanner.slots, values).count,
        },
        _ => convert(simd, &batch, Syntax::Signed, &mut scanner.slots, values).count,
    };
    if !is_plain || !padded[..LEAD].is_ascii() {
        mark_others(simd, padded, &tokens.inside, &mut values[..count]);
    }
    count
}

/// The minus signs that start a number. `-0` is left to the slow path, as unsigned types refuse it.
/// `text` starts one byte early, and ends one late.
#[inline(always)]
fn leading_signs<S: Simd>(simd: S, text: &[u8]) -> S::U8s {
    let is_minus = simd.u8s(&text[1..]).equals(simd.splat_u8(b'-'));
    // Any other foreign byte beside it spoils the token by itself.
    let precedes_digit = simd.u8s(&text[2..]).greater(simd.splat_u8(b'0'));
    (is_minus & precedes_digit).without(simd.u8s(text).greater(simd.splat_u8(b' ')))
}

/// Fills `inside`, and tells whether every token is a number. `text` starts one byte early.
#[inline(always)]
fn classify<S: Simd>(simd: S, mut text: &[u8], inside: &mut [u64], syntax: Syntax) -> bool {
    let mut largest = simd.splat_u8(0);
    for inside in inside {
        let window: &[u8; WINDOW + 2] = piece(text, 0);
        text = &text[WINDOW..];
        let mut blanks = [largest; 2];
        for (half, blanks) in blanks.iter_mut().enumerate() {
            let bytes = simd.u8s(&window[1 + BYTES * half..]);
            *blanks = are_blanks(simd, bytes, Returns::Blank);
            let mut allowed = *blanks;
            if syntax == Syntax::Signed {
                allowed = allowed | leading_signs(simd, &window[BYTES * half..]);
            }
            largest = largest.max((bytes - simd.splat_u8(b'0')).saturating_sub(allowed));
        }
        *inside = !simd.bits(blanks[0], blanks[1]);
    }
    largest.saturating_sub(simd.splat_u8(9)).is_zero()
}

/// Makes `OTHER` the value of each token with a foreign byte.
#[inline(always)]
fn mark_others<S: Simd>(simd: S, padded: &[u8], inside: &[u64], values: &mut [i64]) {
    if !padded[..LEAD + WINDOW * inside.len()].is_ascii() {
        // Such a byte spoils the conversion of the numbers after it too.
        return values.fill(OTHER);
    }
    let mut finder = EndFinder::default();
    let mut first_token = 0;
    let mut is_spoilt = false;
    for (window, &inside) in padded[LEAD - 1..].windows(WINDOW + 2).step_by(WINDOW).zip(inside) {
        let ends = finder.ends(inside);
        let signs = simd.bits(leading_signs(simd, window), leading_signs(simd, &window[BYTES..]));
        let foreign = inside & !signs & !simd.digit_bits(piece(window, 1));
        // A carry runs from a foreign byte to the blank after its token, or on into the next window.
        let sum = u128::from(inside) + u128::from(foreign) + u128::from(is_spoilt);
        is_spoilt = sum >> WINDOW > 0;
        for end in SetBits(sum as u64 & ends.0) {
            values[first_token + SetBits(ends.0 & ((1 << end) - 1)).len()] = OTHER;
        }
        first_token += ends.len();
    }
}

impl Sink for i64 {
    const LONGEST: Size = Size::Long;

    #[inline(always)]
    fn of(lane: u64) -> i64 {
        lane as i64
    }

    #[inline(always)]
    fn store_short<S: Digits>(simd: S, syntax: Syntax, words: &[u64], numbers: &mut [i64]) -> S::U64s {
        let mut low = Backward::new(simd, syntax);
        let mut high = low;
        let both =
            simd.join_in_lanes(low.digits(simd.u64s(words)), high.digits(simd.u64s(&words[U64_LANES..])));
        store(low.signed(both & simd.splat_u64(u32::MAX.into())), numbers);
        store(high.signed(both >> 32), &mut numbers[U64_LANES..]);
        low.unfinished | high.unfinished
    }
}
