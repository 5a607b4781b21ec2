//! A block of text becomes numbers, with no check: any byte but a digit parts two of them.

use super::arch::digits::Digits;
use super::bulk::{self, Scratch, WindowAudit};
use super::cursor::{Cursor, Unaudited};
use super::methods::backward::Syntax;
use crate::kernel::simd::cpu::Cpu;

/// [`any_numbers`] with memory of its own.
pub fn scanner(cpu: Cpu) -> impl FnMut(&[u8], &mut [u32]) -> usize {
    let mut scratch = Scratch::new();
    move |text, numbers| any_numbers(cpu, text, numbers, &mut scratch)
}

dispatch! {
    /// Reads every number of `text` into `numbers`, and gives their count.
    pub fn any_numbers(text: &[u8], numbers: &mut [u32], scratch: &mut Scratch) -> usize = any_numbers_on;
}

#[inline(always)]
fn any_numbers_on<S: Digits>(simd: S, text: &[u8], numbers: &mut [u32], scratch: &mut Scratch) -> usize {
    let mut cursor = Cursor::new(text, numbers);
    bulk::read(simd, simd.cpu(), &mut cursor, scratch, &mut Unaudited);
    cursor.count
}

impl WindowAudit for Unaudited {
    const SYNTAX: Syntax = Syntax::Lenient;

    #[inline(always)]
    fn windows<S: Digits>(&mut self, _: S, _: &[u8]) {}

    #[inline(always)]
    fn add_line_ends(&mut self, _: u64) {}
}
