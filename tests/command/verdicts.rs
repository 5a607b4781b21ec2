//! `check` and `race` say "right" only where they have seen it.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::tools::have;
use crate::{Outcome, folder_with, gridhop, run};

/// `gridhop` with these arguments, which are parted by spaces, and after the first `¦` by that alone.
fn gridhop_in(folder: &Path, arguments: &str) -> Outcome {
    let mut words = arguments.split('¦');
    let mut command = gridhop(words.next().unwrap());
    command.args(words).current_dir(folder);
    run(command, "")
}

#[test]
fn outputs_that_agree_for_the_wrong_reason_are_no_verdict() {
    let folder = folder_with(&[
        ("silent", "echo 1 > output.txt"),
        ("deaf", "echo 1"),
        ("constant", "cat > /dev/null; echo 1"),
        ("1.in", "1"),
    ]);
    let stress = |script: &str| {
        gridhop_in(
            folder.path(),
            &format!("check --gen echo --rounds 3¦--against¦sh {script}¦--¦sh¦{script}"),
        )
    };
    stress("silent").fails(2, "the reference printed nothing");
    stress("constant").quiet();
    if cfg!(target_os = "linux") {
        stress("deaf").fails(2, "never read it");
    }
    gridhop_in(folder.path(), "race --input 1.in --rounds 1¦--against¦sh silent¦--¦sh¦silent")
        .fails(2, "printed nothing");
    gridhop_in(folder.path(), "race --against cat -- cat").fails(2, "--input");
}

#[test]
fn a_checkers_score_is_not_right() {
    let folder = folder_with(&[("tests/1.in", "1"), ("tests/1.out", "1")]);
    for (words, status) in
        [("partially correct (0) no", 0), ("partially correct (50) half", 50), ("points 2.5", 7)]
    {
        fs::write(folder.path().join("checker"), format!("echo '{words}' >&2; exit {status}")).unwrap();
        let report = gridhop_in(folder.path(), "check¦--checker¦sh checker¦--¦cat").fails(1, "");
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_shells_operator_is_refused_unless_it_is_quoted() {
    let folder = folder_with(&[]);
    let against = |reference: &str| {
        gridhop_in(folder.path(), &format!("check --gen echo --rounds 2¦--against¦{reference}¦--¦cat"))
    };
    for reference in ["cat | sort", "cat < big.in", "cat && cat", "cat>x"] {
        against(reference).fails(2, "sh -c");
    }
    against("sh -c 'cat | sort'").quiet();
}

#[test]
fn every_input_of_a_folder_is_run() {
    let folder = folder_with(&[
        ("tests/1.in", "\u{feff}1"),
        ("tests/1.out", "1"),
        ("tests/2.txt", "2"),
        ("tests/2.out", "3"),
        ("tests/3.in", "crash"),
        ("tests/a.cpp", "int main() {}"),
        ("tests/a.out", "\x7fELF\0"),
        ("echo", r#"read word; case "$word" in [0-9]) echo "$word";; *) exit 1;; esac"#),
    ]);
    let check = || gridhop_in(folder.path(), "check -- sh echo");
    let report = check().fails(1, "");
    assert!(report.contains("wrong on 2") && report.ends_with("1 of 3 right\n"), "{report}");
    fs::write(folder.path().join("tests/2.out"), "2").unwrap();
    fs::write(folder.path().join("tests/3.in"), "3").unwrap();
    let report = check().quiet();
    assert!(report.contains("only for crashes and time: 1") && report.contains("All 2 inputs"), "{report}");
}

#[test]
fn an_interrupted_stress_test_has_saved_its_failure() {
    for signal in [Signal::SIGINT, Signal::SIGHUP] {
        let wrong = "cat; if [ -e failed ]; then touch shortening; sleep 600; fi; touch failed; echo wrong";
        let folder = folder_with(&[("wrong", wrong), ("shorter", "seq $((99 - $1))"), ("temporary/old", "")]);
        let mut command = gridhop("check --time-limit 600 --against cat --gen");
        command
            .args(["sh shorter", "--", "sh", "wrong"])
            .current_dir(&folder)
            .env("TMPDIR", folder.path().join("temporary"));
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while !folder.path().join("shortening").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        child.wait().unwrap();
        assert!(folder.path().join("gridhop-seed-1.in").exists());
        assert_eq!(folder.path().join("temporary").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn c_is_built_and_python_is_run() {
    let c = "#include <stdio.h>\nint main(void) { int class = 7; printf(\"%d\", class); }";
    let folder = folder_with(&[("a.c", c), ("a.py", "print(7, end='')")]);
    for (tool, name) in [("gcc", "a.c"), ("python3", "a.py")] {
        if have(tool, "", name) {
            assert_eq!(gridhop_in(folder.path(), &format!("run -- {name}")).fails(0, ""), "7");
        }
    }
}
