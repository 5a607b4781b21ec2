//! While numbers keep one width and are parted by single spaces, constant shuffles convert eight a
//! step, and check them in passing.

use super::reader::{MARGIN, Reader, piece};
use crate::kernel::simd::bytes::Bytes;

/// The text of two numbers, or the shuffle that right-aligns each in eight bytes.
pub type Half = [u8; 16];

/// A tier that can shuffle bytes. Each method converts four pairs of numbers.
pub trait Shuffles: Bytes {
    fn pairs(self, texts: [&Half; 4], shuffles: [&Half; 4]) -> [u32; 8];
    /// Also tells whether the text has that form.
    fn run(self, texts: [&Half; 4], width: &Width) -> ([u32; 8], bool);
}

/// What starting a run costs, in bytes of text that another reader would have taken meanwhile.
const RUN_COST: isize = 200;

/// The form of a pair of numbers of one width.
#[derive(Clone, Copy)]
pub struct Width {
    pub shuffle: Half,
    /// Each byte is from `lowest` to `lowest + range`.
    pub lowest: Half,
    pub range: Half,
    /// The spaces of eight numbers, as a mask.
    spaces: u64,
}

static WIDTHS: [Width; 8] = {
    let mut widths = [Width { shuffle: [0x80; 16], lowest: [b'0'; 16], range: [255; 16], spaces: 0 }; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let (width, at) = (index / 64, index % 64);
        let (number, digit) = (at / (width + 1), at % (width + 1));
        widths[width].spaces |= ((digit == width) as u64) << at;
        if number < 2 && digit == width {
            (widths[width].lowest[at], widths[width].range[at]) = (b' ', 0);
        } else if number < 2 {
            (widths[width].shuffle[8 * number + 8 - width + digit], widths[width].range[at]) = (at as u8, 9);
        }
        index += 1;
    }
    widths
};

/// Reads run after run, until they are too short to pay. `audit` sees the blanks between them.
#[inline(always)]
pub fn runs<S: Shuffles>(simd: S, reader: &mut Reader, audit: &mut impl FnMut(usize)) {
    let mut credit = RUN_COST;
    while credit >= 0 {
        reader.skip_blanks(audit);
        if !reader.has_room() {
            return;
        }
        let (start, width) =
            (reader.at, simd.digit_bytes(piece(reader.text, reader.at)).trailing_ones() as usize);
        if width < 8 {
            run(simd, reader, width);
        }
        reader.one(audit);
        credit = (credit + (reader.at - start) as isize - RUN_COST).min(5 * RUN_COST);
    }
}

#[inline(always)]
fn run<S: Shuffles>(simd: S, reader: &mut Reader, width: usize) {
    let (form, pair) = (WIDTHS[width], 2 * (width + 1));
    let mut rest = &reader.text[reader.at..];
    for numbers in reader.numbers[reader.count..].chunks_exact_mut(8) {
        if rest.len() < MARGIN {
            break;
        }
        let text: &[u8; 64] = piece(rest, 0);
        let texts = [piece(text, 0), piece(text, pair), piece(text, 2 * pair), piece(text, 3 * pair)];
        let (eight, fits) = simd.run(texts, &form);
        numbers.copy_from_slice(&eight);
        if !fits {
            // The numbers before the first odd byte are right all the same.
            let spaces = simd.bytes_equal(text, b' ');
            let good = (spaces ^ form.spaces)
                .trailing_zeros()
                .min((spaces + simd.digit_bytes(text)).trailing_ones());
            let good = good as usize / (width + 1);
            reader.count += good;
            rest = &rest[good * (width + 1)..];
            break;
        }
        reader.count += 8;
        rest = &rest[4 * pair..];
    }
    reader.at = reader.text.len() - rest.len();
}
