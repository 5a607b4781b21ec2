//! The longest chain of consecutive numbers through adjacent rooms (SWEA 1861).

use std::fmt;

use bitvec::vec::BitVec;

use crate::error::Error;
use crate::kernel::format::check_side;
use crate::kernel::room::flags;
use crate::kernel::room::format::{self, Rooms, Storage};
use crate::kernel::simd::cpu::Cpu;
use crate::memory::{Pages, clear_bits};
use crate::tier::Tier;

/// The largest side of a grid.
pub const MAX_SIDE: u32 = format::MAX_SIDE;

/// Rooms that step up, down, left or right, each to a number exactly 1 larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The number in the first room.
    pub start: u32,
    /// The count of rooms, at least 1.
    pub length: u32,
}

/// The longest chain in a grid given row by row; on a tie, the one with the smallest start.
///
/// ```
/// use gridhop::room::{Chain, longest_chain};
///
/// let grid = [9, 3, 4,
///             6, 1, 5,
///             7, 8, 2];
/// assert_eq!(longest_chain(3, &grid), Ok(Chain { start: 3, length: 3 }));
/// ```
///
/// # Errors
/// The side is not in `1..=MAX_SIDE`, or `values` does not hold each of `1..=side²` once.
pub fn longest_chain(side: u32, values: &[u32]) -> Result<Chain, Error> {
    Solver::new().longest_chain(side, values)
}

/// Solves one grid after another, and allocates only for a grid larger than all before it.
///
/// ```
/// let mut solver = gridhop::room::Solver::new();
/// assert_eq!(solver.longest_chain(2, &[1, 2, 4, 3])?.length, 4);
/// assert_eq!(solver.longest_chain(2, &[1, 2, 3, 4])?.length, 2);
/// # Ok::<(), gridhop::Error>(())
/// ```
pub struct Solver(Rooms<Memory>);

impl Solver {
    /// A solver on the fastest tier.
    pub fn new() -> Solver {
        Solver(Rooms::new(Cpu::best(), Memory::default()))
    }

    /// A solver on the given tier.
    ///
    /// # Errors
    /// The CPU lacks the tier.
    pub fn with_tier(tier: Tier) -> Result<Solver, Error> {
        Ok(Solver(Rooms::new(tier.cpu().ok_or(Error::UnsupportedTier(tier))?, Memory::default())))
    }

    /// As [`longest_chain`].
    ///
    /// # Errors
    /// As [`longest_chain`]. The solver stays usable.
    pub fn longest_chain(&mut self, side: u32, values: &[u32]) -> Result<Chain, Error> {
        check_side(side, MAX_SIDE).map_err(Error::from_fault)?;
        let expected = side as usize * side as usize;
        if values.len() != expected {
            return Err(Error::RoomCount { found: values.len(), expected });
        }
        self.0.begin(side).map_err(Error::from_fault)?;
        self.0.fill(values).map_err(|(_, fault)| Error::from_fault(fault))?;
        let (start, length) = self.0.finish().map_err(Error::from_fault)?;
        Ok(Chain { start, length })
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").finish_non_exhaustive()
    }
}

/// The position index and the successor flags.
#[derive(Default)]
pub(crate) struct Memory {
    places: Pages<u32>,
    flags: BitVec<u64>,
}

impl Memory {
    fn for_rooms(rooms: usize) -> Result<Memory, Error> {
        Ok(Memory { places: Pages::dense(rooms)?, flags: clear_bits(flags::words(rooms))? })
    }
}

impl Storage for Memory {
    fn reserve(&mut self, rooms: usize) -> bool {
        if rooms > self.places.len() {
            // Free the old index first. Rounding up spares a run of growing rooms a new one each.
            *self = Memory::default();
            let roomy = Memory::for_rooms(rooms.next_power_of_two());
            *self = roomy.or_else(|_| Memory::for_rooms(rooms)).unwrap_or_default();
        }
        rooms <= self.places.len()
    }

    fn parts(&mut self) -> (&mut [u32], &mut [u64]) {
        (&mut self.places, self.flags.as_raw_mut_slice())
    }
}
