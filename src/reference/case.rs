//! A case of each problem: how the judge writes it, how it is read, and what its answer line is.

use std::collections::HashSet;
use std::io::{self, Write};

use super::parse::{Parsed, Parser};
use super::{knight, room, torus};
use crate::Square;
use crate::error::Error;
use crate::room::Chain;
use crate::solve::Problem;
use crate::solve::Warning;

/// One case of a judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)] // The fields are those of the formats.
pub enum Case {
    Knight { side: u32, from: Square, to: Square },
    Room { side: u32, values: Vec<u32> },
    Torus { rows: u32, columns: u32, from: Square, to: Square },
}

impl Case {
    /// Its side, or the longer one.
    pub fn side(&self) -> u32 {
        match *self {
            Case::Knight { side, .. } | Case::Room { side, .. } => side,
            Case::Torus { rows, columns, .. } => rows.max(columns),
        }
    }

    /// Writes the case as the judge lays it out.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        match *self {
            Case::Knight { side, from, to } => [&[side][..], &[from.0, from.1], &[to.0, to.1]]
                .into_iter()
                .try_for_each(|line| write_line(output, line)),
            Case::Room { side, ref values } => {
                write_line(output, &[side])?;
                values.chunks(side as usize).try_for_each(|row| write_line(output, row))
            }
            Case::Torus { rows, columns, from, to } => {
                write_line(output, &[rows, columns, from.0, from.1, to.0, to.1])
            }
        }
    }
}

/// Writes numbers between single spaces, and a line end.
pub fn write_line(output: &mut impl Write, numbers: &[u32]) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, &number) in numbers.iter().enumerate() {
        output.write_all(digits.format(number).as_bytes())?;
        output.write_all(if index + 1 == numbers.len() { b"\n" } else { b" " })?;
    }
    Ok(())
}

/// The judge's output for `cases`.
pub fn answers(cases: &[Case]) -> String {
    cases.iter().zip(1..).map(|(case, number)| answer(case, number)).collect()
}

/// The answer line of the case with this `number`.
pub fn answer(case: &Case, number: u32) -> String {
    match *case {
        Case::Knight { side, from, to } => {
            // A coordinate equal to the side makes the board one larger.
            let side = side + u32::from([from.0, from.1, to.0, to.1].contains(&side));
            format!("{}\n", knight(side, from, to).map_or(-1, i64::from))
        }
        Case::Room { side, ref values } => {
            let Chain { start, length } = room(side, values);
            format!("#{number} {start} {length}\n")
        }
        Case::Torus { rows, columns, from, to } => format!("#{number} {}\n", torus(rows, columns, from, to)),
    }
}

/// A target farther than this takes as many moves on any board that holds it.
const NEARBY: u32 = 6;

/// The answers of a trip whose squares count from 0, and from 1, if it has both and they differ.
fn two_answers(side: u32, lines @ [r1, c1, r2, c2]: [u32; 4]) -> Option<(Option<u32>, Option<u32>)> {
    if lines.contains(&0) || r1.abs_diff(r2).max(c1.abs_diff(c2)) > NEARBY {
        return None;
    }
    // All that matters lies within a few squares of the trip, so a large board may lose lines.
    let lost = side.saturating_sub(4 * NEARBY);
    let moves = |side: u32, less: u32| {
        let axis = |a: u32, b: u32| {
            let lost = lost.min(a.min(b).saturating_sub(NEARBY));
            (a - lost - less, b - lost - less)
        };
        let (rows, columns) = (axis(r1, r2), axis(c1, c2));
        knight(side, (rows.0, columns.0), (rows.1, columns.1))
    };
    let answers = (moves(side - lost + u32::from(lines.contains(&side)), 0), moves(side - lost, 1));
    (answers.0 != answers.1).then_some(answers)
}

impl Parser {
    pub fn case(&mut self, problem: Problem, at_end: Error) -> Parsed<Case> {
        match problem {
            Problem::Knight => self.knight(at_end),
            Problem::Room => self.room(at_end),
            Problem::Torus => self.torus(at_end),
        }
    }

    fn knight(&mut self, at_end: Error) -> Parsed<Case> {
        let side = self.side(self.max_side, at_end)?;
        let mut lines = [0; 4];
        for line in &mut lines {
            *line = self.number(at_end)?;
            self.require(*line <= side, Error::OffBoard { coordinate: *line, side })?;
            let warned =
                self.reading.warnings.iter().any(|warning| matches!(warning, Warning::BoardWidened { .. }));
            if *line == side && !warned {
                let location = self.locate(self.number_start);
                let case = self.reading.cases.len() as u32 + 1;
                self.reading.warnings.push(Warning::BoardWidened { location, case });
            }
        }
        self.has_zero |= lines.contains(&0);
        self.has_side |= lines.contains(&side);
        if let Some((counted_from_zero, counted_from_one)) = two_answers(side, lines) {
            let case = self.reading.cases.len() as u32 + 1;
            if lines.contains(&side) {
                let is_own =
                    |one: &Warning| matches!(*one, Warning::BoardWidened { case: own, .. } if own == case);
                self.reading.warnings.retain(|one| !is_own(one));
                let on_larger_board = counted_from_zero;
                self.require(false, Error::TwoReadings { side, counted_from_one, on_larger_board })?;
            }
            let error = Error::MayCountFromOne { counted_from_zero, counted_from_one };
            self.origin_doubt.get_or_insert((case, (self.number_start, error)));
        }
        let side = side.saturating_add(lines.contains(&side).into());
        Ok(Case::Knight { side, from: (lines[0], lines[1]), to: (lines[2], lines[3]) })
    }

    fn room(&mut self, at_end: Error) -> Parsed<Case> {
        let side = self.side(self.max_side, at_end)?;
        let rooms = side * side;
        let mut values = Vec::new();
        for _ in 0..rooms {
            let value = self.number(at_end)?;
            self.require((1..=rooms).contains(&value), Error::RoomOutOfRange { value, rooms })?;
            values.push(value);
        }
        let present: HashSet<_> = values.iter().collect();
        match (1..=rooms).find(|value| !present.contains(value)) {
            Some(value) => Err((self.number_start, Error::RoomMissing { value })),
            None => Ok(Case::Room { side, values }),
        }
    }

    fn torus(&mut self, at_end: Error) -> Parsed<Case> {
        let rows = self.side(u32::MAX, at_end)?;
        let columns = self.side(u32::MAX, at_end)?;
        let mut lines = [0; 4];
        for (line, side) in lines.iter_mut().zip([rows, columns, rows, columns]) {
            *line = self.number(at_end)?;
            self.require(*line < side, Error::OffBoard { coordinate: *line, side })?;
        }
        Ok(Case::Torus { rows, columns, from: (lines[0], lines[1]), to: (lines[2], lines[3]) })
    }
}
