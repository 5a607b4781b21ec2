//! The last step to a small bundle: our private names become one letter or two.

use std::collections::BTreeMap;

/// A new name for each of `names` that `is_private`. Those that stand most often get the shortest.
pub fn short_names(
    names: &BTreeMap<String, usize>,
    is_private: impl Fn(&str) -> bool,
) -> BTreeMap<String, String> {
    let letters = || ('a'..='z').map(String::from);
    // `I` is a macro of the C library, and `R` starts a raw string.
    let capitals = ('A'..='Z').filter(|letter| !"IR".contains(*letter)).map(String::from);
    let pairs = letters().flat_map(|first| letters().map(move |second| first.clone() + &second));
    let is_free =
        |name: &String| !names.contains_key(name) && !["as", "do", "fn", "if", "in", "or"].contains(&&**name);
    let mut private = Vec::from_iter(names.iter().filter(|(name, _)| is_private(name)));
    private.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
    private
        .into_iter()
        .map(|(name, _)| name.clone())
        .zip(letters().chain(capitals).chain(pairs).filter(is_free))
        .collect()
}
