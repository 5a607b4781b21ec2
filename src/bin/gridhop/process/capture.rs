//! A program's output streams, without holding all of them.

use std::fs::File;
use std::io::Read;

use super::run::Limits;

const READ_BYTES: usize = 64 << 10;
const KEPT_ERROR_BYTES: usize = 32 << 10;
const MAX_ERROR_BYTES: u64 = 256 << 20;

/// The first and the last bytes of a pipe.
pub struct Capture {
    /// Closed at its end, or once it has flooded.
    pub pipe: Option<File>,
    pub kept: Vec<u8>,
    most_kept: usize,
    /// How many more bytes it may give; `None` after more than that.
    allowance: Option<u64>,
}

impl Capture {
    /// For standard output, and for standard error.
    pub fn both(limits: Limits) -> [Capture; 2] {
        let output = limits.output.unwrap_or(0);
        [Capture::new(output, output as usize), Capture::new(MAX_ERROR_BYTES, KEPT_ERROR_BYTES)]
    }

    fn new(limit: u64, most_kept: usize) -> Capture {
        Capture {
            pipe: None,
            kept: Vec::with_capacity(most_kept + READ_BYTES),
            most_kept,
            allowance: Some(limit),
        }
    }

    pub fn flooded(&self) -> bool {
        self.allowance.is_none()
    }

    /// Waits until the pipe has something.
    pub fn read(&mut self) {
        let mut bytes = [0; READ_BYTES];
        let count = self.pipe.as_ref().and_then(|mut pipe| pipe.read(&mut bytes).ok()).unwrap_or(0);
        self.kept.extend_from_slice(&bytes[..count]);
        if let Some(excess) = self.kept.len().checked_sub(self.most_kept) {
            self.kept.drain(self.most_kept / 2..self.most_kept / 2 + excess);
        }
        self.allowance = self.allowance.and_then(|left| left.checked_sub(count as u64));
        if count == 0 || self.flooded() {
            self.pipe = None;
        }
    }
}
