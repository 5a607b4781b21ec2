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
    or_skip(present, &format!("{program} {version}"), needed_for)
}

/// As `have`, for a flag of g++.
pub fn can_compile(flag: &str, needed_for: &str) -> bool {
    let probe = format!(r#"d=$(mktemp -d); trap 'rm -r "$d"' EXIT; g++ {flag} -x c++ - -o "$d/a" && "$d/a""#);
    let outcome = crate::run(crate::shell(&probe), "#include <algorithm>\nint main() {}");
    or_skip(outcome.status == Some(0), &format!("g++ {flag}"), needed_for)
}

fn or_skip(present: bool, tool: &str, needed_for: &str) -> bool {
    if !present {
        assert!(env::var_os("GRIDHOP_NO_SKIPS").is_none(), "{needed_for} needs {tool}");
        // Not `eprintln!`, which the harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped: {needed_for}, which needs {tool}");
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
