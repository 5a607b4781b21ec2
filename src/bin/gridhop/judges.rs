//! What is known of a judge. It comes from public notes as of December 2026. None was contacted.

use super::inputs::Make;
use crate::bundle::Language::{self, Rust};

pub struct Judge {
    pub name: &'static str,
    pub title: &'static str,
    pub safest: Language,
    /// Languages that it is known not to take.
    pub refuses: &'static [Language],
    /// What to select there for Rust, and for C++.
    pub menu: [&'static str; 2],
    pub unknown: &'static str,
    /// Its limits on one run, where they are known.
    pub cpu_seconds: Option<u64>,
    pub memory_bytes: Option<u64>,
    pub stack_bytes: Option<u64>,
    /// The largest input that it may set, and what that is.
    pub full_scale: (&'static str, Make),
}

impl Judge {
    /// The language to submit in: the one `asked` for, or else the safest.
    pub fn language(&self, asked: Option<Language>) -> Result<Language, String> {
        let name = self.name;
        match asked {
            Some(language) if self.refuses.contains(&language) => {
                Err(format!("{name} does not take {}: use --lang cpp98", language.title()))
            }
            _ => Ok(asked.unwrap_or(self.safest)),
        }
    }

    /// What to tell someone who is about to submit in `language`.
    pub fn advice(&self, language: Language) -> String {
        format!(
            "{}: this file is {}; select {} there.\nUnknown: {}; and whether the input is a file or a pipe (both work).",
            self.title,
            language.title(),
            self.menu[usize::from(language != Rust)],
            self.unknown
        )
    }
}
