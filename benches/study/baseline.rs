//! A saved baseline is a build of the study, and not its times: a time holds only for its own minute.

use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::arguments::refuse;

/// What criterion calls the times that it saves unasked.
pub const UNNAMED: &str = "base";

fn build(home: &Path, name: &str) -> PathBuf {
    if Path::new(name).file_name() != Some(name.as_ref()) {
        refuse(format_args!("{name:?} cannot be the name of a baseline, since it must suit a folder"));
    }
    home.join("builds").join(name).join("study").with_extension(EXE_EXTENSION)
}

/// Keeps this build.
pub fn save(home: &Path, name: &str) -> io::Result<()> {
    let build = build(home, name);
    fs::create_dir_all(build.with_file_name(""))?;
    fs::copy(env::current_exe()?, build).map(drop)
}

/// Returns the build that was saved under `name`.
pub fn find(home: &Path, name: &str) -> PathBuf {
    let build = build(home, name);
    match (build.is_file(), saved_times(home, name).next()) {
        (true, _) => build,
        (false, Some(_)) => refuse(format_args!(
            "the baseline {name} lacks its build: go back to that code, and save it again with --save-baseline {name}"
        )),
        (false, None) => {
            refuse(format_args!("there is no baseline {name}: save one with --save-baseline {name}"))
        }
    }
}

/// Criterion compares each rung with the times that it is about to replace, and would claim a change.
pub fn forget_times(home: &Path, name: &str) -> io::Result<()> {
    saved_times(home, name).try_for_each(fs::remove_dir_all)
}

/// Criterion keeps them in `LADDER/RUNG/NAME`.
fn saved_times(home: &Path, name: &str) -> impl Iterator<Item = PathBuf> {
    let within =
        |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let rungs = within(home.into()).flat_map(within);
    rungs.map(move |rung| rung.join(name)).filter(|times| times.join("estimates.json").is_file())
}
