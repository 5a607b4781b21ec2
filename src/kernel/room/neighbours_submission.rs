//! The room's submission. It trusts the grid to hold each value once, so it stores one set of ends.

use super::chains::{longest, set_words};
use super::format::{Chain, Grids, Rooms};
use super::neighbours::{EndStore, Group, Neighbours, any};
use crate::kernel::bits::SetBits;
use crate::kernel::format::Fault;
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;
use crate::kernel::submission;

struct UncheckedNeighbours {
    cpu: Cpu,
    rows: Neighbours,
    /// A bit for each value with a link in or a link out, but not both.
    ends: Vec<u64>,
}

struct EndSet<'a>(&'a mut [u64]);

impl EndStore for EndSet<'_> {
    #[inline(always)]
    fn note(&mut self, group: Group) {
        for cell in SetBits((any(group.links_out()) ^ any(group.links_in())) & group.cells) {
            let value = group.values[cell];
            self.0[value as usize / 64] |= 1 << (value % 64);
        }
    }
}

dispatch! {
    fn fill(grid: &mut UncheckedNeighbours, values: &[u32]) -> Result<usize, (usize, Fault)> = fill_on;
}

#[inline(always)]
fn fill_on<S: Simd>(
    simd: S,
    grid: &mut UncheckedNeighbours,
    values: &[u32],
) -> Result<usize, (usize, Fault)> {
    grid.rows.fill(simd, &mut EndSet(&mut grid.ends), values)
}

impl Grids for UncheckedNeighbours {
    fn begin(&mut self, side: u32) -> Result<(), Fault> {
        self.rows.begin(side);
        self.ends.clear();
        self.ends.resize(set_words(self.rows.cells()), 0);
        Ok(())
    }

    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)> {
        fill(self.cpu, self, values).map(drop)
    }

    fn finish(&mut self) -> Result<Chain, Fault> {
        Ok(longest(self.ends.iter().copied()))
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(
        scanner(cpu),
        Rooms::new(UncheckedNeighbours { cpu, rows: Neighbours::default(), ends: Vec::new() }),
    )
}
