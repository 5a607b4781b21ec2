//! On Linux no process outlives its run, not even one that leaves its process group.

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use nix::sys::signal::{Signal, kill, killpg};
use nix::unistd::Pid;

use crate::check::{check, check_script};

/// Starts a child, and one that leaves the process group, and notes all three process ids.
const FAMILY: &str =
    "sleep 600 & first=$!; setsid sleep 600 & echo $$ $first $! >> draft; cp draft next; mv next family";

fn survivors(folder: &Path) -> usize {
    let family = fs::read_to_string(folder.join("family")).unwrap();
    family.split_whitespace().filter(|pid| kill(Pid::from_raw(pid.parse().unwrap()), None).is_ok()).count()
}

#[test]
fn nothing_outlives_a_run() {
    let folder = tempfile::tempdir().unwrap();
    check_script(folder.path(), "torus", &format!("{FAMILY}; exec \"$0\" torus")).quiet();
    let report =
        check_script(folder.path(), "torus --time-limit 1", &format!("{FAMILY}; sleep 600")).fails(1, "");
    assert!(report.contains("time limit"), "{report}");
    assert_eq!(survivors(folder.path()), 0);
}

#[test]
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

#[test]
fn an_interrupted_build_leaves_no_compiler_and_no_folder() {
    let compiler = format!(r#"case "$*" in *main.cpp*) touch "$TMPDIR/own"; {FAMILY}; wait;; esac"#);
    let folder = crate::folder_with(&[("main.cpp", ""), ("compiler", &compiler), ("temporary/old", "")]);
    for (subcommand, signal) in [("check torus", Signal::SIGINT), ("run", Signal::SIGTERM)] {
        let mut command = crate::gridhop(&format!("{subcommand} -- main.cpp"));
        command.current_dir(&folder).env("CXX", "sh compiler").env("TMPDIR", folder.path().join("temporary"));
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while !folder.path().join("family").exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(survivors(folder.path()), 0);
        assert_eq!(folder.path().join("temporary").read_dir().unwrap().count(), 1);
        fs::remove_file(folder.path().join("family")).unwrap();
    }
}
