//! Which file `bundle` gives for its options, what it says, and where it writes.

use std::fs;
use std::path::Path;

use crate::tools::have;
use crate::{Outcome, gridhop, gridhop_in, run};

#[test]
fn a_judge_gets_the_file_for_its_data_and_advice() {
    let choices = [
        ("knight", "boj --lang rust", "rust"),
        ("knight", "boj --lang cpp", "cpp"),
        ("knight", "boj --lang cpp98", "cpp98"),
        ("knight", "boj --engine bitboard", "rust --small"),
        ("knight", "boj --engine bitboard --lang rust", "rust --engine bitboard"),
        ("knight", "poj", "cpp98"),
        ("knight", "poj --lang cpp", "cpp"),
        ("knight", "libreoj --engine formula", "cpp --small"),
        ("torus", "koitp", "cpp98"),
        ("torus", "koitp --lang rust", "rust"),
        ("torus", "atcoder", "cpp98"),
        ("room", "atcoder", "rust"),
        ("room", "codeforces", "cpp"),
        ("room", "luogu --lang cpp", "cpp"),
    ];
    for (problem, judge, language) in choices {
        let outcome = run(gridhop(&format!("bundle {problem} --judge {judge}")), "");
        assert!(outcome.errors.contains("select") && !outcome.errors.contains("nknown"), "{outcome:?}");
        assert!(
            outcome.output == run(gridhop(&format!("bundle {problem} --lang {language}")), "").quiet(),
            "{judge}"
        );
    }
}

#[test]
fn a_note_says_what_to_select_and_what_to_fall_back_on() {
    let notes = |arguments: &str| run(gridhop(&format!("bundle {arguments}")), "").errors;
    assert_eq!(notes("knight --judge poj"), "POJ 1915: select G++ there.\n");
    assert!(notes("knight --judge boj").starts_with("Baekjoon 7562: select C++ there.\n"));
    assert!(notes("knight --judge boj").ends_with("--judge boj --lang cpp98\n"));
    assert!(!notes("room --judge codeforces").contains("warning"));
    let folder = crate::folder_with(&[("main.rs", "fn main() {}"), ("main.cpp", "#include <atcoder/all>\n")]);
    assert_eq!(bundle_in(folder.path(), "main.rs --judge boj").errors, "Baekjoon: select Rust there.\n");
    for (judge, has_library) in [("atcoder", true), ("library-checker", true), ("cses", false)] {
        let errors = bundle_in(folder.path(), &format!("main.cpp --judge {judge}")).errors;
        assert_eq!(errors.contains("atcoder/all"), !has_library, "{errors}");
    }
}

#[test]
fn a_program_sees_that_it_is_on_the_judge() {
    let folder = crate::folder_with(&[
        (
            "a.cpp",
            "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nputs(\"debug\");\n#endif\nputs(\"1\");\n}",
        ),
        ("a.rs", "fn main() { println!(\"{}\", u8::from(cfg!(ONLINE_JUDGE))); }"),
        ("tests/1.in", ""),
        ("tests/1.out", "1"),
    ]);
    if have("g++", "", "building C++") && have("rustc", "", "building Rust") {
        for arguments in ["boj -- a.cpp", "libreoj -- a.cpp", "libreoj -- a.rs", "codeforces -- a.rs"] {
            gridhop_in(folder.path(), &format!("check --judge {arguments}")).fails(0, "");
        }
    }
}

#[test]
fn what_does_not_exist_is_refused() {
    let refusals = [
        ("knight --judge poj --lang rust", "poj does not take Rust"),
        ("room --judge swea --lang rust", "swea does not take Rust"),
        ("room --judge boj", "boj sets the knight problem"),
        ("knight --lang cpp --engine bitboard", "no bitboard submission in C++"),
        ("room --engine bitboard", "no such engine for room"),
        ("knight --small --lang rust --engine formula", "no small formula submission in Rust"),
        ("knight --judge poj --engine bitboard", "no bitboard submission in C++"),
        ("template --small", "only a problem has a small file"),
    ];
    for (arguments, message) in refusals {
        assert_eq!(run(gridhop(&format!("bundle {arguments}")), "").fails(2, message), "");
    }
}

#[test]
fn a_rust_submission_is_made_of_whole_files() {
    let source = run(gridhop("bundle torus"), "").quiet();
    for file in ["simd/vector", "print/printer", "submission", "torus/format"] {
        assert!(source.contains(&fs::read_to_string(format!("src/kernel/{file}.rs")).unwrap()), "{file}");
    }
}

fn bundle_in(folder: &Path, arguments: &str) -> Outcome {
    gridhop_in(folder, &format!("bundle {arguments}"))
}

#[test]
#[cfg(unix)]
fn the_output_file_is_written_through_any_link() {
    let temporary = tempfile::tempdir().unwrap();
    let at = |name: &str| temporary.path().join(name);
    fs::write(at("real.rs"), "").unwrap();
    fs::hard_link(at("real.rs"), at("hard.rs")).unwrap();
    std::os::unix::fs::symlink("absent.rs", at("dangling.rs")).unwrap();
    for (link, file) in [("hard.rs", "real.rs"), ("dangling.rs", "absent.rs")] {
        assert_eq!(bundle_in(temporary.path(), &format!("torus -o {link}")).quiet(), "");
        assert_eq!(fs::read_to_string(at(file)).unwrap(), run(gridhop("bundle torus"), "").quiet());
    }
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 4);
}

#[test]
fn the_extension_picks_the_language_and_a_mismatch_is_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let choices = [
        ("main.cpp", "", "cpp", false),
        ("main.CC", "", "cpp", false),
        ("main.rs", "", "rust", false),
        ("main", "", "rust", false),
        ("main.cpp", " --lang cpp98", "cpp98", false),
        ("main.cpp", " --lang rust", "rust", true),
        ("acwing.cpp", " --judge acwing", "cpp98", false),
        ("boj.rs", " --judge boj", "rust --small", false),
        ("main.rs", " --judge poj", "cpp98", true),
        ("Main.java", "", "rust", true),
    ];
    for (name, options, language, warns) in choices {
        let outcome = bundle_in(folder.path(), &format!("knight -o {name}{options}"));
        assert_eq!((outcome.status, outcome.errors.contains("warning")), (Some(0), warns), "{name}{options}");
        let expected = run(gridhop(&format!("bundle knight --lang {language}")), "").quiet();
        assert!(fs::read_to_string(folder.path().join(name)).unwrap() == expected, "{name}{options}");
    }
}
