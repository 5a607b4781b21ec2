//! A knight case is `side r1 c1 r2 c2`; its answer is the number of moves, or `-1`.
//!
//! Published test data holds a coordinate equal to the side. Such a case gets a board one larger.

use super::trip::Trip;
use crate::kernel::format::{Answers, Fault, Fed, Format, check_side};
use crate::kernel::print::printer::Printer;
use crate::kernel::simd::cpu::Cpu;

/// The numbers in one case.
pub const FIELDS: usize = 5;

/// A way to answer a batch of valid cases.
pub trait Batches {
    /// The largest side that it takes.
    fn max_side(&self) -> u32;

    /// Fills in `moves`, one for each case. Gives how many it solved before memory ran out.
    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize;
}

/// The knight format.
pub struct Knights<E> {
    pub engine: E,
    /// The first coordinate that equalled its side: its case, and how many numbers followed it.
    pub first_widened: Option<(u32, usize)>,
    has_widened: bool,
    cpu: Cpu,
    moves: Vec<u32>,
}

impl<E: Batches> Knights<E> {
    /// Checks on the tier `cpu`.
    pub fn new(cpu: Cpu, engine: E) -> Self {
        Knights { engine, first_widened: None, has_widened: false, cpu, moves: Vec::new() }
    }

    /// Checks `numbers` one by one from `first`, up to the first fault.
    fn check_each(&self, numbers: &[u32], first: usize) -> Result<(), (usize, Fault)> {
        for (at, &number) in numbers.iter().enumerate().skip(first) {
            let side = numbers[at - at % FIELDS];
            if at % FIELDS == 0 {
                check_side(side, self.engine.max_side()).map_err(|fault| (at, fault))?;
            } else if number > side {
                return Err((at, Fault::OffBoard { coordinate: number, side }));
            }
        }
        Ok(())
    }
}

impl<E: Batches> Format for Knights<E> {
    fn feed(&mut self, offered: &[u32], answers: &mut Answers) -> Fed {
        let numbers = &offered[..offered.len().min(answers.due() * FIELDS)];
        let whole = numbers.len() - numbers.len() % FIELDS;
        let plain = if all_inside(self.cpu, numbers, self.engine.max_side()) { whole } else { 0 };
        let checked = self.check_each(numbers, plain);
        let valid = checked.err().map_or(numbers.len(), |(at, _)| at);
        if !self.has_widened {
            let widened =
                (plain..valid).find(|&at| at % FIELDS > 0 && numbers[at] == numbers[at - at % FIELDS]);
            self.has_widened = widened.is_some();
            self.first_widened =
                widened.map(|at| (answers.given + (at / FIELDS) as u32 + 1, offered.len() - 1 - at));
        }

        self.moves.resize(valid / FIELDS, 0);
        let solved = self.engine.solve(&numbers[..self.moves.len() * FIELDS], &mut self.moves);
        answers.printer.lines(&self.moves[..solved]);
        answers.given += solved as u32;
        if solved < self.moves.len() {
            return Err((solved * FIELDS + FIELDS - 1, Fault::OutOfMemory));
        }
        checked.map(|()| whole)
    }
}

/// The trip of one valid case.
#[inline(always)]
pub fn trip(case: &[u32]) -> Trip {
    Trip { last: largest_coordinate(case).max(case[0] - 1), from: (case[1], case[2]), to: (case[3], case[4]) }
}

#[inline(always)]
fn largest_coordinate(case: &[u32]) -> u32 {
    case[1].max(case[2]).max(case[3].max(case[4]))
}

dispatch! {
    /// Tells, without a branch, whether every whole case lies inside a board of a valid side.
    fn all_inside(numbers: &[u32], max_side: u32) -> bool = all_inside_on;
}

#[inline(always)]
fn all_inside_on<S>(_: S, numbers: &[u32], max_side: u32) -> bool {
    let mut inside = true;
    for case in numbers.chunks_exact(FIELDS) {
        inside &= (largest_coordinate(case) < case[0]) & (case[0] <= max_side);
    }
    inside
}

impl Printer {
    /// Prints a number a line, and `-1` for `u32::MAX`.
    #[inline(never)]
    pub fn lines(&mut self, numbers: &[u32]) {
        self.each_line(numbers.iter(), 11, |line, &number| {
            if number == u32::MAX {
                line.byte(b'-');
                line.byte(b'1');
            } else {
                line.number(number);
            }
        });
    }
}
