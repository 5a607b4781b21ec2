//! A room case is a side and then side² values; its answer is `#case start length`.

use super::flags;
use super::index::{self, Index};
use crate::kernel::format::{Answers, Fault, Fed, Format, check_side};
use crate::kernel::print::printer::Printer;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::submission;

/// The largest side of a room.
pub const MAX_SIDE: u32 = 10_000;

/// The memory of a position index and its successor flags.
pub trait Storage {
    /// Makes space for `rooms` rooms, or tells that it cannot. New places are zero.
    fn reserve(&mut self, rooms: usize) -> bool;

    /// All the places, and the words of the flags.
    fn parts(&mut self) -> (&mut [u32], &mut [u64]);
}

/// The room format. It holds no values: each goes into the index as it arrives.
pub struct Rooms<M> {
    cpu: Cpu,
    storage: M,
    index: Index,
    /// The values that the current case still lacks; 0 between cases.
    lacking: usize,
}

impl<M: Storage> Rooms<M> {
    /// Solves on the tier `cpu`.
    pub fn new(cpu: Cpu, storage: M) -> Self {
        Rooms { cpu, storage, index: Index::default(), lacking: 0 }
    }

    /// How many values the current case has, and how many it needs, unless it is complete.
    pub fn progress(&self) -> Option<(usize, usize)> {
        (self.lacking > 0).then(|| (self.index.rooms() - self.lacking, self.index.rooms()))
    }

    /// Starts a case.
    pub fn begin(&mut self, side: u32) -> Result<(), Fault> {
        check_side(side, MAX_SIDE)?;
        if !self.storage.reserve(side as usize * side as usize) {
            return Err(Fault::OutOfMemory);
        }
        self.index.begin(side, self.storage.parts().0);
        self.lacking = self.index.rooms();
        Ok(())
    }

    /// Takes as many of `values` as the case lacks.
    pub fn fill(&mut self, values: &[u32]) -> Fed {
        let values = &values[..values.len().min(self.lacking)];
        let rooms = self.index.rooms() as u32;
        index::scatter(self.cpu, &mut self.index, self.storage.parts().0, values)
            .map_err(|at| (at, Fault::RoomOutOfRange { value: values[at], rooms }))?;
        self.lacking -= values.len();
        Ok(values.len())
    }

    /// The start and length of the longest chain of a case that has all its values.
    pub fn finish(&mut self) -> Result<(u32, u32), Fault> {
        let (places, flags) = self.storage.parts();
        self.index.longest_chain(self.cpu, places, flags).map_err(|value| Fault::RoomMissing { value })
    }
}

impl<M: Storage> Format for Rooms<M> {
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed {
        let mut used = 0;
        while used < numbers.len() && answers.due() > 0 {
            if self.lacking == 0 {
                self.begin(numbers[used]).map_err(|fault| (used, fault))?;
                used += 1;
            }
            used += self.fill(&numbers[used..]).map_err(|(at, fault)| (used + at, fault))?;
            if self.lacking == 0 {
                let (start, length) = self.finish().map_err(|fault| (used - 1, fault))?;
                answers.given += 1;
                answers.printer.numbered_pair(answers.given, start, length);
            }
        }
        Ok(used)
    }
}

impl Printer {
    /// Prints `#case first second`.
    pub fn numbered_pair(&mut self, case: u32, first: u32, second: u32) {
        self.each_line(0..1, 34, |line, _| {
            for &(before, number) in &[(b'#', case), (b' ', first), (b' ', second)] {
                line.byte(before);
                line.number(number);
            }
        });
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    struct Vectors(Vec<u32>, Vec<u64>);

    impl Storage for Vectors {
        fn reserve(&mut self, rooms: usize) -> bool {
            if rooms > self.0.len() {
                // Fresh zeros cost nothing until they are touched; `resize` would write them.
                *self = Vectors(vec![0; rooms], vec![0; flags::words(rooms)]);
            }
            true
        }

        fn parts(&mut self) -> (&mut [u32], &mut [u64]) {
            (&mut self.0, &mut self.1)
        }
    }

    let cpu = Cpu::best();
    submission::run(cpu, Rooms::new(cpu, Vectors(Vec::new(), Vec::new())))
}
