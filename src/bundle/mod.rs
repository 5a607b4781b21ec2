//! One source file for a judge, made from the files that are embedded here.
//!
//! A Rust submission is the kernel with its modules written inline, and a C++ one is a problem's
//! file with its headers written inline. Both lose what their `// only:` markers exclude.

mod judges;
mod sources;
mod strip;

use gridhop::Problem;
use gridhop::knight::Engine;

pub use judges::{JUDGES, Judge};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    /// Rust 1.63 or later, any edition; picks AVX2 at run time
    Rust,
    /// C++14 for GCC or Clang; picks AVX2 at run time
    Cpp,
    /// Standard C++98, and nothing else
    Cpp98,
}

impl Language {
    fn title(self) -> &'static str {
        match self {
            Language::Rust => "Rust",
            Language::Cpp => "C++14",
            Language::Cpp98 => "C++98",
        }
    }

    fn compiler(self) -> &'static str {
        match self {
            Language::Rust => "rustc -O main.rs    (1.63 or later; edition 2015, 2018 or 2021)",
            Language::Cpp => "g++ -O2 main.cpp    (C++14 or later)",
            Language::Cpp98 => "g++ -O2 main.cpp    (C++98 or later)",
        }
    }
}

/// One way to solve one problem.
struct Solution {
    /// What is solved and how, for the opening comment.
    about: &'static str,
    tags: &'static [&'static str],
    /// Its function in the kernel's `submission` module.
    entry: &'static str,
    cpp_file: Option<&'static str>,
}

const KNIGHT_FORMULA: Solution = Solution {
    about: "The fewest knight moves on a square board (BOJ 7562, POJ 1915).

A move gains at most 2 on one axis and 3 on both, and changes the square's colour. The bound
that follows is exact, except for a few short trips and tiny boards.",
    tags: &["knight", "formula"],
    entry: "knight_formula",
    cpp_file: Some("knight.cpp"),
};

const KNIGHT_BITBOARD: Solution = Solution {
    about: "The fewest knight moves on a square board (BOJ 7562).

Breadth-first search on frontier bitboards: each level is the union of eight shifted copies of
the last, kept to the squares that can still reach the target within a rising bound.",
    tags: &["knight", "search"],
    entry: "knight_bitboard",
    cpp_file: None,
};

const ROOM: Solution = Solution {
    about: "The longest chain of consecutive numbers through adjacent rooms (SWEA 1861).

Each value's place goes into an index as it is read. One pass over the index finds the values
whose successor is next door, and the longest run of those is the answer.",
    tags: &["room"],
    entry: "room",
    cpp_file: Some("room.cpp"),
};

const TORUS: Solution = Solution {
    about: "The fewest steps on a board that wraps around (KOITP SDS_TEST_SPACE).

The axes are independent. Each is a ring, and the shorter way round counts.",
    tags: &["torus"],
    entry: "torus",
    cpp_file: Some("torus.cpp"),
};

/// The source of a submission, or why there is none.
pub fn submission(problem: Problem, engine: Option<Engine>, language: Language) -> Result<String, String> {
    let solution = match (problem, engine) {
        (Problem::Knight, None | Some(Engine::Formula)) => KNIGHT_FORMULA,
        (Problem::Knight, Some(Engine::Bitboard)) => KNIGHT_BITBOARD,
        (Problem::Room, None) => ROOM,
        (Problem::Torus, None | Some(Engine::Formula)) => TORUS,
        _ => return Err(format!("there is no such engine for {}: leave out --engine", problem.name())),
    };
    let mut source = opening(&solution, language);
    match (language, solution.cpp_file) {
        (Language::Rust, _) => {
            source += &rust_module("", solution.tags);
            source +=
                "\nfn main() {\n    // A failed read or write leaves nothing to do, and nobody to tell.\n";
            source += &format!("    let _ = submission::{}();\n}}\n", solution.entry);
        }
        (Language::Cpp, Some(file)) => source += &cpp_file(file, &["cpp"]),
        (Language::Cpp98, Some(file)) => source += &cpp_file(file, &[]),
        (_, None) => {
            return Err(format!(
                "there is no bitboard submission in {}: use --lang rust, or --engine formula",
                language.title()
            ));
        }
    }
    Ok(strip::without_double_blanks(&source))
}

fn opening(solution: &Solution, language: Language) -> String {
    let text = format!(
        "{}\nInput is taken a block at a time and turned into numbers in bulk; answers go out in batches.\n\n\
         Made by gridhop {} (MIT OR Apache-2.0). To compile:\n    {}",
        solution.about,
        env!("CARGO_PKG_VERSION"),
        language.compiler()
    );
    text.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect::<String>() + "\n"
}

/// The module at `path`, with its submodules inline. They are not indented, to stay under 48 KB.
fn rust_module(path: &str, tags: &[&str]) -> String {
    let inline = |line: &str| {
        let declared = line.strip_prefix("pub ").unwrap_or(line).strip_prefix("mod ");
        match declared.and_then(|name| name.strip_suffix(';')) {
            Some(name) => {
                let body = rust_module(&format!("{path}/{name}"), tags);
                format!("{} {{\n{body}}} // mod {name}\n\n", line.trim_end_matches(';'))
            }
            None => format!("{line}\n"),
        }
    };
    strip::keep(sources::rust(path), tags).into_iter().map(inline).collect()
}

/// The file `name`, with its own headers inline. Each is included in one place only.
fn cpp_file(name: &str, tags: &[&str]) -> String {
    let inline = |line: &str| match line.strip_prefix("#include \"") {
        Some(header) => format!("\n{}\n", cpp_file(header.trim_end_matches('"'), tags)),
        None => format!("{line}\n"),
    };
    strip::keep(sources::cpp(name), tags).into_iter().map(inline).collect()
}
