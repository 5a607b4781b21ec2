//! Whether a rival is faster than the program, from rounds in which both ran.
//!
//! Noise falls on both runs of a round, so each round gives one ratio of their times. If the two are
//! equally fast, a ratio is as likely to be above 1 as below it, whatever the noise is like. So the
//! true ratio lies between the k-th smallest and the k-th largest, unless a fair coin fell one way
//! fewer than k times. This is the sign test.

/// With fewer rounds, even the smallest and the largest ratio miss more than one time in twenty.
pub const FEWEST_ROUNDS: u32 = 6;
/// How often an interval may miss, where there are rounds enough.
const RISK: f64 = 0.01;
/// Two copies of one program can differ by this much, by where their pages lie in memory.
const LAYOUT_NOISE: f64 = 0.02;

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

/// `interval` is of the rival's time over the program's.
pub fn verdict(rival: &str, interval: Option<[f64; 2]>) -> String {
    let Some([low, high]) = interval else {
        return format!(
            "Against {rival}: no difference that this run can show; that takes --rounds {FEWEST_ROUNDS} or more."
        );
    };
    if low > 1.0 + LAYOUT_NOISE {
        format!("Against {rival}: the program is faster, {low:.2} to {high:.2} times.")
    } else if high < 1.0 - LAYOUT_NOISE {
        format!("Against {rival}: the program is slower, {:.2} to {:.2} times.", 1.0 / high, 1.0 / low)
    } else {
        format!(
            "Against {rival}: no difference that this run can show ({low:.2} to {high:.2} times the program's time)."
        )
    }
}

#[cfg(test)]
mod tests {
    use gridhop::workload::Random;

    use super::*;

    /// How many of 1,000 races find the program faster, and how many slower. A load of up to `load` times
    /// comes and goes, at any moment.
    fn findings(rounds: usize, true_ratio: f64, load: u32) -> [usize; 2] {
        let mut random = Random::new(1);
        let mut busy = 1.0;
        let mut time = || {
            busy = if random.below(3) == 0 { f64::from(1 + random.below(load)) } else { busy };
            busy * (1.0 + f64::from(random.below(500)) / 10_000.0)
        };
        let mut race = || verdict("", interval((0..rounds).map(|_| true_ratio * time() / time()).collect()));
        let verdicts = Vec::from_iter((0..1000).map(|_| race()));
        ["faster", "slower"].map(|word| verdicts.iter().filter(|verdict| verdict.contains(word)).count())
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
