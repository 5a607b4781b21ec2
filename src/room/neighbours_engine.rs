//! The `neighbours` engine: it finds the ends of chains, and proves from them that no value is missing.
//!
//! A *link* joins a cell to the next value beside it. Cells inside a chain, with a link in and a link
//! out, are not stored. The others go into three bit sets: values with no link, those that begin a
//! chain, and those that end one.
//!
//! **The proof.** A chain holds every value from its first to its last. So no value is missing if 1
//! begins a chain, and so does the value after each chain's last.
//!
//! **If that fails,** the message must name the smallest missing value. Give each cell its links out less
//! its links in. The *sum of links* over all cells up to value v is then the number of links from v to
//! v + 1, and where that is above zero, both values are there. A stored first adds 1 and a last takes 1
//! away. Only a repeat does anything else: an end that is stored twice, or a *fork*, which is a cell with
//! two links of one kind. Those are noted as `Correction`s. After the first, the engine starts *listing*:
//! it works out the values so far, and then just marks each new one, so the corrections stay few.

use std::hint::select_unpredictable;

use bitvec::prelude::*;

use crate::kernel::bits::SetBits;
use crate::kernel::format::Fault;
use crate::kernel::room::chains::{longest, set_words};
use crate::kernel::room::format::{Chain, Grids, check_values};
use crate::kernel::room::neighbours::{EndStore, GROUP, Group, Neighbours, any};
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::Simd;
use crate::memory::clear_bits;

/// What a value in each of the three sets adds to the sum of links. They hold the values with no
/// link, those with only a link out, and those with only a link in.
const LINKS_ADDED: [i32; 3] = [0, 1, -1];

pub struct NeighboursEngine {
    cpu: Cpu,
    rows: Neighbours,
    /// The three sets, one after another.
    sets: BitVec<u64>,
    corrections: Vec<Correction>,
    /// A repeat is known, and the first set holds all values so far.
    is_listing: bool,
}

/// What a cell adds to the sum of links, where the sets do not show it.
#[derive(Clone, Copy)]
struct Correction {
    value: u32,
    links_added: i32,
}

/// The three sets as raw words, for the hot loop. Each has `bits_each` bits.
struct Sets<'a> {
    words: &'a mut [u64],
    bits_each: usize,
    corrections: &'a mut Vec<Correction>,
}

impl Sets<'_> {
    /// Stores a whole group in which no cell has a link, as most groups of a shuffled room are. A
    /// repeat among such values needs no correction, since they add nothing to the sum of links.
    #[inline(always)]
    fn store_unlinked(&mut self, values: &[u32; GROUP]) {
        // The halves take turns, since values that are close in a row often share a word, and a
        // store to one word would wait for the one before.
        let (front, back) = values.split_at(GROUP / 2);
        for (front, back) in front.chunks_exact(4).zip(back.chunks_exact(4)) {
            for value in [front[0], back[0], front[1], back[1], front[2], back[2], front[3], back[3]] {
                self.words[value as usize / 64] |= 1 << (value % 64);
            }
        }
    }

    /// Sets one bit, counted through all three sets. If it was set already, the value is repeated.
    #[inline(always)]
    fn store(&mut self, bit: usize) {
        let word = &mut self.words[bit / 64];
        let before = *word;
        *word |= 1 << (bit % 64);
        if *word == before {
            correct(self.corrections, (bit % self.bits_each) as u32, LINKS_ADDED[bit / self.bits_each]);
        }
    }
}

impl EndStore for Sets<'_> {
    #[inline(always)]
    fn note(&mut self, group: Group) {
        let has_out = any(group.links_out());
        let has_in = any(group.links_in());
        if (has_out | has_in) == 0 && group.cells == u64::MAX {
            return self.store_unlinked(group.values);
        }
        let forks = forks(group);
        if forks != 0 {
            // The fields are passed apart. A reference to `group` would force it into memory in every round.
            correct_forks(self.corrections, forks, group.values, [group.links_out(), group.links_in()]);
        }
        for cell in SetBits(group.cells & !(has_out & has_in) & !forks) {
            let unless_last = select_unpredictable(has_out >> cell & 1 == 1, self.bits_each, 0);
            let set = select_unpredictable(has_in >> cell & 1 == 1, 2 * self.bits_each, unless_last);
            self.store(set + group.values[cell] as usize);
        }
    }

    #[inline(always)]
    fn has_enough(&mut self) -> bool {
        !self.corrections.is_empty()
    }
}

/// Returns the cells with two links of one kind, or more.
#[inline(always)]
fn forks(group: Group) -> u64 {
    let several = |[a, b, c, d]: [u64; 4]| a & b | c & d | (a | b) & (c | d);
    (several(group.links_out()) | several(group.links_in())) & group.cells
}

/// Notes each fork as a correction.
#[cold]
#[inline(never)]
fn correct_forks(corrections: &mut Vec<Correction>, forks: u64, values: &[u32], [out, into]: [[u64; 4]; 2]) {
    for cell in SetBits(forks) {
        let count = |links: [u64; 4]| links.iter().map(|cells| (cells >> cell & 1) as i32).sum::<i32>();
        correct(corrections, values[cell], count(out) - count(into));
    }
}

#[cold]
#[inline(never)]
fn correct(corrections: &mut Vec<Correction>, value: u32, links_added: i32) {
    corrections.push(Correction { value, links_added });
}

dispatch! {
    fn mark(grid: &mut NeighboursEngine, values: &[u32]) -> Result<usize, (usize, Fault)> = mark_on;
}

#[inline(always)]
fn mark_on<S: Simd>(simd: S, grid: &mut NeighboursEngine, values: &[u32]) -> Result<usize, (usize, Fault)> {
    let bits_each = 64 * grid.words_each();
    let mut sets =
        Sets { words: grid.sets.as_raw_mut_slice(), bits_each, corrections: &mut grid.corrections };
    grid.rows.fill(simd, &mut sets, values)
}

dispatch! {
    /// Returns the longest chain, if the three sets prove that none of `cells` values is missing.
    fn proven_chain(sets: &[u64], cells: usize) -> Option<Chain> = proven_chain_on;
}

#[inline(always)]
fn proven_chain_on<S>(_: S, sets: &[u64], cells: usize) -> Option<Chain> {
    let words = set_words(cells);
    let [alone, firsts, lasts] = [0, 1, 2].map(|set| &sets[set * words..][..words]);
    // A right grid has one gap, just past its last value.
    let has_last = (alone[cells / 64] | lasts[cells / 64]) >> (cells % 64) & 1 == 1;
    let has_other_gap = count_gaps(alone, firsts, lasts) > 1;
    let ends = firsts.iter().zip(lasts).map(|(firsts, lasts)| firsts | lasts);
    (has_last && !has_other_gap).then(|| longest(ends))
}

/// Returns the count of *gaps*: values that begin no chain, though one ends just before them.
#[inline(always)]
fn count_gaps(alone: &[u64], firsts: &[u64], lasts: &[u64]) -> u32 {
    // As if a chain ended at 0, so that a missing 1 is a gap like any other.
    const VALUE_ZERO: u64 = 1;
    let ends = |index: usize| alone[index] | lasts[index];
    let gaps = |index: usize, after_ends: u64| (after_ends & !(alone[index] | firsts[index])).count_ones();
    let later = (1..alone.len()).map(|index| gaps(index, ends(index) << 1 | ends(index - 1) >> 63));
    gaps(0, (ends(0) | VALUE_ZERO) << 1) + later.sum::<u32>()
}

impl NeighboursEngine {
    pub fn new(cpu: Cpu) -> NeighboursEngine {
        NeighboursEngine {
            cpu,
            rows: Neighbours::default(),
            sets: BitVec::new(),
            corrections: Vec::new(),
            is_listing: false,
        }
    }

    fn words_each(&self) -> usize {
        set_words(self.rows.cells())
    }

    /// Adds every value that has a link to the first set.
    #[cold]
    fn start_listing(&mut self) {
        let bits = 64 * self.words_each();
        let (seen, ends) = self.sets[..3 * bits].split_at_mut(bits);
        let (firsts, lasts) = ends.split_at(bits);
        self.corrections.sort_unstable_by_key(|correction| correction.value);
        let mut corrections = self.corrections.drain(..).peekable();
        let mut firsts = firsts.iter_ones().peekable();
        let mut lasts = lasts.iter_ones().peekable();
        let mut links = 0;
        let mut previous = 0;
        loop {
            let corrected = corrections.peek().map(|correction| correction.value as usize);
            let changes = [firsts.peek().copied(), lasts.peek().copied(), corrected];
            let Some(value) = changes.into_iter().flatten().min() else { break };
            if links > 0 {
                seen[previous..=value].fill(true);
            }
            links += firsts.next_if_eq(&value).map_or(0, |_| LINKS_ADDED[1]);
            links += lasts.next_if_eq(&value).map_or(0, |_| LINKS_ADDED[2]);
            while let Some(correction) = corrections.next_if(|correction| correction.value as usize == value)
            {
                links += correction.links_added;
            }
            previous = value;
        }
        self.is_listing = true;
    }
}

impl Grids for NeighboursEngine {
    fn begin(&mut self, side: u32) -> Result<(), Fault> {
        // Only what the last grid used is cleared, so a mere header touches no memory.
        let used = (3 * self.words_each()).min(self.sets.len() / 64);
        self.sets.as_raw_mut_slice()[..used].fill(0);
        self.corrections.clear();
        self.is_listing = false;
        self.rows.begin(side);
        if self.sets.len() / 64 < 3 * self.words_each() {
            self.sets = BitVec::new();
            self.sets = clear_bits(3 * self.words_each()).map_err(|_| Fault::OutOfMemory)?;
        }
        Ok(())
    }

    fn fill(&mut self, values: &[u32]) -> Result<(), (usize, Fault)> {
        let compared = if self.is_listing { 0 } else { mark(self.cpu, self, values)? };
        if !self.corrections.is_empty() {
            self.start_listing();
        }
        if self.is_listing {
            check_values(values, self.rows.cells() as u32)?;
            values[compared..].iter().for_each(|&value| self.sets.set(value as usize, true));
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Chain, Fault> {
        let cells = self.rows.cells();
        if !self.is_listing {
            match proven_chain(self.cpu, self.sets.as_raw_slice(), cells) {
                Some(chain) => return Ok(chain),
                None => self.start_listing(),
            }
        }
        let missing =
            self.sets[1..=cells].first_zero().expect("with a value for each cell, a repeat leaves one out");
        Err(Fault::RoomMissing { value: missing as u32 + 1 })
    }
}
