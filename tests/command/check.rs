//! `check` catches each mistake, and no program can hang it or outlive it.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use gridhop::{Problem, reference};
use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;

use crate::tools::{compile, have};
use crate::{GRIDHOP, Outcome, gridhop, run, shell};

fn check(folder: &Path, arguments: &str, program: &[&str]) -> Command {
    let mut command = gridhop(&format!("check {arguments} --"));
    command.args(program).current_dir(folder);
    command
}

fn check_script(folder: &Path, arguments: &str, script: &str) -> Outcome {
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
    }
    // No saved input has replaced another.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), verdicts.len());
    check_script(folder.path(), "torus", r#""$0" torus | tr '\n' '\t'"#).quiet();
    run(check(folder.path(), "torus", &["./absent"]), "").fails(2, "cannot start ./absent");
    run(check(folder.path(), "torus --time-limit 0", &["true"]), "").fails(2, "above 0");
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
        line.rsplit(' ').nth(1).unwrap().parse::<f64>().unwrap()
    };
    assert!(megabytes("random-large") < 5.0 && megabytes("million-room-chain") > 5.0, "{report}");
}

/// Starts a child, and one that leaves the process group, and notes all three process ids.
#[cfg(target_os = "linux")]
const FAMILY: &str =
    "sleep 600 & first=$!; setsid sleep 600 & echo $$ $first $! >> draft; cp draft next; mv next family";

#[cfg(target_os = "linux")]
fn survivors(folder: &Path) -> usize {
    let family = fs::read_to_string(folder.join("family")).unwrap();
    family.split_whitespace().filter(|pid| kill(Pid::from_raw(pid.parse().unwrap()), None).is_ok()).count()
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_run() {
    let folder = tempfile::tempdir().unwrap();
    check_script(folder.path(), "torus", &format!("{FAMILY}; exec \"$0\" torus")).quiet();
    let report =
        check_script(folder.path(), "torus --time-limit 1", &format!("{FAMILY}; sleep 600")).fails(1, "");
    assert!(report.contains("time limit"), "{report}");
    assert_eq!(survivors(folder.path()), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_a_killed_check() {
    let eventually = |holds: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            holds()
        })
    };
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let folder = tempfile::tempdir().unwrap();
        let mut command =
            check(folder.path(), "torus --time-limit 600", &["sh", "-c", &format!("{FAMILY}; wait")]);
        let mut child = command.process_group(0).stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(&|| folder.path().join("family").exists()));
        assert_eq!(survivors(folder.path()), 3);
        killpg(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        // After Ctrl-C they are gone before `check` is.
        assert!(
            survivors(folder.path()) == 0
                || signal == Signal::SIGKILL && eventually(&|| survivors(folder.path()) == 0)
        );
    }
}
