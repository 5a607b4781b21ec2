//! Argument parsers for the library's enums, which know nothing of clap.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridhop::Tier;

use crate::problems::{PROFILES, Profile};
use crate::sites::{JUDGES, Judge};

/// Accepts the name of any of `choices`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let names = PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)));
    let named = move |given: String| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("not one of the choices")
    };
    names.try_map(named)
}

/// Accepts any of `names`, which may repeat.
pub fn any_of(names: impl IntoIterator<Item = &'static str>) -> PossibleValuesParser {
    PossibleValuesParser::new(std::collections::BTreeSet::from_iter(names))
}

pub fn problems() -> impl TypedValueParser<Value = &'static Profile> {
    one_of(PROFILES.to_vec(), |profile| profile.problem.name())
}

pub fn tiers() -> impl TypedValueParser<Value = Tier> {
    one_of([Tier::Portable, Tier::Avx2, Tier::Avx512, Tier::Neon], Tier::name)
}

pub fn judges() -> impl TypedValueParser<Value = &'static Judge> {
    one_of(JUDGES, |judge| judge.name)
}

pub fn folder(text: &str) -> Result<std::path::PathBuf, &'static str> {
    Some(text.into()).filter(|path: &std::path::PathBuf| path.is_dir()).ok_or("there is no such folder")
}
