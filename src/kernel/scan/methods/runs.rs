//! While numbers keep one width and are parted by single spaces, constant shuffles convert eight a
//! step, and check them in passing.

use crate::kernel::buffer::piece;
use crate::kernel::scan::arch::digits::Digits;
use crate::kernel::scan::cursor::{Audit, Cursor, MARGIN};
use crate::kernel::scan::window::WINDOW;
use crate::kernel::simd::prefetch;
use crate::kernel::simd::vector::{U8s, U32_LANES, Vector};

/// What starting a run costs, in bytes of text that another method would have taken meanwhile.
const RUN_COST: isize = 200;
/// A number of a run has fewer digits than this.
const WIDTHS: usize = 8;

// A step loads a whole window, and 16 bytes from the start of its fourth pair of numbers.
const _: () = assert!(WINDOW <= MARGIN && 3 * 2 * WIDTHS + 16 <= WINDOW);

/// The form of two numbers of one width, with the space after each.
#[derive(Clone, Copy)]
struct Form {
    /// Puts each number's digits into eight bytes, the last digit first.
    shuffle: [u8; 16],
    /// Each byte is from `lowest` to `lowest + range`.
    lowest: [u8; 16],
    range: [u8; 16],
    /// The spaces of eight numbers, as a mask.
    spaces: u64,
}

impl Form {
    const fn of(width: usize) -> Form {
        let mut form = Form { shuffle: [0x80; 16], lowest: [b'0'; 16], range: [255; 16], spaces: 0 };
        let mut at = 0;
        while at < WINDOW {
            let number = at / (width + 1);
            let digit = at % (width + 1);
            form.spaces |= ((digit == width) as u64) << at;
            if number < 2 && digit == width {
                form.lowest[at] = b' ';
                form.range[at] = 0;
            } else if number < 2 {
                form.shuffle[8 * number + width - 1 - digit] = at as u8;
                form.range[at] = 9;
            }
            at += 1;
        }
        form
    }
}

static FORMS: [Form; WIDTHS] =
    [Form::of(0), Form::of(1), Form::of(2), Form::of(3), Form::of(4), Form::of(5), Form::of(6), Form::of(7)];

/// Reads run after run, until they are too short to pay. `audit` sees the blanks between them.
#[inline(always)]
pub fn read<S: Digits>(simd: S, cursor: &mut Cursor, audit: &mut impl Audit) {
    let mut credit = RUN_COST;
    while credit >= 0 {
        cursor.skip_blanks(audit);
        if !cursor.has_window() {
            return;
        }
        let start = cursor.at;
        let width = simd.digit_bits(piece(cursor.text, start)).trailing_ones() as usize;
        if width < FORMS.len() {
            run(simd.cpu(), cursor, width);
        }
        cursor.one(audit);
        credit = (credit + (cursor.at - start) as isize - RUN_COST).min(5 * RUN_COST);
    }
}

dispatch! {
    fn run(cursor: &mut Cursor, width: usize) -> () = run_on;
}

#[inline(always)]
fn run_on<S: Digits>(simd: S, cursor: &mut Cursor, width: usize) {
    let form = &FORMS[width];
    let shuffle = simd.halves(&form.shuffle, &form.shuffle);
    let lowest = simd.halves(&form.lowest, &form.lowest);
    let range = simd.halves(&form.range, &form.range);
    let pair = 2 * (width + 1);
    let mut rest = &cursor.text[cursor.at..];
    let mut count = cursor.count;
    for numbers in cursor.numbers[count..].chunks_exact_mut(U32_LANES) {
        if rest.len() < MARGIN {
            break;
        }
        let text: &[u8; WINDOW] = piece(rest, 0);
        prefetch::ahead_of(text);
        let even = simd.halves(piece(text, 0), piece(text, 2 * pair)) - lowest;
        let odd = simd.halves(piece(text, pair), piece(text, 3 * pair)) - lowest;
        numbers.copy_from_slice(&simd.join(even.shuffle(shuffle), odd.shuffle(shuffle)).to_array());
        if !even.max(odd).saturating_sub(range).is_zero() {
            // The numbers before the first byte that breaks the form are right all the same.
            let spaces = simd.equal_bits(text, b' ');
            let first_misplaced = (spaces ^ form.spaces).trailing_zeros();
            let first_foreign = (spaces | simd.digit_bits(text)).trailing_ones();
            let good = first_misplaced.min(first_foreign) as usize / (width + 1);
            count += good;
            rest = &rest[good * (width + 1)..];
            break;
        }
        count += U32_LANES;
        rest = &rest[U32_LANES / 2 * pair..];
    }
    cursor.count = count;
    cursor.at = cursor.text.len() - rest.len();
}
