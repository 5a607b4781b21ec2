//! What is known of each judge, from public notes as of December 2026. None was contacted.

use gridhop::Problem;

use super::Language::{self, Cpp, Cpp98, Rust};

pub struct Judge {
    pub name: &'static str,
    title: &'static str,
    problem: Problem,
    safest: Language,
    /// Languages that it is known not to take.
    refuses: &'static [Language],
    /// What to select there for Rust, and for C++.
    menu: [&'static str; 2],
    unknown: &'static str,
}

pub const JUDGES: &[&Judge] = &[
    &Judge {
        name: "boj",
        title: "Baekjoon 7562",
        problem: Problem::Knight,
        safest: Rust,
        refuses: &[],
        menu: ["Rust 2021 (2018 and 2015 also work)", "C++"],
        unknown: "its compilers, since it closed in April 2026 and was reported reopened in November",
    },
    &Judge {
        name: "poj",
        title: "POJ 1915",
        problem: Problem::Knight,
        safest: Cpp98,
        refuses: &[Rust, Cpp],
        menu: ["", "G++"],
        unknown: "how its MinGW GCC 4.4 treats this file, which was rehearsed locally on a newer GCC",
    },
    &Judge {
        name: "swea",
        title: "SW Expert Academy 1861",
        problem: Problem::Room,
        safest: Cpp98,
        refuses: &[Rust],
        menu: ["", "C++"],
        unknown: "its CPU, and its list of refused words, so whether intrinsics pass (its Run button \
                  tries a file and costs no submission)",
    },
    &Judge {
        name: "koitp",
        title: "KOITP SDS_TEST_SPACE",
        problem: Problem::Torus,
        safest: Cpp98,
        refuses: &[],
        menu: ["Rust, if it is offered", "C++"],
        unknown: "anything after 2018, its compilers included",
    },
];

impl Judge {
    /// The language to submit `problem` in: the one `asked` for, or else the safest.
    pub fn language(&self, problem: Problem, asked: Option<Language>) -> Result<Language, String> {
        let Judge { name, title, .. } = self;
        if problem != self.problem {
            let (own, other) = (self.problem.name(), problem.name());
            return Err(format!("{name} sets the {own} problem ({title}), not {other}"));
        }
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
