//! A folder of tests: each `NAME.in` beside its `NAME.out` or `NAME.ans`.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, path_name, say};
use crate::streams;

pub struct Test {
    pub name: String,
    pub input: PathBuf,
    pub answers: PathBuf,
}

/// In natural order, where 2 comes before 10.
pub fn tests(folder: &Path) -> Result<Vec<Test>, Failure> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|error| streams::unreadable(&path_name(folder), &error).into_usage())?;
    files.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()));
    let mut tests = Vec::new();
    for input in files.into_iter().filter(|file| file.is_file()) {
        let name = path_name(input.file_stem().unwrap_or_default().as_ref());
        // macOS puts a `._NAME` beside each file of an archive.
        if !input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
            || name.starts_with("._")
        {
            continue;
        }
        match ["out", "ans", "OUT", "ANS"]
            .map(|extension| input.with_extension(extension))
            .into_iter()
            .find(|file| file.is_file())
        {
            Some(answers) => tests.push(Test { name, input, answers }),
            None => say(format_args!(
                "gridhop: warning: skipped {}, which has no .out or .ans",
                path_name(&input)
            )),
        }
    }
    if tests.is_empty() {
        return Err(Failure::usage(format_args!(
            "{} holds no NAME.in with a NAME.out or NAME.ans",
            path_name(folder)
        )));
    }
    Ok(tests)
}
