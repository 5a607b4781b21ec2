//! A torus case is `rows columns r1 c1 r2 c2`; its answer is `#case steps`.

use super::ring::ring_steps;
use crate::kernel::buffer::{piece, piece_mut};
use crate::kernel::format::{Answers, Fault, Fed, Format, MAX_UNUSED, check_side};
use crate::kernel::print::digits::{FOUR_DIGITS, LINE_BYTES, Line};
use crate::kernel::print::printer::Printer;
use crate::kernel::scan::lenient::scanner;
use crate::kernel::simd::cpu::Cpu;
use crate::kernel::submission;

pub const FIELDS: usize = 6;
const _: () = assert!(FIELDS - 1 <= MAX_UNUSED);

/// The torus format.
pub struct Tori {
    cpu: Cpu,
    steps: Vec<u32>,
}

impl Tori {
    /// Solves on the tier `cpu`.
    pub fn new(cpu: Cpu) -> Tori {
        Tori { cpu, steps: Vec::new() }
    }
}

impl Format for Tori {
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed {
        let numbers = &numbers[..numbers.len().min(answers.due() * FIELDS)];
        self.steps.resize(numbers.len() / FIELDS, 0);
        let mut solved = self.steps.len();
        if !solve(self.cpu, numbers, &mut self.steps) {
            solved = numbers.chunks_exact(FIELDS).take_while(|case| check(case).is_ok()).count();
        }
        answers.printer.numbered_lines(answers.given, &self.steps[..solved]);
        answers.given += solved as u32;
        let used = solved * FIELDS;
        check(&numbers[used..]).map(|()| used).map_err(|(at, fault)| (used + at, fault))
    }
}

/// Finds the first field at fault in one case, which may be incomplete.
pub fn check(case: &[u32]) -> Result<(), (usize, Fault)> {
    for (at, &number) in case.iter().enumerate().take(FIELDS) {
        let side = case[at % 2];
        if at < 2 {
            check_side(side, u32::MAX).map_err(|fault| (at, fault))?;
        } else if number >= side {
            return Err((at, Fault::OffBoard { coordinate: number, side }));
        }
    }
    Ok(())
}

/// The answer to one whole case.
#[inline(always)]
pub fn fewest_steps(case: &[u32]) -> u32 {
    ring_steps(case[0], case[2], case[4]).wrapping_add(ring_steps(case[1], case[3], case[5]))
}

dispatch! {
    /// Solves every case without a branch, and tells whether all of them were valid.
    fn solve(numbers: &[u32], steps: &mut [u32]) -> bool = solve_on;
}

#[inline(always)]
fn solve_on<S>(_: S, numbers: &[u32], steps: &mut [u32]) -> bool {
    let mut valid = true;
    for (case, steps) in numbers.chunks_exact(FIELDS).zip(steps) {
        valid &= (case[2].max(case[4]) < case[0]) & (case[3].max(case[5]) < case[1]);
        *steps = fewest_steps(case);
    }
    valid
}

impl Printer {
    /// Prints `#case number` a line, counting the cases on from `printed`.
    #[inline(never)]
    pub fn numbered_lines(&mut self, mut printed: u32, mut numbers: &[u32]) {
        while !numbers.is_empty() {
            // Ten thousand cases in a row share all but their last four digits.
            let shared = (printed + 1) / 10_000;
            let first = (printed + 1) as usize % 10_000;
            let (run, later) = numbers.split_at(numbers.len().min(10_000 - first));
            if shared == 0 {
                run.iter().zip(first as u32..).for_each(|(&number, case)| self.numbered(case, &[number]));
            } else {
                let mut label = Line { bytes: &mut [0; LINE_BYTES], at: 0 };
                label.byte(b'#');
                label.number(shared);
                let length = label.at.min(8);
                let label: [u8; 8] = *piece(label.bytes, 0);
                self.each_line(run.iter().zip(&FOUR_DIGITS[first..]), 23, |line, (&number, ending)| {
                    *piece_mut(line.bytes, 0) = label;
                    *piece_mut(line.bytes, length) = *ending;
                    line.at = length + 4;
                    line.byte(b' ');
                    line.number(number);
                });
            }
            printed += run.len() as u32;
            numbers = later;
        }
    }
}

/// Answers standard input on standard output.
#[allow(dead_code)] // Only a submission starts here.
pub fn main() -> std::io::Result<()> {
    let cpu = Cpu::best();
    submission::run(scanner(cpu), Tori::new(cpu))
}
