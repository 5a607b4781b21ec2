//! The `gridhop` command, as a user runs it.

mod build;
mod bundle;
mod bundle_options;
#[cfg(unix)]
mod check;
mod contest;
mod folders;
#[allow(dead_code)] // As `solution`.
mod forgetful;
mod generate;
mod header;
mod judge;
#[cfg(target_os = "linux")]
mod mapping;
#[cfg(target_os = "linux")]
mod orphans;
mod programs;
mod race;
mod route;
mod runtimes;
mod sharing;
mod small;
#[allow(dead_code)] // A program that `check` compiles. It is here to be formatted and linted.
mod solution;
mod solve;
mod sources;
mod streams;
mod stress;
mod tools;
#[cfg(unix)]
mod verdicts;

use std::process::{Command, Output};

const GRIDHOP: &str = env!("CARGO_BIN_EXE_gridhop");

/// The command with `arguments`, which are parted by spaces.
fn gridhop(arguments: &str) -> Command {
    let mut command = Command::new(GRIDHOP);
    command.args(arguments.split(' '));
    // Not the user's own cache, nor their choice of compilers.
    command.env("GRIDHOP_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache")).env_remove("CXX");
    command
}

fn gridhop_in(folder: &std::path::Path, arguments: &str) -> Outcome {
    let mut command = gridhop(arguments);
    command.current_dir(folder);
    run(command, "")
}

/// A temporary folder with these files, and the folders that they need.
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

#[test]
#[cfg(windows)]
#[ignore = "the tests in check.rs need a Unix shell and signals; judge.rs runs here"]
fn check_on_unix() {
    unreachable!("it stands for the tests that are not compiled here");
}

/// A shell script, in which `$0` is the command.
fn shell(script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, GRIDHOP]);
    command
}

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    output: String,
    errors: String,
}

/// Runs `command` with `input` on a pipe.
fn run(command: Command, input: impl Into<Vec<u8>>) -> Outcome {
    let mut command = assert_cmd::Command::from_std(command);
    let Output { status, stdout, stderr } =
        command.write_stdin(input).timeout(std::time::Duration::from_secs(120)).output().unwrap();
    Outcome {
        status: status.code(),
        output: String::from_utf8(stdout).unwrap(),
        errors: String::from_utf8(stderr).unwrap(),
    }
}

impl Outcome {
    /// The output of a run that succeeded in silence.
    #[track_caller]
    fn quiet(self) -> String {
        assert_eq!((self.status, &*self.errors), (Some(0), ""));
        self.output
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) -> String {
        assert!(self.status == Some(status) && self.errors.contains(message), "{self:?}");
        self.output
    }
}

#[test]
fn help_version_and_completions_name_every_command() {
    assert_eq!(run(gridhop("--version"), "").quiet(), format!("gridhop {}\n", env!("CARGO_PKG_VERSION")));
    let texts = ["--help", "completions bash", "completions zsh", "completions fish"]
        .map(|asked| run(gridhop(asked), "").quiet());
    for command in
        ["knight", "room", "torus", "route", "bundle", "check", "race", "run", "gen", "completions"]
    {
        assert!(texts.iter().all(|text| text.contains(command)), "{command}");
        assert!(run(gridhop(&format!("{command} --help")), "").quiet().contains("Example"), "{command}");
    }
}

#[test]
fn a_usage_error_exits_2_and_stays_text() {
    run(gridhop("room --threads 0"), "").fails(2, "--threads");
    run(gridhop("room --simd \x1b[2J"), "").fails(2, "\\u{1b}[2J");
    run(gridhop("room no\x1bfile"), "").fails(1, "cannot read no\\u{1b}file");
}

/// The groups of `mod` lines in the command's `main.rs` are its layers, from the top down.
#[test]
fn the_commands_modules_import_one_way() {
    let root = std::path::Path::new("src/bin/gridhop");
    let main = std::fs::read_to_string(root.join("main.rs")).unwrap();
    let layer_of = |name: &str| main.split("\n\n").position(|group| group.contains(&format!("mod {name};")));
    let mut imports = 0;
    for file in
        walkdir::WalkDir::new(root).into_iter().map(Result::unwrap).filter(|one| one.file_type().is_file())
    {
        let own = file
            .path()
            .strip_prefix(root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap()
            .trim_end_matches(".rs");
        let text = std::fs::read_to_string(file.path()).unwrap();
        for path in text.split("crate::").skip(1).filter(|_| own != "main") {
            let names = path
                .strip_prefix('{')
                .map_or(path.split([':', ';', ' ']).next(), |list| list.split('}').next());
            for name in names.unwrap().split(", ").filter(|&name| name != own && layer_of(name).is_some()) {
                assert!(layer_of(name) > layer_of(own), "{} imports {name}", file.path().display());
                imports += 1;
            }
        }
    }
    assert!(imports > 50);
}
