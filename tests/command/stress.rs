//! Generators, references and checkers.

use std::fs;
use std::path::Path;

use crate::tools::have;
use crate::{GRIDHOP, Outcome, folder_with, gridhop, run};

fn gridhop_with(folder: &Path, first: &str, arguments: &[&str]) -> Outcome {
    let mut command = gridhop(first);
    command.args(arguments).current_dir(folder);
    run(command, "")
}

#[test]
fn a_generator_and_a_reference_work_on_this_system() {
    let folder = folder_with(&[]);
    let ours = |words: &str| format!("'{GRIDHOP}' {words}");
    let stress = |first: &str, generator: &str, reference: &str| {
        let mut arguments = vec!["--gen", generator, "--against", reference, "--", GRIDHOP, "knight"];
        arguments.retain(|&word| !reference.is_empty() || !["--against", ""].contains(&word));
        gridhop_with(folder.path(), &format!("{first} --rounds 3 --seed 7"), &arguments)
    };
    let generator = ours("gen knight --cases 2 --size 9 --seed");
    assert_eq!(
        stress("check", &generator, &ours("knight --engine queue")).quiet(),
        "All 3 inputs are right.\n"
    );
    assert_eq!(stress("check knight", &generator, "").quiet(), "All 3 inputs are right.\n");
    stress("check", &generator, "").fails(2, "nothing knows the answers");
    let outcome = stress("check", &ours("gen nothing"), &ours("knight"));
    assert!(outcome.errors.contains("the generator") && !outcome.errors.contains("reference"), "{outcome:?}");
    outcome.fails(2, "failed on seed 7: non-zero exit (2)");
    stress("check", &generator, &ours("room")).fails(2, "the reference");
    stress("check", &generator, "absent").fails(2, "cannot start the reference absent");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// Seed N gives 20 - N % 20 ones.
const GENERATOR: &str = r#"#include <cstdio>
#include <cstdlib>
int main(int, char** words) { for (int left = 20 - atoi(words[1]) % 20; left--;) puts("1"); }"#;
const SUM: &str = r#"#include <cstdio>
#include <cstdlib>
int main(int, char** words) {
    int sum = 0;
    for (int one; scanf("%d", &one) == 1;) sum += one;
    if (words[1] && sum >= 5 && sum < 18 && *words[1] == 'c') abort();
    printf("%d\n", sum + (words[1] && sum >= 5 && sum < 18));
}"#;

#[test]
fn the_shortest_failing_input_is_shown_and_saved_as_a_test() {
    if !have("g++", "", "a stress test of source files") {
        return;
    }
    let folder = folder_with(&[("gen.cpp", GENERATOR), ("sum.cpp", SUM), ("gridhop-seed-15.out", "mine")]);
    let stress = |rest: &str| {
        gridhop_with(folder.path(), &format!("check --gen gen.cpp --against sum.cpp {rest}"), &[])
    };
    let report = stress("-- sum.cpp").fails(0, "Building gen.cpp");
    assert!(
        report.contains("seeded by the clock") && report.ends_with("distinct inputs are only 20.\n"),
        "{report}"
    );
    for (fault, verdict, stem) in
        [("wrong", "wrong", "gridhop-seed-15-2"), ("crash", "", "gridhop-seed-15-3")]
    {
        let report = stress(&format!("-- sum.cpp {fault}")).fails(1, "");
        assert!(
            report.starts_with("seed 3 ") && report.contains(&format!("{verdict} on seed 15,")),
            "{report}"
        );
        assert!(
            report.contains("Input:\n  1\n") && report.contains(&format!("{stem}.in and {stem}.out")),
            "{report}"
        );
        let saved =
            |extension| fs::read_to_string(folder.path().join(stem).with_extension(extension)).unwrap();
        assert_eq!(
            [saved("in"), saved("out")].map(|text| text.replace('\r', "")),
            ["1\n".repeat(5), "5\n".into()]
        );
    }
    assert_eq!(fs::read_to_string(folder.path().join("gridhop-seed-15.out")).unwrap(), "mine");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn a_checker_decides_and_its_own_failure_is_no_verdict() {
    let folder = folder_with(&[("tests/1.in", "12"), ("tests/1.ans", "3 4")]);
    let judged = |first: &str, checker: &str, answer: &str| {
        fs::write(folder.path().join("checker"), checker).unwrap();
        gridhop_with(
            folder.path(),
            first,
            &["--checker", "sh checker", "--", "sh", "-c", &format!("cat > /dev/null; {answer}")],
        )
    };
    let product = r#"read a b < "$2"; [ "$(cat "$3")" = "3 4" ] || exit 3; [ -n "$b" ] || exit 2
        [ $((a * b)) = "$(cat "$1")" ] || { printf 'the product is \033[2J%s' $((a * b)) >&2; exit 1; }"#;
    judged("check", product, "echo 2 6; yes '' | head -c 3000000").quiet();
    let report = judged("check", product, "echo 2 5").fails(1, "");
    assert!(report.contains("the product is \\u{1b}[2J10") && !report.contains("its own"), "{report}");
    assert!(judged("check", product, "echo 2").fails(1, "").contains("a wrong layout"));
    assert!(judged("check", "exit 1", "echo 3 4").fails(1, "").contains("the fault may be its own"));
    let traceback = "echo 'Traceback (most recent call last):' >&2; exit 1";
    for broken in ["exit 3", "kill -SEGV $$", traceback, "if", "sleep 600"] {
        let report = judged("check", broken, "echo 3 4").fails(2, "the checker sh checker failed");
        assert!(!report.contains("wrong"), "{report}");
    }

    fs::write(folder.path().join("rival"), "echo 2 6").unwrap();
    let race = |checker| {
        fs::write(folder.path().join("checker"), checker).unwrap();
        let arguments = ["--against", "sh rival", "--checker", "sh checker", "--", "echo", "3", "4"];
        gridhop_with(folder.path(), "race --input tests/1.in --rounds 1", &arguments)
    };
    race(product).quiet();
    race("exit 1").fails(1, "");
    race("exit 3").fails(2, "the checker");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn case_is_ignored_on_request_and_endless_runs_end_a_folder() {
    let names =
        [1, 2, 3, 4].map(|number| ["in", "out"].map(|extension| format!("tests/{number}.{extension}")));
    let folder = folder_with(&Vec::from_iter(names.iter().flatten().map(|name| (&**name, "YES"))));
    let check = |options: &str| gridhop_with(folder.path(), &format!("check {options}"), &[]);
    assert!(check("-- tr A-Z a-z").fails(1, "").contains("--ignore-case allows"));
    check("--ignore-case -- tr A-Z a-z").quiet();
    let report = check("--time-limit 0.1 -- sleep 600").fails(1, "");
    assert!(report.ends_with("the other 1 were not run.\n0 of 4 right\n"), "{report}");
}
