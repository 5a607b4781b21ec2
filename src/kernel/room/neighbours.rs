//! Successor flags from comparing each row with those beside it.
//!
//! A value sets its bit in one of two planes: `followed` if the next value is next door, and else
//! `lonely`. The first holds the flags; both together are the values seen. A bit a value stays in
//! the cache where a position index does not, and a straight run sets its bits a word at a time.

use super::format::{Grids, Rooms, check_values};
use super::lanes::{ALL, LANES, Lanes, Numbers};
use super::run;
use crate::kernel::format::Fault;
use crate::kernel::scan::lenient::any_numbers;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::submission;

/// The last three rows. Each is followed by zeros, which are next to no value.
#[derive(Default)]
pub struct Neighbours {
    side: usize,
    rows: Vec<u32>,
    /// The bits of the planes that a row has still to set.
    bits: Vec<u32>,
    /// Where the next value goes.
    row: usize,
    column: usize,
}

/// The words of one plane. Bit `v` is for value `v`; bit 0 takes what is meant for nobody.
pub const fn plane_words(rooms: usize) -> usize {
    rooms / 64 + 2
}

impl Neighbours {
    pub fn begin(&mut self, side: u32) {
        (self.side, self.row, self.column) = (side as usize, 0, 0);
        self.bits.resize(self.side + 2 * LANES, 0);
        self.rows.clear();
        self.rows.resize(LANES + 3 * (self.side + 2 * LANES), 0);
    }

    pub fn rooms(&self) -> usize {
        self.side * self.side
    }

    #[inline(always)]
    fn start_of(&self, row: usize) -> usize {
        LANES + row % 3 * (self.side + 2 * LANES)
    }

    #[inline(always)]
    fn mark<S: Numbers, const EXACT: bool>(&mut self, simd: S, row: usize, planes: &mut [u64]) {
        let (side, plane) = (self.side, plane_words(self.rooms()));
        // A row stands in for one that is missing: no value follows itself.
        let starts = [row.max(1) - 1, row, (row + 1).min(side - 1)].map(|row| self.start_of(row));
        let (rows, bits) = (&self.rows[..], &mut self.bits[..]);
        let (values, mut at, mut count) = (&rows[starts[1]..starts[1] + side + LANES], 0, 0);
        while at < side {
            let groups = |start: usize| rows[start + at..start + side + LANES - 1].chunks_exact(LANES);
            let beside = groups(starts[1] - 1).zip(groups(starts[1] + 1));
            let mut is_rising = None;
            for ((here, (left, right)), (above, below)) in
                groups(starts[1]).zip(beside).zip(groups(starts[0]).zip(groups(starts[2])))
            {
                let wanted = simd.lanes(here).plus(simd.splat(1));
                let (left, right) = (simd.lanes(left).equals(wanted), simd.lanes(right).equals(wanted));
                // Sums, because LLVM narrows and widens the lanes around bit logic on comparisons.
                let sideways = left.plus(right);
                if sideways.mask() == ALL && is_straight(here) {
                    is_rising = Some(here[0] < here[1]);
                    break;
                }
                let followed =
                    sideways.plus(simd.lanes(above).equals(wanted)).plus(simd.lanes(below).equals(wanted));
                let eight = simd.lanes(here).plus(followed.and(simd.splat(64 * plane as u32)));
                bits[count..count + LANES].copy_from_slice(&eight.numbers());
                count += LANES * usize::from(EXACT || followed.mask() != 0);
                at += LANES;
            }
            if let Some(is_rising) = is_rising {
                at += straight_run(simd, &values[at..], is_rising, &mut planes[plane..]);
            }
        }
        assert!(planes.len() >= 2 * plane);
        // From both halves, since values that are close in a row often share a word.
        let (front, back) = bits[..count].split_at(count / 2);
        for (front, back) in front.chunks_exact(4).zip(back.chunks_exact(4)) {
            for bit in [front[0], back[0], front[1], back[1], front[2], back[2], front[3], back[3]] {
                // SAFETY: `fill` keeps no row with a value past the rooms, which one plane holds.
                #[allow(unsafe_code)]
                let word = unsafe { planes.get_unchecked_mut(bit as usize / 64) };
                *word |= 1 << (bit % 64);
            }
        }
    }
}

/// Takes the next values. `planes` is `lonely` and then `followed`, and starts clear. Unless
/// `EXACT`, `lonely` is left incomplete.
#[inline(always)]
pub fn fill<S: Numbers, const EXACT: bool>(
    simd: S,
    grid: &mut Neighbours,
    planes: &mut [u64],
    values: &[u32],
) -> Result<(), (usize, Fault)> {
    let (mut rest, rooms) = (values, grid.rooms() as u32);
    while !rest.is_empty() {
        let (now, later) = rest.split_at(rest.len().min(grid.side - grid.column));
        let start = grid.start_of(grid.row) + grid.column;
        let mut largest = 0;
        for (kept, &value) in grid.rows[start..start + now.len()].iter_mut().zip(now) {
            *kept = value;
            largest = value.wrapping_sub(1).max(largest);
        }
        if largest >= rooms {
            grid.rows.fill(0);
            return check_values(values, rooms);
        }
        rest = later;
        grid.column += now.len();
        if grid.column == grid.side {
            // A row is marked once the one below it has come, or is known not to.
            let last = if grid.row + 1 == grid.side { grid.side } else { grid.row };
            for row in grid.row.max(1) - 1..last {
                grid.mark::<S, EXACT>(simd, row, planes);
            }
            (grid.row, grid.column) = (grid.row + 1, 0);
        }
    }
    Ok(())
}

/// Whether eight values, each with its successor beside it, all rise or all fall.
#[cold]
fn is_straight(group: &[u32]) -> bool {
    let step = group[1].wrapping_sub(group[0]);
    step.wrapping_add(1) <= 2
        && step != 0
        && group.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == step)
}

/// Flags the run of eight or more that `values` starts with, and gives how many it flagged.
#[inline(always)]
fn straight_run<S: Numbers>(simd: S, values: &[u32], is_rising: bool, followed: &mut [u64]) -> usize {
    let step = simd.splat(if is_rising { LANES } else { LANES.wrapping_neg() } as u32);
    let (mut expected, mut count) = (simd.lanes(values), 0);
    for group in values.chunks_exact(LANES) {
        if simd.lanes(group).equals(expected).mask() != ALL {
            break;
        }
        expected = expected.plus(step);
        count += LANES;
    }
    // Only the last value of a rising run may lack its successor.
    count -= usize::from(is_rising && values[count] != values[count - 1] + 1);
    set_range(followed, values[0].min(values[count - 1]) as usize, count);
    count
}

#[inline(always)]
fn set_range(words: &mut [u64], first: usize, count: usize) {
    let (words, end) = (&mut words[first / 64..=(first + count) / 64], (first + count) % 64);
    let mut ones = u64::MAX << (first % 64);
    for word in 0..words.len() - 1 {
        words[word] |= std::mem::replace(&mut ones, u64::MAX);
    }
    words[words.len() - 1] |= ones & !(u64::MAX << end);
}

/// The start and length of the longest chain in the plane `followed`, whose bit 0 it clears.
pub fn longest_chain(followed: &mut [u64]) -> (u32, u32) {
    followed[0] &= !1;
    let (first, steps) = run::longest(followed);
    (first.max(1), steps + 1)
}

/// Does not look for repeats.
struct Trusting(Cpu, Neighbours, Vec<u64>);

dispatch! {
    fn flag(rows: &mut Neighbours, planes: &mut [u64], values: &[u32]) -> Result<(), (usize, Fault)> = fill::<_, false>;
}

impl Grids for Trusting {
    fn begin(&mut self, side: u32) -> Result<(), Fault> {
        self.1.begin(side);
        self.2.clear();
        self.2.resize(2 * plane_words(self.1.rooms()), 0);
        Ok(())
    }

    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)> {
        flag(self.0, &mut self.1, &mut self.2, values)
    }

    fn finish(&mut self) -> Result<(u32, u32), Fault> {
        Ok(longest_chain(&mut self.2[plane_words(self.1.rooms())..]))
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(cpu, any_numbers, Rooms::new(Trusting(cpu, Neighbours::default(), Vec::new())))
}
