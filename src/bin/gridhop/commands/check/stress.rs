//! The rounds of `--gen`, and the report on the shortest input that fails.

use super::notes::Notes;
use super::{all_right, summary};
use crate::check::stress::{Round, Stress, is_worth_shortening};
use crate::check::{Verdict, start_of_input};
use crate::commands::judging::{progress_bar, row, show};
use crate::failure::{Failure, path_name};

pub fn run(stress: Stress, first_seed: u64, rounds: u64) -> Result<(), Failure> {
    let bar = progress_bar("checking", rounds);
    let mut notes = Notes::default();
    let mut first_input = None;
    let mut inputs_differ = rounds == 1;
    for seed in (0..rounds).map(|round| first_seed.wrapping_add(round)) {
        let input = stress.generator.generated(seed)?;
        let round = stress.round(seed, &input)?;
        if round.outcome.verdict != Verdict::Right {
            bar.finish_and_clear();
            return Err(report(stress, round).err().unwrap_or(Failure::silent(1)));
        }
        notes.take(stress.tester, &format!("seed {seed}"), &round.test, &round.outcome);
        inputs_differ |= *first_input.get_or_insert_with(|| input.clone()) != input;
        bar.inc(1);
    }
    bar.finish_and_clear();
    if !inputs_differ {
        show("Note: the generator gave the same input each time. Its seed is its last argument.\n")?;
    }
    show(notes.text() + &all_right(rounds))
}

fn report(stress: Stress, mut round: Round) -> Result<(), Failure> {
    show(format_args!("seed {:<16} {}", round.seed, row(&round.outcome)))?;
    if is_worth_shortening(round.outcome.verdict) && round.outcome.run.read_input {
        show("Looking for a shorter failing input...\n")?;
        round = stress.shortest(round);
    }
    let Round { seed, bytes, test, outcome } = round;
    let saved = match test.save_as_test(&format!("gridhop-seed-{seed}")) {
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
