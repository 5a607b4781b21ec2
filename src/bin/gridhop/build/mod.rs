//! From what the user names to a program that can be run: a command as it is, or a source file,
//! built as a judge would build it.
//!
//! `flags` makes the compiler's arguments, `compiler` runs it, and `cache` spares that where nothing
//! has changed. `dependencies` says what rustc has read. `java` builds Java.

mod cache;
mod compiler;
mod dependencies;
mod flags;
mod java;
mod words;

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cache::Entry;
use compiler::{Compiler, Job, may_embed_a_file};
use flags::Flags;
pub use words::{Words, command, words};

use crate::bundle::{self, Bundled, Target};
use crate::failure::{Failure, path_name, say, warn};
use crate::language::Language;
use crate::process::{Program, Runner, Scratch, Trouble};
use crate::runtime::Runtime;
use crate::sites::Judge;
use crate::streams;

/// A contest program frees nothing, and that is no fault. A checked container aborts, and only with
/// `handle_abort` does a stack trace then show the program's own line.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub runner: &'a Runner,
    pub judge: Option<&'static Judge>,
    /// The user's own flags, and the one language that they are for, if that is known.
    pub flags: &'a [Words],
    pub flags_language: Option<Language>,
    pub folders: &'a [PathBuf],
    /// For a JVM, and for the linker where a run cannot set it.
    pub stack_bytes: Option<u64>,
    pub has_checks: bool,
    pub has_symbols: bool,
    /// The option that has named a helper, or `--` for a program that a judge may get.
    pub option: &'static str,
}

struct Built {
    executable: PathBuf,
    /// The user's files that went into it.
    sources: Vec<PathBuf>,
    /// Its folder, if the cache has not taken it.
    scratch: Option<Scratch>,
}

impl Builder<'_> {
    /// `command` is not empty.
    pub fn program(&self, command: &[OsString]) -> Result<Program, Failure> {
        let path = Path::new(&command[0]);
        let mut program = Program::of(command.to_vec());
        let is_script = runs_by_itself(path);
        if let Some(language) = Language::of_source(path).filter(|_| !is_script) {
            flags::warn_of_misplaced(&program.name, &command[1..]);
            let Built { executable, sources, scratch: _scratch } = self.build(path, language)?;
            program.command[0] = executable.into();
            let options = SANITIZER_OPTIONS.map(|(name, value)| {
                // The user's own come last, and so win.
                let users = std::env::var(name).unwrap_or_default();
                (name, format!("{value}:{users}").into())
            });
            program.variables.extend(options.into_iter().filter(|_| self.has_checks));
            return Ok(Program {
                is_built_here: true,
                has_checks: self.has_checks,
                sources,
                _scratch,
                ..program
            });
        }
        if self.has_checks {
            warn(format_args!("{} is no C++, C or Rust file, so --debug adds no checks to it", program.name));
        }
        match program.runtime {
            _ if is_script => {}
            Runtime::Java => {
                // `java Main.java` would compile it in each run.
                let words = command.strip_prefix(&["java".into()]).unwrap_or(command);
                match words.split_first().filter(|(first, _)| has_extension(first.as_ref(), "java")) {
                    Some((source, arguments)) => return java::program(self, source.as_ref(), arguments),
                    // The user's own options follow, and so win.
                    None => drop(program.command.splice(1..1, java::stack_option(self))),
                }
            }
            Runtime::Python if has_extension(path, "py") && path.is_file() => {
                program.command.insert(0, if cfg!(windows) { "py" } else { "python3" }.into());
            }
            _ => {}
        }
        // As in a Windows shell, a bare name is looked for here first.
        let here = Path::new(".").join(path).with_extension(EXE_EXTENSION);
        if cfg!(windows) && path.extension().is_none_or(|own| own == EXE_EXTENSION) && here.is_file() {
            program.command[0] = here.into();
        }
        Ok(program)
    }

    fn build(&self, source: &Path, language: Language) -> Result<Built, Failure> {
        let name = path_name(source);
        let text = std::fs::read(source).map_err(|error| streams::unreadable(&name, &error).into_usage())?;
        let compiler = Compiler::find(self.runner, language, &name)?;
        let mut flags = Flags::new(self, &compiler);
        let bundled = self.bundled(source, language, &flags)?;
        flags.settle_standard(&compiler)?;
        let sources = bundled.as_ref().map_or(vec![source.into()], |bundled| bundled.sources.clone());
        let bundled = bundled.filter(|bundled| bundled.uses_gridhop);

        let started = SystemTime::now();
        let scratch = Scratch::new()?;
        let copy = scratch.path().join("main").with_extension(language.extension());
        if let Some(bundled) = &bundled {
            std::fs::write(&copy, &bundled.text).map_err(Trouble::NoScratch)?;
        }
        let copy = bundled.as_ref().map(|bundled| (&*copy, &bundled.origins));
        let job = Job { flags: &flags, source, copy, folder: scratch.path() };
        let shown = compiler.shown(&flags.arguments(source));

        let fingerprint = if flags.named_file().is_some() { None } else { compiler.fingerprint(&job)? };
        let texts = (&text, bundled.as_ref().map(|bundled| &bundled.text));
        let entry =
            fingerprint.and_then(|seen| Entry::new((&compiler.identity, &flags, source, texts, seen)));
        if let Some(executable) = entry.as_ref().and_then(Entry::find) {
            say(format_args!("Building {name}: {shown} (unchanged, so it comes from the cache)"));
            return Ok(Built { executable, sources, scratch: None });
        }

        say(format_args!("Building {name}: {shown}"));
        let executable = compiler.compile(&job)?;
        let read = if language == Language::Rust {
            let is_plain = |file: &PathBuf| std::fs::read(file).is_ok_and(|text| !may_embed_a_file(&text));
            dependencies::listed(scratch.path())
                .filter(|read| sources.iter().chain(&read.files).all(is_plain))
        } else {
            Some(Default::default())
        };
        // A header that was saved during the build changes the fingerprint. The cache holds no symbols.
        let may_store = entry.is_some()
            && compiler.fingerprint(&job)? == fingerprint
            && !symbols_folder(&executable).exists();
        let storable = entry.zip(read).filter(|_| may_store);
        Ok(match storable.and_then(|(entry, read)| entry.store(&executable, read, started)) {
            Some(executable) => Built { executable, sources, scratch: None },
            None => Built { executable, sources, scratch: Some(scratch) },
        })
    }

    /// `None` if its syntax is wrong: the compiler says more about that.
    fn bundled(&self, source: &Path, language: Language, flags: &Flags) -> Result<Option<Bundled>, Failure> {
        let target = Target {
            judge: self.judge,
            folders: &flags.folders,
            flags: &flags.users.join("\n"),
            unseen: flags.named_file(),
        };
        let bundled = match bundle::program(source, language, target) {
            Ok(bundled) => bundled,
            Err(failure) if failure.is_usage() => return Err(failure),
            Err(_) => return Ok(None),
        };
        if let Some(cause) = bundled.refusal.as_ref().filter(|_| bundled.uses_gridhop) {
            return Err(Failure::usage(cause));
        }
        if self.option == "--" {
            bundled.warnings.iter().for_each(warn);
            self.judge.iter().flat_map(|judge| judge.doubts(language, &bundled.text)).for_each(warn);
            if bundled.tests_for_a_judge && !flags.defines_online_judge() {
                warn(
                    "the program calls freopen and tests ONLINE_JUDGE, which is not defined here: --flags -DONLINE_JUDGE defines it",
                );
            }
        }
        Ok(Some(bundled))
    }
}

/// Where a Mac keeps the symbols of `executable`.
pub fn symbols_folder(executable: &Path) -> PathBuf {
    let mut name = executable.as_os_str().to_owned();
    name.push(".dSYM");
    name.into()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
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
