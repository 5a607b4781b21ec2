//! Folders of tests, and how outputs are compared, on every system. The program is `gridhop torus`.

use std::fs;
use std::path::Path;

use crate::{GRIDHOP, Outcome, folder_with, gridhop, run};

/// Its answer is `#1 2`.
const INPUT: &str = "1 3 3 0 0 2 2";

fn check(folder: &Path, options: &str) -> Outcome {
    let mut command = gridhop(format!("check {options}").trim());
    command.args(["--", GRIDHOP, "torus"]).current_dir(folder);
    run(command, "")
}

#[test]
fn every_layout_is_found_at_any_depth() {
    let pairs = [
        ("tests/1.in", "tests/1.out"),
        ("tests/data/sample/a.b.in", "tests/data/sample/a.b.ans"),
        ("tests/data/secret/group/1.in", "tests/data/secret/group/1.ans"),
        ("tests/checker/in/x.in", "tests/checker/out/x.out"),
        ("tests/polygon/01", "tests/polygon/01.a"),
        ("tests/atcoder/in/01.txt", "tests/atcoder/out/01.txt"),
        ("tests/swea/input.txt", "tests/swea/output.txt"),
        ("tests/swea/sample_input (1).txt", "tests/swea/sample_output (1).txt"),
    ];
    let mut files =
        Vec::from_iter(pairs.iter().flat_map(|&(input, answers)| [(input, INPUT), (answers, "#1 2")]));
    files.extend([("tests/data/sample/a.b.out", "stale"), ("tests/._1.in", ""), ("tests/README.md", "")]);
    let folder = folder_with(&files);
    assert!(check(folder.path(), "").quiet().ends_with("All 8 inputs are right.\n"));
    for (_, answers) in pairs {
        fs::write(folder.path().join(answers), "#1 3").unwrap();
        assert!(
            check(folder.path(), "--tests tests").fails(1, "").ends_with("\n7 of 8 right\n"),
            "{answers}"
        );
        fs::write(folder.path().join(answers), "#1 2").unwrap();
    }
    for stray in ["polygon/02", "checker/in/y.in", "input1.txt"] {
        fs::write(folder.path().join("tests").join(stray), INPUT).unwrap();
    }
    let report = check(folder.path(), "").fails(0, "");
    assert!(report.contains("11/11 ") && report.contains("only for crashes and time: 3"), "{report}");
}

#[test]
fn the_summary_names_the_files_that_are_in_no_test() {
    let files = ["tests/1.in", "tests/1.out", "tests/I.2", "tests/O.2", "tests/main.cpp"];
    let folder = folder_with(&Vec::from_iter(files.into_iter().zip([INPUT, "#1 2", INPUT, "#1 2", ""])));
    let unused = "Files in no test, and so not used: 2 (I.2, O.2).\n";
    assert!(check(folder.path(), "").quiet().ends_with(&format!("{unused}The input is right.\n")));
    fs::write(folder.path().join("tests/1.out"), "#1 3").unwrap();
    assert!(check(folder.path(), "").fails(1, "").ends_with(&format!("{unused}0 of 1 right\n")));
}

#[test]
fn it_goes_on_past_a_failure_and_shows_the_first() {
    let folder = folder_with(&[
        ("test/1.in", INPUT),
        ("test/1.out", "#1 7"),
        ("test/2.in", "no number"),
        ("test/2.out", ""),
        ("test/3.in", INPUT),
        ("test/3.out", "#1 2"),
    ]);
    let report = check(folder.path(), "").fails(1, "");
    assert!(
        report.contains("non-zero exit (1)") && report.contains("wrong on 1.\nLine 1:\n  expected: #1 7"),
        "{report}"
    );
    assert!(report.ends_with("\n1 of 3 right\n") && report.matches("Summary").count() == 1, "{report}");
    check(&folder.path().join("test"), "").fails(2, "give --tests DIR or --gen COMMAND");
}

#[test]
fn layout_gets_a_note_and_a_large_tolerance_a_warning() {
    let notes = [
        ("#1 2 \r\n", None),
        ("#1\n2", Some("wrong lines")),
        ("#1  2", Some("spacing")),
        (" #1 2", Some("spacing")),
    ];
    for (answers, note) in notes {
        let folder = folder_with(&[("tests/1.in", INPUT), ("tests/1.out", answers)]);
        let report = check(folder.path(), "").quiet();
        assert!(note.map_or(!report.contains("Note"), |note| report.contains(note)), "{report}");
        check(folder.path(), "--tolerance 6").fails(0, "a tolerance of 6 passes almost any float");
    }
}

#[test]
fn a_judge_says_what_it_allows_and_sets_its_trap() {
    let folder = folder_with(&[("tests/1.in", INPUT), ("tests/1.out", "#1 2")]);
    let conditions = [
        (
            "--judge atcoder",
            "AtCoder: CPU time unknown, memory unknown, stack unknown, so a large one is allowed",
        ),
        ("--judge codeforces", "stack likely 256 MB"),
        ("--judge library-checker", "stack unlimited"),
        ("--judge swea --stack-limit 64", "SW Expert Academy: CPU time unknown, memory unknown, stack 64 MB"),
    ];
    for (options, words) in conditions {
        let report = check(folder.path(), options).fails(0, "");
        assert!(report.contains(words), "{report}");
    }
    for (judge, has_trap) in [("acwing", true), ("libreoj", true), ("atcoder", false)] {
        let mut command = gridhop(&format!("check knight --judge {judge} --"));
        command.args([GRIDHOP, "knight"]);
        assert_eq!(run(command, "").fails(0, "").contains("coordinate-at-side"), has_trap, "{judge}");
    }
}
