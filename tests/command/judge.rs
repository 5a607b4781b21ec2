//! `check` and `race` on every system, with no shell. This test program plays the faulty solutions.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::tools::have;
use crate::{GRIDHOP, Outcome, gridhop, gridhop_in, run};

const ROLE: &str = "GRIDHOP_TEST_ROLE";

fn actor() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["judge::act", "--exact", "--ignored", "--nocapture"]);
    command
}

#[test]
#[ignore = "no test: it is the program that others judge"]
fn act() {
    let sleep = || std::thread::sleep(Duration::from_secs(600));
    match &*std::env::var(ROLE).unwrap_or_default() {
        "exit" => std::process::exit(3),
        // SAFETY: none: it is meant to crash.
        #[allow(unsafe_code)]
        "crash" => unsafe { std::ptr::write_volatile(std::hint::black_box(8 as *mut u8), 1) },
        "flood" => loop {
            println!("{:9999}", 1);
        },
        "grow" => {
            let _held = std::hint::black_box(vec![1u8; 100 << 20]);
            sleep();
        }
        "beat" => (0..60_000).for_each(|beat| {
            fs::write("beat", beat.to_string()).unwrap();
            std::thread::sleep(Duration::from_millis(10));
        }),
        role => {
            if let Some(role) = role.strip_prefix("start-") {
                actor().env(ROLE, role).status().unwrap();
            }
        }
    }
}

fn check_actor(folder: &Path, options: &str, role: &str) -> Command {
    let actor = actor();
    let mut command = gridhop(&format!("check torus {options} --"));
    command.arg(actor.get_program()).args(actor.get_args()).env(ROLE, role).current_dir(folder);
    command
}

fn with_gridhop(folder: &Path, arguments: &str, own: &str) -> Outcome {
    let mut command = gridhop(&format!("{arguments} --"));
    command.arg(GRIDHOP).args(own.split(' ')).current_dir(folder);
    run(command, "")
}

#[test]
fn each_verdict_on_this_system() {
    let folder = tempfile::tempdir().unwrap();
    let crash = if cfg!(windows) { "crash (access violation)" } else { "crash (SIGSEGV)" };
    let verdicts = [
        ("exit", "--seed 1", "non-zero exit (3)"),
        ("crash", "--seed 1", crash),
        ("flood", "--seed 1", "too much output"),
        ("beat", "--time-limit 0.5", "time limit"),
        ("start-grow", "--memory-limit 60", "memory limit"),
    ];
    for (role, options, verdict) in verdicts {
        let report = run(check_actor(folder.path(), options, role), "").fails(1, "");
        assert!(report.contains(verdict) && !report.contains(" 0.0 MB"), "{role}: {report}");
        assert_eq!(report.contains("never read"), role != "start-grow", "{role}: {report}");
    }
    let report = with_gridhop(folder.path(), "check torus --cpu-limit 5", "torus").quiet();
    assert!(
        report.ends_with("inputs are right.\n") && (cfg!(windows) || !report.contains("not checked")),
        "{report}"
    );
}

fn has_stopped_beating(folder: &Path) -> bool {
    let beat = || fs::read(folder.join("beat")).unwrap();
    (0..20).any(|_| {
        let before = beat();
        std::thread::sleep(Duration::from_millis(500));
        before == beat()
    })
}

#[test]
fn a_grandchild_ends_with_its_run_and_with_a_killed_check() {
    for is_killed in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let options = if is_killed { "--time-limit 600" } else { "--time-limit 4" };
        let mut check =
            check_actor(folder.path(), options, "start-beat").stdout(Stdio::null()).spawn().unwrap();
        while is_killed && !folder.path().join("beat").exists() {
            assert!(check.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        if is_killed {
            check.kill().unwrap();
        }
        check.wait().unwrap();
        assert!(has_stopped_beating(folder.path()));
    }
}

#[test]
fn a_folder_of_tests_runs_in_natural_order() {
    let folder = tempfile::tempdir().unwrap();
    let check = |options: &str| with_gridhop(folder.path(), &format!("check --tests .{options}"), "torus");
    check("").fails(2, "holds no NAME.in");
    for (name, answer) in [("10.ans", "#1 2.001"), ("2.out", "\u{feff}#1 2\r\n"), ("1.out", "#1 2")] {
        fs::write(folder.path().join(name), answer).unwrap();
        fs::write(folder.path().join(name).with_extension("in"), "1 3 3 0 0 2 2").unwrap();
    }
    let report = check("").fails(1, "");
    assert!(report.contains("give it as --tolerance") && report.contains(" s wall "), "{report}");
    assert!(
        report.contains(" 2/3 2 ") && report.contains("wrong on 10.\nLine 1:\n  expected: #1 2.001"),
        "{report}"
    );
    check(" --tolerance 1e-4").fails(1, "");
    check(" --tolerance 1e-3").fails(0, "");
    // An integer is no float.
    fs::write(folder.path().join("10.ans"), "#1 3").unwrap();
    check(" --tolerance 0.9").fails(1, "");
}

#[test]
fn rivals_race_with_or_without_a_problem_once_they_agree() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "1 8 0 0 7 0").unwrap();
    let race = |options: &str, rival: &str| {
        let mut command = gridhop(&format!("race {options} --input in --rounds 1 --against"));
        command.args([&format!("'{GRIDHOP}' {rival}"), "--", GRIDHOP, "knight"]).current_dir(&folder);
        run(command, "")
    };
    let object: Value = serde_json::from_str(&race("--json", "knight --engine queue").quiet()).unwrap();
    let rival = &object["against"][0];
    assert!(object["gridhop"].is_null() && rival["command"].as_str().unwrap().ends_with("queue"), "{object}");
    assert!(
        (object["ratio"].as_f64().unwrap() * rival["ratio_to_program"].as_f64().unwrap() - 1.0).abs() < 1e-9
    );
    assert!(race("--time-limit 9", "knight").quiet().contains("a number"));
    assert!(race("--json", "gen knight").fails(1, "differs").contains("wrong answer"));
    let table = race("knight --engine formula", "knight").quiet();
    assert!(table.contains("gridhop knight --engine formula") && table.contains("\nread floor"), "{table}");
    race("knight --engine index", "knight").fails(2, "knight has no engine index");
    fs::write(folder.path().join("in"), "1 8 0 0 7 0 and some words").unwrap();
    let table = race("--time-limit 9", "knight").quiet();
    assert!(!table.contains("number") && table.contains("/ floor"), "{table}");
    gridhop_in(folder.path(), "race --input in -- main").fails(2, "give --against COMMAND");
}

#[test]
fn a_source_file_is_built_as_its_judge_would() {
    let folder = tempfile::tempdir().unwrap();
    if !have("g++", "", "building a source file") {
        return;
    }
    fs::write(folder.path().join("bad.cpp"), "int main() { oops }").unwrap();
    let outcome = gridhop_in(folder.path(), "race torus -- bad.cpp");
    assert!(outcome.errors.contains("g++ -O2 bad.cpp") && outcome.errors.contains("oops"), "{outcome:?}");
    outcome.fails(2, "does not compile");

    let silent =
        "#include <cstdio>\nstatic volatile char all[1500000000];\nint main() { all[5] = getchar(); }";
    fs::write(folder.path().join("big.cpp"), silent).unwrap();
    let outcome = gridhop_in(folder.path(), "check room --judge swea -- big.cpp");
    assert!(outcome.errors.contains("g++ -std=c++14 ") && !outcome.errors.contains("-O"), "{outcome:?}");
    let report = outcome.fails(1, "1500.0 MB of static memory");
    assert!(
        report.contains("output.txt")
            && report.contains("shrunk from 2 cases of sides up to 3 to 1 case of side 1"),
        "{report}"
    );
    assert!(report.contains("The shrunk input is saved"), "{report}");
}
