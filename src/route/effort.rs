//! What a search has cost, for `--stats`.

/// How much has been expanded. A square by itself counts as a word.
#[derive(Default)]
pub struct Work {
    pub levels: u64,
    pub words: u64,
}
