//! Takes the place of `mapping` on systems where no gain from it has been measured.

use std::fs::File;

pub enum Mapping {}

impl Mapping {
    pub fn new(_: &File, _offset: u64, _length: u64) -> Option<Mapping> {
        None
    }

    pub fn bytes(&self) -> &[u8] {
        match *self {}
    }

    pub fn pass(&self, _range: std::ops::Range<usize>) {}

    pub fn check() -> std::io::Result<()> {
        Ok(())
    }
}
