//! A folder of tests, at any depth, in any of these layouts:
//!
//! | input | answers | used by |
//! | --- | --- | --- |
//! | `NAME.in` | `NAME.ans` | Kattis |
//! | `NAME.in` | `NAME.out` | online-judge-tools, CSES, USACO |
//! | `in/NAME.in` | `out/NAME.out` | Library Checker |
//! | `NAME` | `NAME.a` | Polygon |

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::failure::{Failure, path_name, warn};
use crate::streams;

pub struct TestFiles {
    pub name: String,
    pub input: PathBuf,
    pub answers: Option<PathBuf>,
}

#[derive(Default)]
pub struct Tests {
    /// In natural order, where 2 comes before 10.
    pub found: Vec<TestFiles>,
    /// Each has had a warning.
    pub skipped: usize,
}

impl Tests {
    /// With `has_oracle`, an input needs no file of answers.
    pub fn of(folders: &[PathBuf], has_oracle: bool) -> Result<Tests, Failure> {
        let mut tests = Tests::default();
        for folder in folders {
            folder
                .read_dir()
                .map_err(|error| streams::unreadable(&path_name(folder), &error).into_usage())?;
            let names_from = if folders.len() == 1 { folder } else { Path::new("") };
            let walk = WalkDir::new(folder).follow_links(true).sort_by(|a, b| {
                natord::compare(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy())
            });
            for entry in walk {
                match entry {
                    Ok(entry) if entry.file_type().is_dir() => {}
                    Ok(entry) => tests.consider(entry.into_path(), names_from, has_oracle),
                    Err(error) => {
                        let cause =
                            error.io_error().map_or("it leads in a circle".into(), ToString::to_string);
                        tests.skip(error.path().unwrap_or(folder), &format!("cannot be read: {cause}"));
                    }
                }
            }
        }
        if tests.found.is_empty() {
            return Err(Failure::usage(format_args!(
                "{} holds no NAME.in with a NAME.out or NAME.ans, no in/ and out/, and no 01 with a 01.a",
                path_name(&folders[0])
            )));
        }
        Ok(tests)
    }

    fn consider(&mut self, input: PathBuf, names_from: &Path, has_oracle: bool) {
        let file_name = input.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // macOS puts a `._NAME` beside each file of an archive.
        if file_name.starts_with("._") {
            return;
        }
        let is_marked = file_name.ends_with(".in");
        let answers = candidates(&input, is_marked).into_iter().find(|file| file.is_file());
        let is_input = is_marked || answers.is_some() || file_name.bytes().all(|byte| byte.is_ascii_digit());
        let name = input.strip_prefix(names_from).unwrap_or(&input);
        if !is_input {
            let says_input = |word: &str| ["in", "inp", "input", "inputs"].contains(&word);
            if name.to_string_lossy().to_lowercase().split(|one: char| !one.is_alphabetic()).any(says_input)
                && !is_answers(&input)
            {
                self.skip(&input, "is in no known layout: call an input NAME.in");
            }
        } else if !input.is_file() {
            self.skip(&input, "is no regular file");
        } else if answers.is_none() && !has_oracle {
            self.skip(&input, if is_marked { "has no .out or .ans" } else { "has no .a" });
        } else {
            let name = path_name(&if is_marked { name.with_extension("") } else { name.into() });
            self.found.push(TestFiles { name, input, answers });
        }
    }

    fn skip(&mut self, path: &Path, cause: &str) {
        warn(format_args!("skipped {}, which {cause}", path_name(path)));
        self.skipped += 1;
    }
}

fn is_answers(file: &Path) -> bool {
    file.extension().is_some_and(|own| ["ans", "out", "a"].iter().any(|one| own.eq_ignore_ascii_case(one)))
}

/// Where the answers may be, best first. Some editors put the program's own output in `NAME.out`,
/// beside the input, so that comes last.
fn candidates(input: &Path, is_marked: bool) -> Vec<PathBuf> {
    if !is_marked {
        let mut name = input.as_os_str().to_owned();
        name.push(".a");
        return vec![name.into()];
    }
    let named_in = input.ancestors().skip(1).find(|folder| folder.file_name() == Some(OsStr::new("in")));
    let apart =
        named_in.and_then(|folder| Some(folder.with_file_name("out").join(input.strip_prefix(folder).ok()?)));
    let places =
        [(Some(input), "ans"), (apart.as_deref(), "ans"), (apart.as_deref(), "out"), (Some(input), "out")];
    let spellings = |(place, extension): (Option<&Path>, &str)| {
        Some([place?.with_extension(extension), place?.with_extension(extension.to_uppercase())])
    };
    places.into_iter().filter_map(spellings).flatten().collect()
}
