//! A block of text becomes numbers, with no check: any byte but a digit parts two of them.

use super::pairs::Chunk;
use super::reader::Reader;
use super::runs::{Shuffles, runs};
use crate::kernel::simd::portable::Portable;

dispatch! {
    /// Reads every number of `text` into `numbers`, and gives their count.
    pub fn any_numbers(text: &[u8], numbers: &mut [u32]) -> usize = any_numbers_on;
}

#[inline(always)]
fn any_numbers_on(simd: impl Bulk, text: &[u8], numbers: &mut [u32]) -> usize {
    let mut reader = Reader::new(text, numbers);
    simd.read_most(&mut reader);
    reader.finish()
}

trait Bulk: Sized {
    #[inline(always)]
    fn read_most(self, _: &mut Reader) {}
}

impl Bulk for Portable {}

impl<S: Shuffles> Bulk for S {
    #[inline(always)]
    fn read_most(self, reader: &mut Reader) {
        let mut chunk = Chunk::EMPTY;
        while reader.has_room() {
            runs(self, reader, &mut |_| ());
            if reader.has_room() {
                chunk.classify(self, reader);
                chunk.read(self, reader, isize::MAX);
            }
        }
    }
}
