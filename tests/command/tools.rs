//! Compilers and emulators that a machine may lack.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Whether `program` runs and its version holds `version`. If not, the test says what it skips, or
/// fails if `GRIDHOP_NO_SKIPS` is set.
pub fn have(program: &str, version: &str, needed_for: &str) -> bool {
    let output = Command::new(program).arg("--version").output();
    let present = output.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains(version));
    if !present {
        assert!(env::var_os("GRIDHOP_NO_SKIPS").is_none(), "{needed_for} needs {program} {version}");
        // Not `eprintln!`, which the harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped: {needed_for}, which needs {program} {version}");
    }
    present
}

/// Where Debian 12 puts Rust 1.63, unless `GRIDHOP_OLD_RUSTC` says otherwise.
pub fn old_rustc() -> Option<String> {
    let path = env::var("GRIDHOP_OLD_RUSTC").unwrap_or("/usr/bin/rustc".into());
    have(&path, "1.63", "the oldest compiler").then_some(path)
}

/// Compiles `source` into `folder`, with no warning.
pub fn compile(compiler: &str, flags: &str, source: &Path, folder: &Path) -> PathBuf {
    let program = folder.join("program");
    let mut command = Command::new(compiler);
    command.args(flags.split(' ')).arg(source).arg("-o").arg(&program);
    crate::run(command, "").quiet();
    program
}
