//! `gridhop run`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::subject::Subject;
use crate::build::{Builder, symbols_folder};
use crate::bundle::{self, Target};
use crate::failure::{Failure, path_name, say};
use crate::language::Language;
use crate::process::{Ending, Program, crash_name};
use crate::streams;

pub const HELP: &str = "\
It builds the program as `check` does, and runs it with this terminal's input and output.

Examples:
  gridhop run -- main.cpp
  gridhop run --debug -- main.rs < tests/1.in
  gridhop run --keep main -- main.cpp < big.in       keep ./main, for a profiler or a debugger

Exit status: the program's own, or 128 plus the signal that ended it; 2 if it cannot be built or started.";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// Also save the program as FILE, with symbols
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
}

pub fn run(Arguments { subject, keep }: &Arguments) -> Result<(), Failure> {
    let runner = subject.runner()?;
    keep.iter().try_for_each(|keep| spare_sources(subject, keep))?;
    let program =
        Builder { has_symbols: keep.is_some(), ..subject.builder(&runner) }.program(&subject.command)?;
    keep.iter().try_for_each(|keep| save(&program, keep))?;
    subject.warn_of_stack(&program);
    let status = match runner.run_attached(&program, subject.stack_bytes())? {
        Ending::Exited(status) => status,
        Ending::Crashed(code) => {
            say(format_args!("gridhop: {} crashed ({})", program.name, crash_name(code)));
            if cfg!(unix) { 128 + code } else { code }
        }
        Ending::Stopped | Ending::Flooded => 2,
    };
    // A status on Windows has more bits than an `ExitCode`.
    drop(program);
    std::process::exit(status)
}

fn spare_sources(subject: &Subject, keep: &Path) -> Result<(), Failure> {
    let source = Path::new(&subject.command[0]);
    let language = Language::of_source(source).ok_or_else(|| {
        Failure::usage(format_args!("--keep needs a .cpp, .c or .rs file, and {} is none", path_name(source)))
    })?;
    if Language::of_source(keep).is_some() {
        return Err(Failure::usage(format_args!(
            "{} is the name of a source file: choose another",
            path_name(keep)
        )));
    }
    let bundled =
        bundle::program(source, language, Target { folders: &subject.folders, ..Target::default() });
    let sources = bundled.map_or(vec![source.into()], |bundled| bundled.sources);
    let files = sources.iter().filter_map(|source| File::open(source).ok());
    files
        .chain(streams::input("-".as_ref()).map(|(file, _)| file))
        .try_for_each(|file| streams::spare(&file, keep))
}

fn save(program: &Program, keep: &Path) -> Result<(), Failure> {
    let refusal = |error| Failure::usage(format_args!("cannot write {}: {error}", path_name(keep)));
    let built = Path::new(&program.command[0]);
    fs::copy(built, keep).map_err(refusal)?;
    let symbols = symbols_folder(built);
    // The walk of a folder that is not there is one error, and nothing else.
    for entry in WalkDir::new(&symbols).into_iter().flatten() {
        let copy = symbols_folder(keep).join(entry.path().strip_prefix(&symbols).unwrap_or(entry.path()));
        let copied = if entry.file_type().is_dir() {
            fs::create_dir_all(copy)
        } else {
            fs::copy(entry.path(), copy).map(drop)
        };
        copied.map_err(refusal)?;
    }
    Ok(())
}
