use super::format::Chain;
use super::index::{Index, scatter};
use super::run;
use crate::internals::tested_cpus;
use crate::workload::Random;

#[test]
fn the_longest_run_matches_a_walk_over_the_bits() {
    let mut random = Random::new(2);
    for gap in [2, 3, 8, 40, 100, 400].into_iter().cycle().take(3000) {
        let mut bits: Vec<bool> = (0..64 * random.between(1, 6)).map(|_| random.below(gap) > 0).collect();
        *bits.last_mut().unwrap() = false;
        let word = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u64::from(bit));
        let words: Vec<u64> = bits.chunks(64).map(word).collect();
        let run_at = |first: usize| run::FlagRun {
            first: first as u32,
            length: bits[first..].iter().take_while(|&&bit| bit).count() as u32,
        };
        assert_eq!(
            Some(run::longest(&words)),
            (0..bits.len()).rev().map(run_at).max_by_key(|run| run.length)
        );
    }
}

#[test]
fn places_that_wrap_around_hide_no_missing_value() {
    for cpu in tested_cpus() {
        for used in (u32::MAX - 40..=u32::MAX).chain(i32::MAX as u32 - 20..i32::MAX as u32 + 20) {
            let mut index = Index::used_up_to(used);
            let mut places = [used; 9];
            let mut solve = |side, values: &[u32]| {
                index.begin(side, &mut places);
                scatter(cpu, &mut index, &mut places, values).unwrap();
                index.longest_chain(cpu, &places, &mut [0])
            };
            for _ in 0..3 {
                assert_eq!(solve(2, &[1, 2, 4, 3]), Ok(Chain { start: 1, length: 4 }));
                assert_eq!(solve(3, &[1, 2, 3, 4, 5, 6, 7, 8, 8]), Err(9));
                assert_eq!(solve(3, &[9, 8, 7, 2, 1, 6, 3, 4, 5]), Ok(Chain { start: 1, length: 9 }));
            }
        }
    }
}
