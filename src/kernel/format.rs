//! What the problems' formats share. A format is a problem's fields, limits and answer line.
//!
//! Numbers arrive a block at a time, and a case may straddle blocks. A format uses what it can and
//! checks the rest; the caller offers those few numbers again, in front of the next block.

use super::print::printer::Printer;

/// The most numbers that a format leaves unused before the last case has ended.
pub const MAX_UNUSED: usize = 5;

/// A rule that a number breaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    ZeroSide,
    SideTooLarge { side: u32, limit: u32 },
    OffBoard { coordinate: u32, side: u32 },
    RoomOutOfRange { value: u32, rooms: u32 },
    RoomMissing { value: u32 },
    TwoReadings { side: u32, on_larger_board: u32, counted_from_one: u32 },
    OutOfMemory,
}

/// How many numbers were used, or the offset of the one at fault.
pub type Fed = Result<usize, (usize, Fault)>;

/// The cases of one problem.
pub trait Format {
    /// Answers as many of the cases still due as `numbers` completes.
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed;
}

/// The count of cases that opens every input, and the answers so far.
#[derive(Default)]
pub struct Answers {
    pub printer: Printer,
    pub promised: Option<u32>,
    pub given: u32,
}

impl Answers {
    /// Whether every case has its answer.
    pub fn complete(&self) -> bool {
        self.promised == Some(self.given)
    }

    /// Takes the count, if it is still due, and gives the other numbers to `format`.
    pub fn feed<F: Format + ?Sized>(&mut self, format: &mut F, numbers: &[u32]) -> Fed {
        let header = usize::from(self.promised.is_none() && !numbers.is_empty());
        if header == 1 {
            self.promised = Some(numbers[0]);
        }
        match format.feed(&numbers[header..], self) {
            Ok(used) => Ok(header + used),
            Err((at, fault)) => Err((header + at, fault)),
        }
    }

    /// The cases that still lack an answer.
    pub fn due(&self) -> usize {
        (self.promised.unwrap_or(0) - self.given) as usize
    }
}

/// Checks a side against 0 and `limit`.
#[inline]
pub fn check_side(side: u32, limit: u32) -> Result<(), Fault> {
    match side {
        0 => Err(Fault::ZeroSide),
        _ if side > limit => Err(Fault::SideTooLarge { side, limit }),
        _ => Ok(()),
    }
}
