//! The rounds of `--gen`, and the report on the shortest input that fails.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};

use super::notes::Notes;
use super::{all_right, summary};
use crate::check::stress::{Round, Stress, is_worth_shortening};
use crate::check::{Agreement, Verdict, start_of_input};
use crate::commands::judging::{progress_bar, row, show};
use crate::failure::{Failure, path_name};

pub fn run(stress: Stress, first_seed: u64, rounds: u64) -> Result<(), Failure> {
    let bar = progress_bar("checking", rounds);
    let mut notes = Notes::default();
    let mut agreement = Agreement::default();
    let mut distinct = HashSet::new();
    let hasher = RandomState::new();
    for seed in (0..rounds).map(|round| first_seed.wrapping_add(round)) {
        let input = stress.generator.generated(seed)?;
        let round = stress.round(seed, &input)?;
        if round.outcome.verdict != Verdict::Right {
            bar.finish_and_clear();
            return Err(report(stress, round).err().unwrap_or(Failure::silent(1)));
        }
        notes.take(stress.tester, &format!("seed {seed}"), &round.test, &round.outcome);
        agreement.take(&round.test);
        distinct.insert(hasher.hash_one(&input));
        bar.inc(1);
    }
    bar.finish_and_clear();
    agreement.check()?;
    show(notes.text())?;
    match distinct.len() as u64 {
        distinct if distinct == rounds => show(all_right(rounds)),
        distinct => show(format_args!(
            "Note: a generator repeats itself if it has few inputs to choose from, or if it is seeded by the clock \
             or by nothing. Its seed is its last argument.\n\
             All {rounds} rounds are right, but their distinct inputs are only {distinct}.\n"
        )),
    }
}

fn report(stress: Stress, mut round: Round) -> Result<(), Failure> {
    show(format_args!("seed {:<16} {}", round.seed, row(&round.outcome, stress.tester.limits)))?;
    // Saved first, since the user may not wait for a shorter one.
    let save = |round: &Round| round.test.save_as_test(&format!("gridhop-seed-{}", round.seed));
    let mut saved = save(&round);
    if is_worth_shortening(round.outcome.verdict) && round.outcome.run.read_input {
        let first_seed = round.seed;
        let kept = saved.as_ref().map_or(String::new(), |[input, _]| format!(" than {}", path_name(input)));
        show(format_args!("Looking for a shorter failing input{kept}...\n"))?;
        round = stress.shortest(round);
        if round.seed != first_seed {
            let longer = std::mem::replace(&mut saved, save(&round));
            longer
                .into_iter()
                .flatten()
                .filter(|_| saved.is_ok())
                .for_each(|file| drop(fs::remove_file(file)));
        }
    }
    let Round { seed, bytes, test, outcome } = round;
    let saved = match saved {
        Ok([input, answers]) => format!("It is saved as {} and {}\n", path_name(&input), path_name(&answers)),
        Err(error) => format!("The input could not be saved: {error}\n"),
    };
    let explanation = stress.tester.explain(&test, &outcome).inspect_err(|_| drop(show(&saved)))?;
    let summary = summary(&outcome, explanation.excess, &format!("seed {seed}"));
    let input = if outcome.verdict == Verdict::WrongAnswer { String::new() } else { start_of_input(&test)? };
    show(format_args!(
        "\nSummary: {summary}, whose input has {bytes} bytes.\n{}{input}{saved}",
        explanation.text
    ))
}
