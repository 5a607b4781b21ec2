//! What is judged: a command as it is, or a source file, built as a judge would build it.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use object::{Object, ObjectSection, SectionKind};
use tempfile::TempDir;

use super::run::Trouble;
use super::system::CAN_LIMIT_STACK;
use crate::bundle::{self, Language};
use crate::failure::{Failure, path_name, say, tame};
use crate::judges::{self, Judge};

const SHOWN_COMPILER_LINES: usize = 60;
const SHOWN_CHARACTERS: usize = 200;

pub struct Program {
    /// As the user gave it.
    pub name: String,
    pub command: Vec<OsString>,
    /// Where it was built, if it was.
    folder: Option<TempDir>,
}

impl Program {
    /// `command` is not empty.
    pub fn new(command: &[OsString], judge: Option<&Judge>) -> Result<Program, Failure> {
        let path = Path::new(&command[0]);
        let mut program = Program { name: path_name(path), command: command.to_vec(), folder: None };
        match Language::of(path) {
            _ if runs_by_itself(path) => {}
            Some(language) => {
                let folder = tempfile::tempdir().map_err(Trouble::NoScratch)?;
                program.command[0] = build(path, language, judge, folder.path())?.into();
                program.folder = Some(folder);
            }
            None => refuse_script(path)?,
        }
        // As in a Windows shell, a bare name is looked for here first.
        let here = Path::new(".").join(path).with_extension(EXE_EXTENSION);
        if cfg!(windows) && path.extension().is_none_or(|own| own == EXE_EXTENSION) && here.is_file() {
            program.command[0] = here.into();
        }
        Ok(program)
    }

    /// Whether a limit on the stack holds for it.
    pub fn has_limited_stack(&self) -> bool {
        CAN_LIMIT_STACK || self.folder.is_some()
    }

    /// The size of its static variables, touched or not, if it is an executable file.
    pub fn static_bytes(&self) -> Option<u64> {
        let path = Some(Path::new(&self.command[0])).filter(|path| path.is_file())?;
        let contents = object::ReadCache::new(std::fs::File::open(path).ok()?);
        let executable = object::File::parse(&contents).ok()?;
        let is_static = |kind| matches!(kind, SectionKind::Data | SectionKind::UninitializedData);
        let sections = executable.sections().filter(|section| is_static(section.kind()));
        Some(sections.fold(0, |total, section| section.size().saturating_add(total)))
    }
}

/// Whether it is a script that names its interpreter, and may be run.
fn runs_by_itself(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = nix::unistd::access(path, nix::unistd::AccessFlags::X_OK).is_ok();
    #[cfg(windows)]
    let may_run = false;
    let mut start = [0; 3];
    let read = || std::fs::File::open(path)?.read_exact(&mut start);
    may_run && path.is_file() && { read }().is_ok() && start.starts_with(b"#!") && start != *b"#!["
}

fn refuse_script(path: &Path) -> Result<(), Failure> {
    let name = path_name(path);
    let command = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "py" => {
            format!("{} {name}", if cfg!(windows) { "py" } else { "python3" })
        }
        Some(extension) if extension == "java" => format!("java {name}"),
        _ => return Ok(()),
    };
    if !path.is_file() {
        return Ok(());
    }
    Err(Failure::usage(format_args!(
        "cannot start {name}, which is no program by itself: try `-- {command}`"
    )))
}

/// Builds `source` in `folder`, and gives the executable.
fn build(
    source: &Path,
    language: Language,
    judge: Option<&Judge>,
    folder: &Path,
) -> Result<PathBuf, Failure> {
    if let Err(error) = std::fs::metadata(source) {
        return Err(crate::streams::unreadable(&path_name(source), &error).into_usage());
    }
    // A program that cannot be bundled for its syntax is left to the compiler, which says more.
    let bundled = match bundle::program(source, language, bundle::Target { judge, folders: &[] }) {
        Err(failure) if failure.is_usage() => return Err(failure),
        other => other.ok(),
    };
    for doubt in judge
        .zip(bundled.as_ref())
        .into_iter()
        .flat_map(|(judge, bundled)| judge.doubts(language, &bundled.text))
    {
        say(format_args!("gridhop: warning: {doubt}"));
    }
    let executable = folder.join("main").with_extension(EXE_EXTENSION);
    let mut compiler = Command::new(language.compiler());
    // macOS links nothing statically.
    compiler.args(
        judges::flags(judge, language)
            .split(' ')
            .filter(|&flag| flag != "-static" || !cfg!(target_vendor = "apple")),
    );
    if let Some(bytes) = judge.and_then(|judge| judge.stack_bytes.value()).filter(|_| !CAN_LIMIT_STACK) {
        compiler.arg(match language {
            Language::Rust if cfg!(target_env = "msvc") => format!("-Clink-arg=/STACK:{bytes}"),
            Language::Rust => format!("-Clink-arg=-Wl,--stack,{bytes}"),
            _ => format!("-Wl,--stack,{bytes}"),
        });
    }
    if language == Language::Rust {
        compiler.arg("--crate-name=main");
    }
    match bundled.filter(|bundled| bundled.uses_gridhop) {
        Some(bundled) => {
            let copy = folder.join("main").with_extension(language.extension());
            std::fs::write(&copy, bundled.text).map_err(Trouble::NoScratch)?;
            compiler.arg(copy)
        }
        None if source.to_string_lossy().starts_with('-') => compiler.arg(Path::new(".").join(source)),
        None => compiler.arg(source),
    };
    compile(compiler.arg("-o").arg(&executable), &path_name(source))?;
    Ok(executable)
}

/// Shows the command, and if it fails its errors.
fn compile(compiler: &mut Command, name: &str) -> Result<(), Failure> {
    let program = compiler.get_program().to_string_lossy().into_owned();
    let arguments = Vec::from_iter(compiler.get_args().map(|argument| path_name(argument.as_ref())));
    say(format_args!("Building {name}: {program} {}", arguments.join(" ")));
    let outcome = compiler.stdin(Stdio::null()).output().map_err(|error| {
        Failure::usage(format_args!(
            "cannot start {program}, which builds {name}: {error}; install it, and put it on the PATH"
        ))
    })?;
    if outcome.status.success() {
        return Ok(());
    }
    let errors = String::from_utf8_lossy(&outcome.stderr);
    errors
        .lines()
        .take(SHOWN_COMPILER_LINES)
        .for_each(|line| say(tame(&line.replace('\t', "    "), SHOWN_CHARACTERS)));
    Err(Failure::usage(format_args!("{name} does not compile")))
}
