//! The neighbour comparison, with a bit set that proves every value to be there.

use bitvec::vec::BitVec;

use crate::kernel::format::Fault;
use crate::kernel::room::format::Grids;
use crate::kernel::room::neighbours::{Neighbours, fill, longest_chain, plane_words};
use crate::kernel::simd::cpu::Cpu;
use crate::memory::clear_bits;

pub struct Marked {
    cpu: Cpu,
    rows: Neighbours,
    planes: BitVec<u64>,
}

impl Marked {
    pub fn new(cpu: Cpu) -> Marked {
        Marked { cpu, rows: Neighbours::default(), planes: BitVec::new() }
    }

    /// The bits that the current grid takes in one plane.
    fn plane(&self) -> usize {
        64 * plane_words(self.rows.rooms())
    }
}

dispatch! {
    fn mark(rows: &mut Neighbours, planes: &mut [u64], values: &[u32]) -> Result<(), (usize, Fault)> = fill::<_, true>;
}

impl Grids for Marked {
    fn begin(&mut self, side: u32) -> Result<(), Fault> {
        // Only what the last grid used is cleared, so a mere header touches no memory.
        let used = self.planes.len().min(2 * self.plane());
        self.planes.as_raw_mut_slice()[..used / 64].fill(0);
        self.rows.begin(side);
        if self.planes.len() < 2 * self.plane() {
            self.planes = BitVec::new();
            self.planes = clear_bits(2 * self.plane() / 64).map_err(|_| Fault::OutOfMemory)?;
        }
        Ok(())
    }

    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)> {
        mark(self.cpu, &mut self.rows, self.planes.as_raw_mut_slice(), values)
    }

    fn finish(&mut self) -> Result<(u32, u32), Fault> {
        let words = self.plane() / 64;
        let (seen, followed) = self.planes.as_raw_mut_slice()[..2 * words].split_at_mut(words);
        seen.iter_mut().zip(&*followed).for_each(|(seen, followed)| *seen |= followed);
        let chain = longest_chain(followed);
        // With as many values as rooms, a repeat leaves a value out.
        match self.planes[1..=self.rows.rooms()].first_zero() {
            Some(missing) => Err(Fault::RoomMissing { value: missing as u32 + 1 }),
            None => Ok(chain),
        }
    }
}
