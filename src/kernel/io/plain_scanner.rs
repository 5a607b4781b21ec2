//! Takes the place of `scanner` in a bundle that has no space for vectors.

use super::by_words;
use super::tokens::Tokens;

pub struct Scanner;

impl Scanner {
    pub fn new() -> Scanner {
        Scanner
    }

    pub fn scan(&mut self, tokens: &mut Tokens, padded: &[u8]) -> usize {
        by_words::scan(tokens, padded)
    }

    pub fn count(&self, text: &[u8], byte: u8) -> u64 {
        by_words::count(text, byte)
    }
}
