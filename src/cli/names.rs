//! Argument parsers for the library's enums, which know nothing of clap.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridhop::{Problem, Tier, knight};

pub const PROBLEMS: &[Problem] = &[Problem::Knight, Problem::Room, Problem::Torus];

/// Accepts the name of any of `choices`.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |given: String| {
        choices.iter().copied().find(|&choice| name(choice) == given).ok_or("not one of the choices")
    };
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice))).try_map(named)
}

pub fn problems() -> impl TypedValueParser<Value = Problem> {
    one_of(PROBLEMS, Problem::name)
}

pub fn tiers() -> impl TypedValueParser<Value = Tier> {
    one_of(&[Tier::Portable, Tier::Avx2, Tier::Avx512, Tier::Neon], Tier::name)
}

pub fn knight_engines() -> impl TypedValueParser<Value = knight::Engine> {
    use knight::Engine;
    one_of(&[Engine::Bitboard, Engine::Formula, Engine::Queue], Engine::name)
}
