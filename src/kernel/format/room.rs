//! A room case is a side and then side² values; its answer is `#case start length`.

use super::super::room::index::{self, Index};
use super::super::simd::Cpu;
use super::{Answers, Fault, Fed, Format, check_side};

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
