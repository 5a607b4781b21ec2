//! The compiler. It runs as a judged program does, so nothing of it outlives an interrupt.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::flags::Flags;
use super::words::words;
use crate::bundle::Origins;
use crate::failure::{Failure, path_name, say, tame};
use crate::language::Language;
use crate::process::{Ending, Limits, Program, Run, Runner, Trouble};

const SHOWN_LINES: usize = 60;
const SHOWN_CHARACTERS: usize = 200;
/// What compilers read from their surroundings.
const VARIABLES: &str = "CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH GCC_EXEC_PREFIX COMPILER_PATH SDKROOT \
                         MACOSX_DEPLOYMENT_TARGET CCC_OVERRIDE_OPTIONS RUSTC_BOOTSTRAP";

pub struct Compiler<'a> {
    pub language: Language,
    pub identity: Identity,
    runner: &'a Runner,
    program: Program,
    /// Of the source.
    name: &'a str,
}

/// What tells one compiler from another.
#[derive(Default, Hash)]
pub struct Identity {
    command: Vec<OsString>,
    /// A wrapper's file may stay as it is while the compiler behind it changes, and the reverse.
    pub version: String,
    files: Vec<(PathBuf, u64, Option<SystemTime>)>,
    variables: Vec<Option<OsString>>,
}

impl<'a> Compiler<'a> {
    pub fn find(runner: &'a Runner, language: Language, name: &'a str) -> Result<Compiler<'a>, Failure> {
        let chosen = std::env::var(variable(language)).ok().and_then(|typed| words(&typed).ok());
        let command = chosen.map_or(vec![language.compiler().into()], |words| words.split);
        let program = Program::of(command.clone());
        let mut compiler = Compiler { language, identity: Identity::default(), runner, program, name };
        let question = if language == Language::Rust { "-vV" } else { "--version" };
        let version =
            String::from_utf8_lossy(&compiler.run(&compiler.program.with([question]), b"")?.output).into();
        let file = |word: &OsString| {
            let path = which::which(word).unwrap_or(word.into()).canonicalize().ok()?;
            let about = path.metadata().ok()?;
            Some((path, about.len(), about.modified().ok()))
        };
        let files = command.iter().filter_map(file).collect();
        let variables = VARIABLES.split(' ').map(std::env::var_os).collect();
        compiler.identity = Identity { command, version, files, variables };
        Ok(compiler)
    }

    /// MinGW lacks their libraries, and so does GCC on a Mac.
    pub fn has_sanitizers(&self) -> bool {
        !cfg!(windows) && (!cfg!(target_vendor = "apple") || self.identity.version.contains("clang"))
    }

    /// The value of `__cplusplus` under `flag`, if the compiler takes that.
    pub fn standard(&self, flag: Option<&str>) -> Result<Option<u32>, Failure> {
        let question = self.program.with(flag.into_iter().chain(["-E", "-P", "-x", "c++", "-"]));
        let run = self.run(&question, b"__cplusplus\n")?;
        let value = String::from_utf8_lossy(&run.output).trim().trim_end_matches('L').parse().ok();
        Ok(value.filter(|_| run.ending == Ending::Exited(0)))
    }

    pub fn shown(&self, arguments: &[OsString]) -> String {
        Vec::from_iter(self.program.command.iter().chain(arguments).map(|word| path_name(word.as_ref())))
            .join(" ")
    }

    /// Builds `source`, or its bundled `copy`, in `folder`. Gives the executable, and the file that lists
    /// what was read.
    pub fn compile(
        &self,
        flags: &Flags,
        source: &Path,
        copy: Option<(&Path, &Origins)>,
        folder: &Path,
    ) -> Result<(PathBuf, PathBuf), Failure> {
        let [executable, list] =
            [EXE_EXTENSION, "d"].map(|extension| folder.join("main").with_extension(extension));
        let mut arguments = flags.arguments(copy.map_or(source, |(copy, _)| copy));
        if self.language == Language::Rust {
            arguments.extend(["--crate-name=main", "--emit=link,dep-info", "--out-dir"].map(OsString::from));
            arguments.push(folder.into());
            // A panic and a profile name the user's file.
            arguments.extend(copy.map(|(copy, _)| {
                format!("--remap-path-prefix={}={}", copy.display(), source.display()).into()
            }));
        } else {
            arguments
                .extend(["-iquote".into(), Path::new(".").join(source).parent().unwrap_or(source).into()]);
            arguments.extend([
                "-MD".into(),
                "-MF".into(),
                list.clone().into(),
                "-o".into(),
                executable.clone().into(),
            ]);
        }
        let mut program = self.program.with(arguments);
        // A compiler that is killed leaves its temporary files.
        program.variables.extend(["TMPDIR", "TMP"].map(|name| (name, folder.into())));
        let run = self.run(&program, b"")?;
        if run.ending == Ending::Exited(0) {
            return Ok((executable, list));
        }
        let errors = String::from_utf8_lossy(&run.errors);
        for line in errors.lines().take(SHOWN_LINES) {
            let line =
                copy.and_then(|(_, origins)| origins.translated(line, self.name)).unwrap_or(line.into());
            say(tame(&line.replace('\t', "    "), SHOWN_CHARACTERS));
        }
        Err(Failure::usage(format_args!("{} does not compile", self.name)))
    }

    fn run(&self, program: &Program, input: &[u8]) -> Result<Run, Failure> {
        let limits = Limits { output: Some(1 << 20), ..Limits::of(Duration::MAX) };
        self.runner.run_on(program, input, limits).map_err(|trouble| match trouble {
            Trouble::NotStarted { program, reason } => Failure::usage(format_args!(
                "cannot start {program}, which builds {}: {reason}; install it, and put it on the PATH or in {}",
                self.name,
                variable(self.language)
            )),
            other => other.into(),
        })
    }
}

fn variable(language: Language) -> &'static str {
    if language == Language::Rust { "RUSTC" } else { "CXX" }
}
