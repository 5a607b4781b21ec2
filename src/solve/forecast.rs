//! Predicts where rooms end, without reading them.
//!
//! A room of side N holds each of 1 to N² once, so its count of digits is known. Its other bytes are
//! known too, if every row is spaced as the first is. Nothing here is trusted: see `rooms`.

use std::ops::Range;

use super::answer::Progress;
use crate::input::{Stored, Unit, first_unit};

/// Past this side, a room's index takes over 16 MB, which is too much to have once for each thread.
const LARGEST_SIDE: u64 = 2048;
/// The text in which a room's first row must end.
const ROW_BYTES: usize = 16 * LARGEST_SIDE as usize;

/// Whole rooms, from just after one number to just after another, with the progress at both ends.
pub struct Stretch {
    pub bytes: Range<u64>,
    pub before: Progress,
    pub after: Progress,
}

pub struct Forecast<'a> {
    stored: Stored<'a>,
    /// The least that a stretch holds, unless it is the last.
    least_bytes: u64,
    /// Where the next stretch starts, and the progress there.
    at: u64,
    progress: Progress,
    /// A copy of the text from `copy_at`. It is shorter than two rows only if the input ends there.
    copy: Vec<u8>,
    copy_at: Option<u64>,
}

impl<'a> Forecast<'a> {
    /// The count of cases is the first number from `at`.
    pub fn new(stored: Stored<'a>, at: u64, least_bytes: u64) -> Self {
        Forecast { stored, least_bytes, at, progress: Progress::default(), copy: Vec::new(), copy_at: None }
    }

    /// Returns the count of cases, and where it ends.
    pub fn count(&mut self) -> Option<(u32, u64)> {
        let at = self.at;
        let text = self.text(at)?;
        let digits = next_number(text, 0)?;
        Some((value(text, &digits)?, at + digits.end as u64))
    }

    /// Returns the next stretch, unless the next room is too large or cannot be foreseen, or there is none.
    pub fn next_stretch(&mut self) -> Option<Stretch> {
        let before = self.progress;
        let (promised, mut end) = match before.promised {
            Some(promised) => (promised, self.at),
            None => self.count()?,
        };
        let mut given = before.given;
        while given < promised && (given == before.given || end - self.at < self.least_bytes) {
            let Some(room_end) = self.room_end(end) else { break };
            end = room_end;
            given += 1;
        }
        (given > before.given).then(|| {
            self.progress = Progress::between_cases(promised, given);
            Stretch { bytes: std::mem::replace(&mut self.at, end)..end, before, after: self.progress }
        })
    }

    /// Returns where the room after `at` should end, if a number does end there, before a separator.
    fn room_end(&mut self, at: u64) -> Option<u64> {
        let end = at + room_bytes(self.text(at)?)?;
        let (last, after) = self.text(end - 1)?.split_first()?;
        (last.is_ascii_digit() && first_unit(after).is_none_or(Unit::is_separator)).then_some(end)
    }

    /// Returns the text from `at`: at least `ROW_BYTES`, or all that is left.
    fn text(&mut self, at: u64) -> Option<&[u8]> {
        if !self.copy_at.is_some_and(|start| (start..=start + ROW_BYTES as u64).contains(&at)) {
            self.copy_at = None;
            self.copy.resize(2 * ROW_BYTES, 0);
            let length = self.stored.read_at(&mut self.copy, at).ok()?;
            self.copy.truncate(length);
        }
        self.copy.get((at - *self.copy_at.get_or_insert(at)) as usize..)
    }
}

/// Returns the likely length of the room that `text` starts with, up to its last digit.
fn room_bytes(text: &[u8]) -> Option<u64> {
    let header = next_number(text, 0)?;
    let side = value(text, &header).map(u64::from).filter(|side| (1..=LARGEST_SIDE).contains(side))?;
    let first = next_number(text, header.end)?;
    let mut end = first.end;
    let mut gap =
        || next_number(text, end).map(|next| (next.start - std::mem::replace(&mut end, next.end)) as u64);
    let in_a_row = (1..side).map(|_| gap()).sum::<Option<u64>>()?;
    let between_rows = if side > 1 { gap()? } else { 0 };
    Some(first.start as u64 + digits_up_to(side * side) + side * in_a_row + (side - 1) * between_rows)
}

/// Returns the digits in all of 1 to `last`. Each number from 10 on has a second, and so on.
fn digits_up_to(last: u64) -> u64 {
    (0..=last.ilog10()).map(|zeros| last + 1 - 10u64.pow(zeros)).sum()
}

/// Returns the next run of digits from `at`.
fn next_number(text: &[u8], at: usize) -> Option<Range<usize>> {
    let start = at + text[at..].iter().position(u8::is_ascii_digit)?;
    Some(start..start + text[start..].iter().take_while(|byte| byte.is_ascii_digit()).count())
}

fn value(text: &[u8], digits: &Range<usize>) -> Option<u32> {
    str::from_utf8(&text[digits.clone()]).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;
    use crate::workload::{self, Shape};

    #[test]
    fn rooms_that_are_spaced_evenly_are_all_foreseen() {
        let cases =
            [1, 2, 3, 4, 10, 32, 100, 317].map(|side| Shape::cases(Problem::Room, "random", 1, side, 1));
        let plain = String::from_utf8(workload::input(&cases.concat())).unwrap();
        let texts = [
            plain.replace('\n', " \r\n"),
            plain.replace('\n', "\n\n").replace(' ', "\u{a0}"),
            plain.replace('\n', " ").trim().into(),
            plain,
        ];
        for text in texts {
            let mut forecast = Forecast::new(Stored::Bytes { bytes: text.as_bytes(), passed: &|_| () }, 0, 0);
            let ends =
                Vec::from_iter(std::iter::from_fn(|| forecast.next_stretch()).map(|one| one.bytes.end));
            assert_eq!((ends.len(), ends[ends.len() - 1]), (cases.len(), text.trim_end().len() as u64));
        }
    }
}
