//! The compiler. It runs as a judged program does, so nothing of it outlives an interrupt.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use memchr::memmem;

use super::cache::digest;
use super::flags::Flags;
use super::words::words;
use crate::bundle::Origins;
use crate::failure::{Failure, path_name, say, tame};
use crate::language::Language;
use crate::process::{Ending, Limits, Program, Run, Runner, Trouble};

const SHOWN_LINES: usize = 60;
const SHOWN_CHARACTERS: usize = 200;
/// What compilers read from their surroundings, after the preprocessor.
const VARIABLES: &str = "LIBRARY_PATH GCC_EXEC_PREFIX COMPILER_PATH SDKROOT \
                         MACOSX_DEPLOYMENT_TARGET CCC_OVERRIDE_OPTIONS RUSTC_BOOTSTRAP";

pub struct Compiler<'a> {
    pub language: Language,
    pub identity: Identity,
    runner: &'a Runner,
    program: Program,
    /// Of the source.
    name: &'a str,
}

/// One build.
pub struct Job<'a> {
    pub flags: &'a Flags,
    pub source: &'a Path,
    /// The bundle that is built in place of the source, if that uses gridhop.
    pub copy: Option<(&'a Path, &'a Origins)>,
    /// A temporary one, for the outputs.
    pub folder: &'a Path,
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
        let chosen = std::env::var(language.compiler_variable()).ok().and_then(|typed| words(&typed).ok());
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

    /// A digest of all that the compiler will see besides the flags: for C++ the preprocessor's output,
    /// with its macros, which tell the CPU behind `-march=native`; for Rust, its `cfg`. It is `None` if
    /// that fails, or if a precompiled header or the assembler hides a part.
    pub fn fingerprint(&self, job: &Job) -> Result<Option<u64>, Failure> {
        let output = job.folder.join("seen");
        let question = match self.language {
            Language::Rust => vec![format!("--print=cfg={}", output.display()).into()],
            _ => ["-E", "-dD", "-fpch-preprocess", "-o"]
                .map(OsString::from)
                .into_iter()
                .chain([output.clone().into()])
                .collect(),
        };
        let has_run = self.run(&self.command(job, question), b"")?.ending == Ending::Exited(0);
        let seen = std::fs::read(output).ok().filter(|seen| {
            has_run && memmem::find(seen, b"GCC pch_preprocess").is_none() && !may_embed_a_file(seen)
        });
        // The temporary folder has another name each time.
        let folder = job.folder.file_name().unwrap_or_default().as_encoded_bytes();
        let is_stable = |line: &&[u8]| !line.starts_with(b"#") || memmem::find(line, folder).is_none();
        Ok(seen.map(|seen| digest(seen.split(|&byte| byte == b'\n').filter(is_stable))))
    }

    fn command(&self, Job { flags, source, copy, folder }: &Job, last: Vec<OsString>) -> Program {
        let mut arguments = flags.arguments(copy.map_or(source, |(copy, _)| copy));
        match (self.language, copy) {
            // A panic and a profile name the user's file.
            (Language::Rust, Some((copy, _))) => {
                arguments.push(format!("--remap-path-prefix={}={}", copy.display(), source.display()).into())
            }
            (_, Some(_)) => {
                arguments.extend(["-iquote".into(), Path::new(".").join(source).with_file_name("").into()])
            }
            (_, None) => {}
        }
        let mut program = self.program.with(arguments.into_iter().chain(last));
        // A compiler that is killed leaves its temporary files.
        program.variables.extend(["TMPDIR", "TMP"].map(|name| (name, folder.into())));
        program
    }

    /// Gives the executable.
    pub fn compile(&self, job: &Job) -> Result<PathBuf, Failure> {
        let executable = job.folder.join("main").with_extension(EXE_EXTENSION);
        let outputs = match self.language {
            Language::Rust => vec![
                "--crate-name=main".into(),
                "--emit=link,dep-info".into(),
                "--out-dir".into(),
                job.folder.into(),
            ],
            _ => vec!["-o".into(), executable.clone().into()],
        };
        let run = self.run(&self.command(job, outputs), b"")?;
        if run.ending == Ending::Exited(0) {
            return Ok(executable);
        }
        let errors = String::from_utf8_lossy(&run.errors);
        show_errors(errors.lines().map(|line| {
            job.copy.and_then(|(_, origins)| origins.translated(line, self.name)).unwrap_or(line.into())
        }));
        Err(Failure::usage(format_args!("{} does not compile", self.name)))
    }

    fn run(&self, program: &Program, input: &[u8]) -> Result<Run, Failure> {
        let limits = Limits { output: Some(1 << 20), ..Limits::of(Duration::MAX) };
        self.runner.run_on(program, input, limits).map_err(|trouble| match trouble {
            Trouble::NotStarted { program, reason } => Failure::usage(format_args!(
                "cannot start {program}, which builds {}: {reason}; install it, and put it on the PATH or in {}",
                self.name,
                self.language.compiler_variable()
            )),
            other => other.into(),
        })
    }
}

pub fn show_errors(lines: impl Iterator<Item: AsRef<str>>) {
    for line in lines.take(SHOWN_LINES) {
        say(tame(&line.as_ref().replace('\t', "    "), SHOWN_CHARACTERS));
    }
}

/// Whether assembly in `source` may read a file, which no compiler reports. A string may come in pieces.
pub fn may_embed_a_file(source: &[u8]) -> bool {
    let is_kept = |byte: &&u8| !byte.is_ascii_whitespace() && !b"\",".contains(byte);
    let joined = Vec::from_iter(source.iter().filter(is_kept).map(u8::to_ascii_lowercase));
    [".incbin", ".include"].iter().any(|directive| memmem::find(&joined, directive.as_bytes()).is_some())
}
