//! Whether an input's squares may count from 1.
//!
//! They count from 0, but published data holds a coordinate equal to the side, and that is also how
//! counting from 1 would look. One 0 settles it, so nearly every input is looked at for a few cases only.

use super::{Strict, reachable};
use crate::error::Error;
use crate::kernel::format::{Answers, Fed, Format};
use crate::kernel::knight::format::Knights;
use crate::kernel::knight::formula::{LONGEST_SHORT_TRIP, fewest_moves};
use crate::kernel::knight::trip::{FIELDS, Trip};

/// The knight format, with an eye on where its squares count from.
pub struct Watched {
    pub knights: Knights<Strict>,
    pub has_met_zero: bool,
    /// The first case since this was taken whose answer depends on it.
    pub first_doubt: Option<Doubt>,
}

#[derive(Clone, Copy)]
pub struct Doubt {
    pub case: u32,
    /// How many numbers of the block follow the case.
    pub followers: usize,
    pub error: Error,
}

impl Format for Watched {
    fn feed(&mut self, numbers: &[u32], answers: &mut Answers) -> Fed {
        let given = answers.given;
        let used = self.knights.feed(numbers, answers)?;
        self.has_met_zero = self.has_met_zero || numbers[..used].contains(&0);
        if !self.has_met_zero && self.first_doubt.is_none() {
            let mut cases = numbers[..used].as_chunks().0.iter().zip(1..);
            self.first_doubt = cases.find_map(|(case, count)| {
                let [counted_from_zero, counted_from_one] = differing_answers(case)?.map(reachable);
                let error = Error::MayCountFromOne { counted_from_zero, counted_from_one };
                Some(Doubt { case: given + count, followers: numbers.len() - count as usize * FIELDS, error })
            });
        }
        Ok(used)
    }
}

/// The answers of a case with no 0, counted from 0 and from 1, unless they are equal.
#[inline]
pub fn differing_answers(case: &[u32; FIELDS]) -> Option<[u32; 2]> {
    let &[side, r1, c1, r2, c2] = case;
    // Only a short trip's answer depends on where it lies.
    if r1.abs_diff(r2) > LONGEST_SHORT_TRIP {
        return None;
    }
    let answers = [case, &[side, r1 - 1, c1 - 1, r2 - 1, c2 - 1]].map(|case| fewest_moves(Trip::of(case)));
    (answers[0] != answers[1]).then_some(answers)
}
