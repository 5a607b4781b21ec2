//! What is known of each judge, from public notes as of December 2026. No judge was contacted.

use gridhop::Problem;

use super::Fact::{Known, Likely, Unknown};
use super::{Allowance, Filter, Java, Judge, Scope};
use crate::language::Language::{Cpp, Cpp98, Rust};
use crate::trap::COORDINATE_AT_SIDE;

const UNKNOWN: Judge = Judge {
    name: "",
    title: "",
    sets: None,
    language: Rust,
    cpp_menu: "C++",
    libraries: &[],
    ranks_by_memory: false,
    cpp_compiler: Unknown,
    cpp_flags: Unknown,
    rust_compiler: Unknown,
    rust_flags: Unknown,
    source_bytes: Unknown,
    native: Allowance::UNKNOWN,
    java: None,
    python: Allowance::UNKNOWN,
    stack_bytes: Unknown,
    filter: Filter::None,
    trap: None,
    notes: &[],
};

pub const JUDGES: &[Judge] = &[
    Judge {
        name: "boj",
        title: "Baekjoon",
        sets: Some((Problem::Knight, "7562")),
        cpp_flags: Known("-O2 -static -DONLINE_JUDGE -DBOJ"),
        ranks_by_memory: true,
        rust_compiler: Known(Some("editions 2015 to 2021")),
        rust_flags: Known("-O --edition 2021"),
        source_bytes: Known(512_000),
        native: Allowance::known(1, 256_000_000),
        // Twice the time plus 1 s, and twice the memory plus 16 MB.
        java: Some(Java {
            allowance: Allowance::known(3, 528_000_000),
            class: "Main",
            heap: &["-Xms1024m", "-Xmx1920m", "-XX:+UseSerialGC"],
            properties: &["-DONLINE_JUDGE=1", "-DBOJ=1"],
            stack_bytes: 512 << 20,
        }),
        // Three times the time plus 2 s, and twice the memory plus 32 MB.
        python: Allowance::known(5, 544_000_000),
        ..UNKNOWN
    },
    Judge {
        name: "poj",
        title: "POJ",
        sets: Some((Problem::Knight, "1915")),
        language: Cpp98,
        cpp_menu: "G++",
        cpp_compiler: Known("G++, which is MinGW GCC 4.4 with C++98, likely for 32 bits"),
        rust_compiler: Known(None),
        native: Allowance::known(1, 30_000 << 10),
        ..UNKNOWN
    },
    Judge {
        name: "acwing",
        title: "AcWing",
        sets: Some((Problem::Knight, "1102")),
        language: Cpp,
        trap: Some(&COORDINATE_AT_SIDE),
        ..UNKNOWN
    },
    Judge {
        name: "swea",
        title: "SW Expert Academy",
        sets: Some((Problem::Room, "1861")),
        language: Cpp,
        cpp_compiler: Known("GCC 10.5 with C++14"),
        cpp_flags: Likely("-std=c++14"),
        rust_compiler: Known(None),
        source_bytes: Known(100_000),
        native: Allowance::known(1, 256_000_000),
        java: Some(Java {
            allowance: Allowance::known(2, 256_000_000),
            class: "Solution",
            heap: &[],
            properties: &[],
            stack_bytes: 1 << 20,
        }),
        python: Allowance::known(4, 256_000_000),
        stack_bytes: Known(1 << 20),
        filter: Filter::Unpublished,
        notes: &[(Scope::Any, "Its Run button costs no submission, so press that first.")],
        ..UNKNOWN
    },
    Judge {
        name: "koitp",
        title: "KOITP",
        sets: Some((Problem::Torus, "SDS_TEST_SPACE")),
        language: Cpp,
        filter: Filter::Unpublished,
        notes: &[(Scope::Any, "If it has a Run button, press that first.")],
        ..UNKNOWN
    },
    Judge {
        name: "libreoj",
        title: "LibreOJ",
        cpp_flags: Known("-O2 -march=native -DONLINE_JUDGE"),
        rust_compiler: Known(Some("editions 2015 to 2021")),
        rust_flags: Known("-O --cfg ONLINE_JUDGE --edition 2021"),
        source_bytes: Known(1 << 20),
        trap: Some(&COORDINATE_AT_SIDE),
        notes: &[
            (Scope::Cpp, "You pick -O and -std there, and 32 or 64 bits: take -O2 and 64."),
            (Scope::Problem(Problem::Knight), "The knight is its problem 10028."),
        ],
        ..UNKNOWN
    },
    Judge {
        name: "library-checker",
        title: "Library Checker",
        cpp_compiler: Known("GCC 15"),
        cpp_flags: Known("-O2 -std=c++23 -march=native -DONLINE_JUDGE"),
        rust_compiler: Known(Some("1.94")),
        rust_flags: Known("-O --edition 2024"),
        source_bytes: Known(1 << 20),
        libraries: &["atcoder"],
        stack_bytes: Known(Judge::UNLIMITED),
        ..UNKNOWN
    },
    Judge {
        name: "luogu",
        title: "Luogu",
        cpp_compiler: Known("GCC 9.3 by default"),
        cpp_flags: Known("-O2 -std=c++14 -march=native -DONLINE_JUDGE"),
        rust_compiler: Known(Some("1.88")),
        rust_flags: Known("-O --edition 2024"),
        source_bytes: Likely(50_000),
        filter: Filter::Optimize,
        notes: &[(Scope::Cpp, "It has GCC 15.1 too: to rehearse a later standard, add --flags -std=c++20.")],
        ..UNKNOWN
    },
    Judge {
        name: "atcoder",
        title: "AtCoder",
        cpp_compiler: Likely("GCC 15"),
        cpp_flags: Likely("-O2 -std=gnu++23 -march=native -DONLINE_JUDGE -DATCODER"),
        libraries: &["atcoder"],
        rust_compiler: Likely(Some("1.89")),
        rust_flags: Likely("-O --edition 2024"),
        source_bytes: Likely(512 << 10),
        ..UNKNOWN
    },
    Judge {
        name: "codeforces",
        title: "Codeforces",
        cpp_compiler: Likely("GCC on Windows"),
        cpp_flags: Likely("-O2 -std=c++23 -DONLINE_JUDGE"),
        rust_compiler: Likely(Some("1.89")),
        rust_flags: Likely("-O --cfg ONLINE_JUDGE --edition 2024"),
        source_bytes: Likely(64_000),
        stack_bytes: Likely(256 << 20),
        notes: &[(
            Scope::Cpp,
            "Take a compiler for 64 bits: its G++17 is likely for 32, where no vector code is used.",
        )],
        ..UNKNOWN
    },
    Judge {
        name: "cses",
        title: "CSES",
        cpp_compiler: Likely("GCC 13"),
        cpp_flags: Likely("-O2"),
        rust_compiler: Likely(Some("1.75 or later")),
        source_bytes: Likely(128_000),
        ..UNKNOWN
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Runtime;
    use crate::sites::Fact;

    fn row(judge: &Judge) -> String {
        fn cell<T: Copy>(fact: Fact<T>, show: impl Fn(T) -> String) -> String {
            fact.value().map_or(String::new(), |_| fact.words(show))
        }
        let code = |flags| format!("`{flags}`");
        let size = |bytes: u64| match (bytes % 1_000_000, bytes % (1 << 20), bytes % 1000) {
            _ if bytes == Judge::UNLIMITED => "unlimited".to_owned(),
            (0, ..) => format!("{} MB", bytes / 1_000_000),
            (_, 0, _) => format!("{} MiB", bytes >> 20),
            (.., 0) if bytes < 1_000_000 => format!("{} KB", bytes / 1000),
            _ => format!("{} KiB", bytes >> 10),
        };
        let joined =
            |parts: [String; 2]| Vec::from_iter(parts.into_iter().filter(|one| !one.is_empty())).join("; ");
        let runtimes = [(Runtime::Native, ""), (Runtime::Java, "Java: "), (Runtime::Python, "Python: ")];
        let allowances = runtimes.into_iter().filter_map(|(runtime, title)| {
            let Allowance { cpu_seconds, memory_bytes } = judge.allowance(runtime);
            Some(format!("{title}{} s; {}", cpu_seconds.value()?, cell(memory_bytes, size)))
        });
        let cells = [
            format!("`{}`", judge.name),
            judge.sets.map_or(judge.title.into(), |(problem, number)| {
                format!("{} {number}, {problem}", judge.title)
            }),
            joined([cell(judge.cpp_compiler, str::to_owned), cell(judge.cpp_flags, code)]),
            joined([
                cell(judge.rust_compiler, |one| one.unwrap_or("none").into()),
                cell(judge.rust_flags, code),
            ]),
            cell(judge.source_bytes, size),
            cell(judge.stack_bytes, size),
            allowances.collect::<Vec<_>>().join(". "),
        ];
        format!("| {} |\n", cells.join(" | ")).replace("  ", " ")
    }

    #[test]
    fn the_docs_say_what_the_records_do() {
        let page = include_str!("../../../../docs/judges.md");
        let table: String = JUDGES.iter().map(row).collect();
        assert!(page.contains(&table), "docs/judges.md should have:\n{table}");
        let flowed = page.replace("\n  ", " ").replace(['`', '*'], "");
        for note in JUDGES.iter().flat_map(|judge| judge.notes.iter().map(|(_, note)| *note)) {
            assert!(flowed.contains(note), "{note}");
        }
    }
}
