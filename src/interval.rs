//! Whether one program is faster than another, from rounds in which both ran.
//!
//! Noise falls on both runs of a round, so each round gives one ratio of their times. If the two are
//! equally fast, a ratio is as likely to be above 1 as below it, whatever the noise is like. So the
//! true ratio lies between the k-th smallest and the k-th largest, unless a fair coin fell one way
//! fewer than k times. This is the sign test.

use std::cmp::Ordering;

/// With fewer rounds, even the smallest and the largest ratio miss more than one time in twenty.
pub const FEWEST_ROUNDS: u32 = 6;
/// How often an interval may miss, where there are rounds enough.
const RISK: f64 = 0.01;

/// The bounds of the true ratio, from the ratio of each round.
pub fn interval(mut ratios: Vec<f64>) -> Option<[f64; 2]> {
    let rounds = ratios.len();
    if rounds < FEWEST_ROUNDS as usize {
        return None;
    }
    ratios.sort_by(f64::total_cmp);
    // The chance of exactly 0, 1, 2... heads, kept as a logarithm, since 0.5 to the rounds can underflow.
    let mut log_chance = -(rounds as f64) * 2f64.ln();
    let mut risk = 0.0;
    let fits = |&heads: &usize| {
        risk += 2.0 * log_chance.exp();
        log_chance += ((rounds - heads) as f64 / (heads + 1) as f64).ln();
        risk <= RISK
    };
    let dropped = (0..rounds).take_while(fits).last().unwrap_or(0);
    Some([ratios[dropped], ratios[rounds - 1 - dropped]])
}

/// Returns how the true ratio compares with 1, or `Equal` unless all of `interval` is over `margin` from 1.
pub fn shown_order([low, high]: [f64; 2], margin: f64) -> Ordering {
    if low > 1.0 + margin {
        Ordering::Greater
    } else if high < 1.0 - margin {
        Ordering::Less
    } else {
        Ordering::Equal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::Random;

    /// How many of 1,000 races find the ratio above 1, and how many below. A load of up to `load` times
    /// comes and goes, at any moment.
    fn findings(rounds: usize, true_ratio: f64, load: u32) -> [usize; 2] {
        let mut random = Random::new(1);
        let mut busy = 1.0;
        let mut time = || {
            busy = if random.below(3) == 0 { f64::from(1 + random.below(load)) } else { busy };
            busy * (1.0 + f64::from(random.below(500)) / 10_000.0)
        };
        let mut race = || interval((0..rounds).map(|_| true_ratio * time() / time()).collect());
        let orders = Vec::from_iter((0..1000).filter_map(|_| Some(shown_order(race()?, 0.02))));
        [Ordering::Greater, Ordering::Less].map(|order| orders.iter().filter(|&&one| one == order).count())
    }

    #[test]
    fn noise_is_seldom_a_difference_and_a_real_one_is_found() {
        for rounds in [6, 9, 21] {
            assert!(findings(rounds, 1.0, 3).iter().sum::<usize>() <= 50);
            assert_eq!([findings(rounds, 1.15, 1), findings(rounds, 0.85, 1)], [[1000, 0], [0, 1000]]);
        }
        assert_eq!(findings(5, 2.0, 1), [0, 0]);
    }

    #[test]
    fn the_interval_is_that_of_the_sign_tests_table() {
        for (rounds, expected) in [(8, [1.0, 8.0]), (12, [2.0, 11.0]), (21, [5.0, 17.0])] {
            assert_eq!(interval((1..=rounds).map(f64::from).collect()), Some(expected));
        }
    }
}
