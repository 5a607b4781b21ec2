//! A room case is a side and then side² values; its answer is `#case start length`.

use crate::kernel::format::{Answers, Fault, Fed, Format, check_side};

/// The largest side of a room.
pub const MAX_SIDE: u32 = 10_000;

/// Cells whose values rise by one at each step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chain {
    pub start: u32,
    pub length: u32,
}

/// A way to solve one grid after another, whose values arrive in pieces.
pub trait Grids {
    /// Starts a grid of a valid side.
    fn begin(&mut self, side: u32) -> Result<(), Fault>;

    /// Takes its next values, or gives the offset of the first at fault.
    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)>;

    /// The longest chain, once the grid has all its values.
    fn finish(&mut self) -> Result<Chain, Fault>;
}

/// The room format.
pub struct Rooms<G> {
    grids: G,
    /// The values that the current case has, and needs. They are equal between cases.
    pub found: usize,
    pub needed: usize,
}

impl<G> Rooms<G> {
    pub fn new(grids: G) -> Self {
        Rooms { grids, found: 0, needed: 0 }
    }
}

/// Finds the first of `values` that a grid of so many `cells` cannot hold.
#[cold]
pub fn check_values(values: &[u32], cells: u32) -> Result<(), (usize, Fault)> {
    let wrong = values.iter().position(|&value| value == 0 || value > cells);
    wrong.map_or(Ok(()), |at| Err((at, Fault::RoomOutOfRange { value: values[at], rooms: cells })))
}

impl<G: Grids> Format for Rooms<G> {
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed {
        let mut used = 0;
        while used < numbers.len() && answers.due() > 0 {
            if self.found == self.needed {
                let side = numbers[used];
                check_side(side, MAX_SIDE)
                    .and_then(|()| self.grids.begin(side))
                    .map_err(|fault| (used, fault))?;
                self.found = 0;
                self.needed = side as usize * side as usize;
                used += 1;
            }
            let count = (numbers.len() - used).min(self.needed - self.found);
            self.grids.fill(&numbers[used..used + count]).map_err(|(at, fault)| (used + at, fault))?;
            used += count;
            self.found += count;
            if self.found == self.needed {
                let Chain { start, length } = self.grids.finish().map_err(|fault| (used - 1, fault))?;
                answers.given += 1;
                answers.printer.numbered(answers.given, &[start, length]);
            }
        }
        Ok(used)
    }
}
