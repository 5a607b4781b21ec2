//! A knight case is `side r1 c1 r2 c2`; its answer is the number of moves, or `-1`.
//!
//! Published test data holds a coordinate equal to the side. Such a case gets a board one larger.

use super::trip::{FIELDS, Trips};
use crate::kernel::buffer::piece_mut;
use crate::kernel::format::{Answers, Fault, Fed, Format, MAX_UNUSED, check_side};
use crate::kernel::print::printer::Printer;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::simd::vector::{Simd, U32_LANES, U32s, Vector};

const _: () = assert!(FIELDS - 1 <= MAX_UNUSED);

/// A way to answer a batch of valid cases.
pub trait Batches {
    /// The largest side that it takes.
    fn max_side(&self) -> u32;

    /// Fills in `moves`, one for each case, and returns how many it solved before memory ran out.
    fn solve(&mut self, cases: &[u32], moves: &mut [u32]) -> usize;

    /// As `solve`, for cases that nobody has checked. It gives `None` unless all lie inside a board of a
    /// valid side. An engine that is safe on any numbers may check them in the same pass.
    fn solve_if_inside(&mut self, cpu: Cpu, cases: &[u32], moves: &mut [u32]) -> Option<usize> {
        all_inside(cpu, cases, self.max_side()).then(|| self.solve(cases, moves))
    }

    /// Whether to take a whole case that has a coordinate equal to its side.
    fn check_widened(&self, _case: &[u32]) -> Result<(), Fault> {
        Ok(())
    }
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

    /// Returns whether the start of a case, which may be empty, lies inside a board of a valid side.
    fn starts_inside(&self, start: &[u32]) -> bool {
        start.split_first().map_or(true, |(&side, lines)| {
            check_side(side, self.engine.max_side()).is_ok() && lines.iter().all(|&line| line < side)
        })
    }

    /// Prints the first `solved` of `moves`. The engine solves fewer than all only if memory ran out.
    fn print(&self, solved: usize, answers: &mut Answers) -> Result<(), (usize, Fault)> {
        answers.printer.lines(&self.moves[..solved]);
        answers.given += solved as u32;
        if solved < self.moves.len() {
            Err((solved * FIELDS + FIELDS - 1, Fault::OutOfMemory))
        } else {
            Ok(())
        }
    }

    /// Checks `numbers` one by one, up to the first fault.
    fn check_each(&self, numbers: &[u32]) -> Result<(), (usize, Fault)> {
        for (at, &number) in numbers.iter().enumerate() {
            let side = numbers[at - at % FIELDS];
            if at % FIELDS == 0 {
                check_side(side, self.engine.max_side()).map_err(|fault| (at, fault))?;
            } else if number > side {
                return Err((at, Fault::OffBoard { coordinate: number, side }));
            }
            if at % FIELDS == FIELDS - 1 && numbers[at + 2 - FIELDS..=at].contains(&side) {
                self.engine.check_widened(&numbers[at + 1 - FIELDS..=at]).map_err(|fault| (at, fault))?;
            }
        }
        Ok(())
    }
}

impl<E: Batches> Format for Knights<E> {
    fn feed(&mut self, offered: &[u32], answers: &mut Answers) -> Fed {
        let numbers = &offered[..offered.len().min(answers.due() * FIELDS)];
        let (cases, rest) = numbers.split_at(numbers.len() - numbers.len() % FIELDS);
        self.moves.resize(cases.len() / FIELDS, 0);
        if self.starts_inside(rest) {
            if let Some(solved) = self.engine.solve_if_inside(self.cpu, cases, &mut self.moves) {
                return self.print(solved, answers).map(|()| cases.len());
            }
        }

        let checked = self.check_each(numbers);
        let valid = checked.err().map_or(numbers.len(), |(at, _)| at);
        if !self.has_widened {
            let widened = (0..valid).find(|&at| at % FIELDS > 0 && numbers[at] == numbers[at - at % FIELDS]);
            self.has_widened = widened.is_some();
            self.first_widened =
                widened.map(|at| (answers.given + (at / FIELDS) as u32 + 1, offered.len() - 1 - at));
        }
        self.moves.truncate(valid / FIELDS);
        let solved = self.engine.solve(&cases[..self.moves.len() * FIELDS], &mut self.moves);
        self.print(solved, answers).and(checked).map(|()| cases.len())
    }
}

dispatch! {
    /// Returns whether every case lies inside a board of a valid side. It has no branch on a case.
    fn all_inside(cases: &[u32], max_side: u32) -> bool = all_inside_on;
}

#[inline(always)]
fn all_inside_on<S: Simd>(simd: S, cases: &[u32], max_side: u32) -> bool {
    let mut largest_side = simd.splat_u32(max_side);
    let mut outside = simd.splat_u32(0);
    for eight in cases.chunks(U32_LANES * FIELDS) {
        let trips = Trips::load(simd, eight);
        largest_side = largest_side.max(trips.side);
        outside = outside | trips.are_outside();
    }
    (outside | largest_side ^ simd.splat_u32(max_side)).is_zero()
}

/// The line of each number below 1,024, and in the top three bits its length.
static SHORT_LINES: [u64; 1024] = {
    let mut lines = [0; 1024];
    let mut number = 0;
    while number < lines.len() {
        let (mut text, mut length, mut rest) = (b'\n' as u64, 1, number as u64);
        while rest > 0 || length == 1 {
            text = text << 8 | (b'0' as u64 + rest % 10);
            length += 1;
            rest /= 10;
        }
        lines[number] = text | length << 61;
        number += 1;
    }
    lines
};

impl Printer {
    /// Prints a number a line, and `-1` for `u32::MAX`.
    #[inline(never)]
    pub fn lines(&mut self, numbers: &[u32]) {
        const LONGEST: usize = 11;
        let is_short = numbers.iter().fold(0, |all, number| all | number) < SHORT_LINES.len() as u32;
        let (short, rest) = numbers.split_at(if is_short { numbers.len() / 8 * 8 } else { 0 });
        // A short line is one load and one store, and eight of them share one bounds check.
        let mut length = self.length;
        let bytes = self.space_for(short.len() * LONGEST);
        for eight in short.chunks_exact(8) {
            let text: &mut [u8; 64] = piece_mut(bytes, length);
            let mut at = 0;
            for &number in eight {
                let line = SHORT_LINES[number as usize % SHORT_LINES.len()];
                *piece_mut(text, at) = line.to_le_bytes();
                at += (line >> 61) as usize;
            }
            length += at;
        }
        self.length = length;
        self.each_line(rest.iter(), LONGEST, |line, &number| {
            if number == u32::MAX {
                line.byte(b'-');
                line.byte(b'1');
            } else {
                line.number(number);
            }
        });
    }
}
