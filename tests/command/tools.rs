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

/// One way to build C++.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    compiler: &'static str,
    flags: &'static str,
}

impl Build {
    pub const STRICT: Build =
        Build { compiler: "g++", flags: "-O2 -std=c++98 -pedantic-errors -Wall -Wextra" };
    pub const PLAIN: Build = Build { compiler: "g++", flags: "-O2" };
    pub const SANITIZED: Build =
        Build { compiler: "g++", flags: "-O1 -std=c++17 -fsanitize=address,undefined" };

    pub fn is_windows(self) -> bool {
        self.compiler.contains("mingw")
    }

    /// Compiles `source` with no warning. Gives a way to start the program, if it can run here.
    pub fn compile(self, source: &Path, folder: &Path) -> Option<impl Fn() -> Command + use<>> {
        let program = compile(self.compiler, self.flags, source, folder);
        let start = move || {
            let mut command = if self.is_windows() { Command::new("wine") } else { Command::new(&program) };
            command
                .args(self.is_windows().then_some(&program))
                .env("ASAN_OPTIONS", "detect_leaks=0")
                .env("WINEDEBUG", "-all");
            command
        };
        (!self.compiler.starts_with("i686")).then_some(start)
    }
}

/// The builds that this machine has the tools for.
pub fn cpp_builds() -> Vec<Build> {
    let mut builds = vec![Build::STRICT];
    builds.extend(cfg!(unix).then_some(Build::SANITIZED));
    builds.extend(
        can_compile("-m32", "a long of 32 bits")
            .then_some(Build { compiler: "g++", flags: "-O2 -std=c++98 -m32 -Wall -Wextra" }),
    );
    if cfg!(unix) && have("clang++", "", "the compiler that a Mac has") {
        builds.push(Build { compiler: "clang++", flags: "-O2 -Wall -Wextra" });
    }
    // Wine makes a prefix of its own if none is named, so it is used only where one is.
    let compiler = "x86_64-w64-mingw32-g++";
    if or_skip(env::var_os("WINEPREFIX").is_some(), "Wine, with WINEPREFIX set", "MinGW")
        && have(compiler, "", "MinGW")
    {
        builds.push(Build { compiler, flags: "-O2 -static -Wall -Wextra" });
        builds.push(Build { compiler, flags: "-static -Wall -Wextra" });
        builds.push(Build { compiler: "i686-w64-mingw32-g++", flags: "-O2 -c -Wall -Wextra" });
    }
    builds
}

/// As `have`, for a flag of g++.
fn can_compile(flag: &str, needed_for: &str) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program.exe");
    let mut command = Command::new("g++");
    command.args([flag, "-x", "c++", "-", "-o"]).arg(&program);
    let is_built = crate::run(command, "#include <cstdio>\nint main() {}").status == Some(0);
    or_skip(is_built && Command::new(program).status().is_ok(), &format!("g++ {flag}"), needed_for)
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
    let program =
        folder.join(if cfg!(windows) || compiler.contains("mingw") { "program.exe" } else { "program" });
    let mut command = Command::new(compiler);
    command.args(flags.split(' ')).arg(source).arg("-o").arg(&program);
    crate::run(command, "").quiet();
    program
}
