//! The position index, in memory that follows the input.
//!
//! A few values, spread over a large index, would each touch a page of it. So a large grid's first
//! values wait in a list, until there are enough of them that the input's size justifies touching the index.

use bitvec::vec::BitVec;

use crate::kernel::format::Fault;
use crate::kernel::room::flags;
use crate::kernel::room::format::{Chain, Grids, check_values};
use crate::kernel::room::index::{Index, scatter};
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{Pages, clear_bits, reserve};

/// An index of up to 8 MB is written at once.
const SMALL_CELLS: usize = 2 << 20;
/// A larger one is written once one value in this many has come.
const CELLS_PER_WAITING_VALUE: usize = 32;

pub struct IndexEngine {
    cpu: Cpu,
    index: Index,
    places: Pages<u32>,
    flags: BitVec<u64>,
    waiting: Vec<u32>,
    /// How many must wait; 0 once they need not.
    wait_for: usize,
}

impl IndexEngine {
    pub fn new(cpu: Cpu) -> IndexEngine {
        IndexEngine {
            cpu: cpu.for_comparisons(),
            index: Index::default(),
            places: Pages::default(),
            flags: BitVec::new(),
            waiting: Vec::new(),
            wait_for: 0,
        }
    }

    fn allocate(&mut self, cells: usize) -> Option<()> {
        // Free the old index first.
        *self = IndexEngine::new(self.cpu);
        self.flags = clear_bits(flags::words(cells)).ok()?;
        self.places = Pages::dense(cells).ok()?;
        Some(())
    }
}

impl Grids for IndexEngine {
    fn begin(&mut self, side: u32) -> Result<(), Fault> {
        let cells = side as usize * side as usize;
        if cells > self.places.len() {
            // Rounding up spares a run of growing grids a new index each.
            self.allocate(cells.next_power_of_two())
                .or_else(|| self.allocate(cells))
                .ok_or(Fault::OutOfMemory)?;
        }
        self.waiting.clear();
        self.wait_for = if cells > SMALL_CELLS { cells / CELLS_PER_WAITING_VALUE } else { 0 };
        reserve(&mut self.waiting, self.wait_for).map_err(|_| Fault::OutOfMemory)?;
        self.index.begin(side, &mut self.places);
        Ok(())
    }

    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)> {
        let cells = self.index.cells() as u32;
        if self.waiting.len() + values.len() < self.wait_for {
            self.waiting.extend_from_slice(values);
            return check_values(values, cells);
        }
        for values in [&self.waiting, values] {
            scatter(self.cpu, &mut self.index, &mut self.places, values)
                .map_err(|at| (at, Fault::RoomOutOfRange { value: values[at], rooms: cells }))?;
        }
        self.waiting.clear();
        self.wait_for = 0;
        Ok(())
    }

    fn finish(&mut self) -> Result<Chain, Fault> {
        let chain = self.index.longest_chain(self.cpu, &self.places, self.flags.as_raw_mut_slice());
        chain.map_err(|value| Fault::RoomMissing { value })
    }
}
