//! Sixteen knights by formula, or sixteen tori, a step.
//!
//! Steps go on for as long as every case is plainly valid. The usual format then takes the rest of
//! the block, so it alone finds faults.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::lines::{lines, numbered_lines};
use super::register::{Lanes, SIXTEEN, fields, gap};
use crate::kernel::format::{Answers, Fed, Format};
use crate::kernel::knight::format::{self as knight, Knights, trip};
use crate::kernel::knight::formula::{LONGEST_SHORT_TRIP, short_trip};
use crate::kernel::simd::avx512::Avx512;
use crate::kernel::torus::format::{self as torus, Tori};

/// A format that has steps of sixteen.
pub trait Sixteens: Format {
    const FIELDS: usize;

    /// Fills in `results` and prints them, a step at a time. Gives how many.
    fn answer(token: Avx512, cases: &[u32], results: &mut [u32], answers: &mut Answers) -> usize;
}

pub struct Wide<F> {
    pub usual: F,
    token: Avx512,
    results: Vec<u32>,
}

impl<F> Wide<F> {
    pub fn new(token: Avx512, usual: F) -> Self {
        Wide { usual, token, results: Vec::new() }
    }
}

impl<F: Sixteens> Format for Wide<F> {
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed {
        self.results.resize((numbers.len() / F::FIELDS).min(answers.due()), 0);
        let answered = F::answer(self.token, numbers, &mut self.results, answers);
        answers.given += answered as u32;
        let used = answered * F::FIELDS;
        let rest = self.usual.feed(&numbers[used..], answers);
        rest.map(|more| used + more).map_err(|(at, fault)| (used + at, fault))
    }
}

/// Its engine must take any side.
impl<E: knight::Batches> Sixteens for Knights<E> {
    const FIELDS: usize = knight::FIELDS;

    fn answer(token: Avx512, cases: &[u32], moves: &mut [u32], answers: &mut Answers) -> usize {
        // SAFETY: the token proves the features.
        let solved = unsafe { knights(cases, moves) };
        lines(token, &mut answers.printer, &moves[..solved]);
        solved
    }
}

impl Sixteens for Tori {
    const FIELDS: usize = torus::FIELDS;

    fn answer(token: Avx512, cases: &[u32], steps: &mut [u32], answers: &mut Answers) -> usize {
        // SAFETY: the token proves the features.
        let solved = unsafe { tori(cases, steps) };
        numbered_lines(token, &mut answers.printer, answers.given, &steps[..solved]);
        solved
    }
}

#[target_feature(enable = "avx512f,bmi1")]
fn knights(cases: &[u32], moves: &mut [u32]) -> usize {
    let mut solved = 0;
    for (cases, moves) in cases.chunks_exact(SIXTEEN * knight::FIELDS).zip(moves.as_chunks_mut::<SIXTEEN>().0)
    {
        let [side, from_row, from_column, to_row, to_column] = fields::<{ knight::FIELDS }>(cases);
        let largest =
            _mm512_max_epu32(_mm512_max_epu32(from_row, to_row), _mm512_max_epu32(from_column, to_column));
        if _mm512_cmpge_epu32_mask(largest, side) != 0 {
            break;
        }
        let down = gap(from_row, to_row);
        let across = gap(from_column, to_column);
        let far = _mm512_max_epu32(down, across);
        *moves = Lanes::of(lower_bound(far, _mm512_min_epu32(down, across)));
        let mut shorts = _mm512_cmple_epu32_mask(far, _mm512_set1_epi32(LONGEST_SHORT_TRIP as i32));
        while shorts != 0 {
            let index = shorts.trailing_zeros() as usize;
            moves[index] = short_trip(trip(&cases[index * knight::FIELDS..]));
            shorts &= shorts - 1;
        }
        solved += SIXTEEN;
    }
    solved
}

/// `trip::lower_bound` of each lane. The compiler makes vector code of it, its division included.
#[inline]
#[target_feature(enable = "avx512f")]
fn lower_bound(far: __m512i, near: __m512i) -> __m512i {
    let [far, near] = [far, near].map(<[u32; SIXTEEN]>::of);
    let mut bounds = [0; SIXTEEN];
    for lane in 0..SIXTEEN {
        bounds[lane] = crate::kernel::knight::trip::lower_bound(far[lane], near[lane]);
    }
    bounds.register()
}

#[target_feature(enable = "avx512f")]
fn tori(cases: &[u32], steps: &mut [u32]) -> usize {
    let is_off = |size, from, to| _mm512_cmpge_epu32_mask(_mm512_max_epu32(from, to), size);
    let round_ring = |size, from, to| _mm512_min_epu32(gap(from, to), _mm512_sub_epi32(size, gap(from, to)));
    let mut solved = 0;
    for (cases, steps) in cases.chunks_exact(SIXTEEN * torus::FIELDS).zip(steps.as_chunks_mut::<SIXTEEN>().0)
    {
        let [rows, columns, from_row, from_column, to_row, to_column] = fields::<{ torus::FIELDS }>(cases);
        if is_off(rows, from_row, to_row) | is_off(columns, from_column, to_column) != 0 {
            break;
        }
        let down = round_ring(rows, from_row, to_row);
        *steps = Lanes::of(_mm512_add_epi32(down, round_ring(columns, from_column, to_column)));
        solved += SIXTEEN;
    }
    solved
}
