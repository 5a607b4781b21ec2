//! `check` catches each mistake, and no program can hang it.

use std::fs;
use std::path::Path;
use std::process::Command;

use gridhop::{Problem, reference};

use crate::tools::{compile, have};
use crate::{GRIDHOP, Outcome, gridhop, run, shell};

pub fn check(folder: &Path, arguments: &str, program: &[&str]) -> Command {
    let mut command = gridhop(&format!("check {arguments} --"));
    command.args(program).current_dir(folder);
    command
}

pub fn check_script(folder: &Path, arguments: &str, script: &str) -> Outcome {
    run(check(folder, arguments, &["sh", "-c", script, GRIDHOP]), "")
}

/// Each mistake, and the input that is to catch it.
const MISTAKES: &[(Problem, &str, &str)] = &[
    (Problem::Knight, "rows-only", "sample"),
    (Problem::Knight, "corner-never-stays", "start-is-target"),
    (Problem::Knight, "formula-without-exceptions", "short-offsets"),
    (Problem::Knight, "no-edges", "corners"),
    (Problem::Knight, "at-least-five-wide", "four-by-four"),
    (Problem::Knight, "signed-byte", "longest-answer"),
    (Problem::Knight, "marks-kept-from-larger-board", "leftover-state"),
    (Problem::Room, "rows-run-on", "sample"),
    (Problem::Room, "last-tie-wins", "sample"),
    (Problem::Room, "best-starts-at-zero", "no-move"),
    (Problem::Room, "last-long-tie-wins", "ties"),
    (Problem::Room, "columns-wrap", "rows-must-not-wrap"),
    (Problem::Room, "flags-kept", "leftover-state"),
    (Problem::Room, "sixteen-bits", "million-room-chain"),
    (Problem::Torus, "no-wrap", "sample"),
    (Problem::Torus, "never-stays", "start-is-target"),
    (Problem::Torus, "side-of-one-wraps", "side-of-one"),
    (Problem::Torus, "wraps-one-square-only", "across-the-seam"),
    (Problem::Torus, "array-of-24", "twenty-five-tori"),
    (Problem::Torus, "sixteen-bits", "side-of-a-million"),
    (Problem::Torus, "infinity-too-small", "longest-answer"),
    (Problem::Torus, "same-size-same-answer", "leftover-state"),
];

#[test]
fn each_mistake_is_caught_by_its_input_and_shrunk() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let program = compile("rustc", "-O --edition 2021", Path::new("tests/command/solution.rs"), folder);
    let solution = program.to_str().unwrap();
    for problem in ["knight", "room", "torus"] {
        assert!(
            run(check(folder, problem, &[solution, problem, "none"]), "")
                .quiet()
                .ends_with("inputs are right.\n")
        );
    }
    for &(problem, mistake, input) in MISTAKES {
        let name = problem.name();
        let report = run(check(folder, name, &[solution, name, mistake]), "").fails(1, "");
        assert!(report.contains(&format!("{input:20}wrong answer")), "{mistake}: {report}");
        assert!(report.lines().count() < 65 && report.contains("expected: "), "{mistake}: {report}");
        assert!(report.contains(&format!("Summary: wrong on {input}.\n")), "{mistake}: {report}");

        let saved = fs::read(folder.join(report.trim_end().rsplit(' ').next().unwrap())).unwrap();
        let reading = reference::read(problem, u32::MAX, &saved);
        assert_eq!((reading.fault, reading.warnings), (None, vec![]), "{mistake}");
        let needed = if mistake == "array-of-24" { 25 } else { 1 + usize::from(input == "leftover-state") };
        assert_eq!(reading.cases.len(), needed, "{mistake}");
        assert!(problem != Problem::Room || reading.cases[0].side() < 400, "{mistake}");
        let mut again = Command::new(solution);
        again.args([name, mistake]);
        assert_ne!(run(again, saved).quiet(), reference::answers(&reading.cases), "{mistake}");
    }
}

#[test]
fn each_value_that_is_carried_over_is_caught_by_a_fixed_input() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    let program = compile("rustc", "-O --edition 2021", Path::new("tests/command/forgetful.rs"), folder);
    let values = [
        ("knight", 10, "marks queue levels answer least"),
        ("room", 18, "start length run flags last-flag places border"),
        ("torus", 13, "rows columns sum least answer"),
    ];
    for (problem, cases, values) in values {
        // The script spoils only the input on trial, which it knows by its count of cases.
        let report = |value: &str| {
            let script = format!(
                r#"read cases; [ $cases = {cases} ] && kept={value}; (echo $cases; cat) | "$1" {problem} "$kept""#
            );
            let words = ["sh", "-c", &script, "sh", program.to_str().unwrap()];
            run(check(folder, &format!("{problem} --seed {}", value.len()), &words), "")
        };
        report("none").quiet();
        for value in values.split(' ') {
            let report = report(value).fails(1, "");
            assert!(report.contains("Summary: wrong on leftover-state.\n"), "{problem}, {value}: {report}");
        }
    }
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let verdicts = [
        ("exit 3", "non-zero exit (3)"),
        ("kill -SEGV $$", "crash (SIGSEGV)"),
        ("yes", "too much output"),
        ("\"$0\" torus; echo 7", "wrong answer"),
        ("printf '\\033[2J\\377'", "actual:   \\u{1b}[2J\u{fffd}"),
        ("printf 'why\\033\\n' >&2; exit 1", "  why\\u{1b}\n"),
    ];
    for (script, verdict) in verdicts {
        let report = check_script(folder.path(), "torus", script).fails(1, "");
        assert!(report.contains(verdict), "{script}: {report}");
        assert_eq!(report.contains("Input:"), report.contains("wrong answer"), "{script}: {report}");
    }
    // No saved input has replaced another.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), verdicts.len());
    let strict =
        |script| check_script(folder.path(), "torus", script).quiet().contains("a strict judge may differ");
    assert!(strict(r#""$0" torus | tr '\n' '\t'"#) && !strict(r#""$0" torus | sed 's/$/ \r/'; echo"#));
    run(check(folder.path(), "torus", &["./absent"]), "").fails(2, "cannot start ./absent");
    run(check(folder.path(), "torus --time-limit 0", &["true"]), "").fails(2, "above 0");
}

/// Overflows its stack in a way that the first argument names, or crashes for another reason.
const CRASHER: &str = r#"
#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>
#include <unistd.h>
static int dive(long depth) { volatile char frame[100] = {1}; return depth ? dive(depth - 1) + frame[0] : 0; }
static int large() { volatile char cells[20 << 20]; cells[0] = 1; return cells[0]; }
int main(int, char** arguments) {
    const char way = arguments[1][0];
    long cases, side;
    const rlimit ample = {1 << 28, RLIM_INFINITY};
    setrlimit(RLIMIT_STACK, &ample);
    if (scanf("%ld %ld", &cases, &side) != 2 || lseek(0, 0, SEEK_SET) != 0) return 3;
    if (way == 'c') dive(side == 1000 ? 50000 : 10);
    if (way == 'e') dive(-1);
    if (way == 'l') large();
    if (way == 'n') *(volatile int*)(cases - 2) = 1;
    execl(arguments[2], "gridhop", "room", (char*)0);
}
"#;

#[test]
fn a_crash_is_blamed_on_the_stack_only_if_that_is_the_cause() {
    if !have("g++", "", "a program that overflows its stack") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("crasher.cpp"), CRASHER).unwrap();
    compile("g++", "-O0", &folder.path().join("crasher.cpp"), folder.path());
    let crashes = [
        (
            "chain",
            "right at the published size, but too deep at the statement's limits.\nThe likely cause is its stack of 1 MB",
        ),
        ("endless", "too deep on sample.\nThe likely cause is its stack of 1 MB"),
        ("local", "too deep on sample.\nThe likely cause is its stack of 1 MB"),
        ("null", "crash (SIGSEGV) on sample.\nThe whole input"),
    ];
    for (way, summary) in crashes {
        let report =
            run(check(folder.path(), "room --judge swea", &["./program", way, GRIDHOP]), "").fails(1, "");
        assert!(report.contains(summary), "{way}: {report}");
    }
}

#[test]
fn each_failure_comes_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let java = r#"cat > /dev/null; echo 'Exception in thread "main" java.lang.StackOverflowError' >&2
        yes '	at Main.dfs(Main.java:9)' | head -n 1024 >&2; echo last >&2; exit 1"#;
    let causes = [
        ("torus", java, &["too deep", "StackOverflowError\n      at Main", "  ...\n", "  last\n"][..]),
        ("torus", r#""$0" torus input.txt; true"#, &["wrong answer", "never read standard input"]),
        (
            "torus --time-limit 0.3",
            "cat > /dev/null; sleep 9",
            &["time limit", "s of CPU time: it mostly waited"],
        ),
        (
            "knight --judge poj",
            "while :; do :; done",
            &["stack unknown", "time limit", "allows 1 s of CPU time"],
        ),
        (
            "knight --judge boj --cpu-limit 0.2",
            "while :; do :; done",
            &["CPU time 0.2 s, memory 256 MB", "allows 0.2 s"],
        ),
        ("torus --memory-limit 30", "yes | tr -d '\\n' | sort", &["memory limit", "the limit is 30.0 MB"]),
        ("torus --memory-limit 0.5", r#"exec "$0" torus"#, &["memory limit", "too large on sample"]),
    ];
    for (arguments, script, phrases) in causes {
        let report = check_script(folder.path(), arguments, script).fails(1, "");
        assert!(phrases.iter().all(|phrase| report.contains(phrase)) && !report.contains("\\t"), "{report}");
    }
    for reads in ["cat", "cat /dev/stdin"] {
        assert!(!check_script(folder.path(), "torus", reads).fails(1, "").contains("never read"), "{reads}");
    }
}

#[test]
fn a_judge_adds_its_full_scale_and_given_inputs_stand_alone() {
    let folder = tempfile::tempdir().unwrap();
    let spares_all_but_27_large = r#"read cases; read side; [ "$cases $side" = "27 1000" ] && exit 9
        (echo $cases $side; cat) | "$0" room"#;
    let report = check_script(folder.path(), "room --judge swea", spares_all_but_27_large).fails(1, "");
    assert!(
        report.contains("CPU time 1 s, memory 256 MB, stack 1 MB")
            && report.contains("exit (9) on full-scale"),
        "{report}"
    );
    run(check(folder.path(), "room --judge poj", &["true"]), "").fails(2, "poj sets the knight problem");

    for (name, text) in [("a", "1 8 0 0 7 0"), ("b", "1\r\n20000 0 0 0 4\r\n"), ("bad", "1\n8 0 0 9 0")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let given = |inputs: &str, script| check_script(folder.path(), &format!("knight {inputs}"), script);
    assert!(
        given("--input a --input b", r#""$0" knight --engine formula"#)
            .quiet()
            .ends_with("All 2 inputs are right.\n")
    );
    let report = given("--input a --input b", "echo spoilt >&0; echo 5").fails(1, "");
    assert!(report.contains("wrong on b.\nCase 1:\n  expected: 2\n  actual:   5"), "{report}");
    assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "1 8 0 0 7 0");
    assert_eq!(given("--input a --input bad", "true").fails(2, "bad:2:7: case 1: coordinate 9"), "");
    given("--input absent", "true").fails(2, "cannot read absent");
}

#[test]
#[cfg(target_os = "linux")]
fn the_full_scale_is_held_one_room_at_a_time() {
    run(shell(r#"ulimit -v 100000; exec "$0" check room --judge swea --cpu-limit 60 --time-limit 60 -- "$0" room --threads 1"#), "").quiet();
}

#[test]
fn what_it_inherits_does_not_change_the_verdict() {
    if have("env", "GNU", "an ignored SIGCHLD") {
        run(shell(r#"exec env --ignore-signal=CHLD "$0" check torus -- "$0" torus"#), "").quiet();
    }
    run(shell(r#"TMPDIR=/absent "$0" check torus -- true"#), "").fails(2, "temporary folder /absent");
}

#[test]
#[cfg(target_os = "linux")]
fn a_user_who_may_start_few_processes_gets_a_verdict_or_the_reason() {
    if !have("prlimit", "", "a limit on processes") {
        return;
    }
    // The limit does not bind root, who becomes a user that has no process.
    let folder = tempfile::tempdir().unwrap();
    let script = r#"cp "$0" gridhop; chmod 755 . gridhop
        [ "$(id -u)" = 0 ] && become="setpriv --reuid 61234 --regid 61234 --clear-groups"
        exec $become prlimit --nproc="$1" ./gridhop check torus -- ./gridhop torus"#;
    for limit in 1..=5 {
        let mut command = shell(script);
        command.arg(limit.to_string()).current_dir(&folder);
        match run(command, "") {
            outcome if limit > 2 && outcome.status == Some(0) => outcome.quiet(),
            outcome => outcome.fails(2, "may start no more processes"),
        };
    }
}

#[test]
fn peak_memory_is_the_programs_own() {
    let folder = tempfile::tempdir().unwrap();
    // By the last input, `check` has held tens of megabytes. There the program is a bare shell.
    let script = r#"read cases; read side; [ "$side" = 1000 ] && [ -e once ] && exit 9
        [ "$side" = 1000 ] && : > once; (echo $cases $side; cat) | "$0" room"#;
    let report = check_script(folder.path(), "room", script).fails(1, "");
    let megabytes = |input: &str| {
        let line = report.lines().find(|line| line.contains(input)).unwrap();
        // A shell may be smaller than the process that starts it.
        line.strip_suffix(" MB").map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap())
    };
    assert!(megabytes("million-room-chain") < Some(5.0) && megabytes("random-large") > Some(5.0), "{report}");
}
