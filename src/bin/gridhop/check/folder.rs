//! A folder of tests, at any depth, in any of these layouts:
//!
//! | input | answers | used by |
//! | --- | --- | --- |
//! | `NAME.in` | `NAME.ans` | Kattis |
//! | `NAME.in` | `NAME.out` | online-judge-tools, CSES, USACO |
//! | `in/NAME.in` | `out/NAME.out` | Library Checker |
//! | `in/NAME.txt` | `out/NAME.txt` | AtCoder |
//! | `input.txt` | `output.txt` | SWEA |
//! | `NAME` | `NAME.a` | Polygon |
//!
//! `NAME.txt`, `NAME.inp`, `NAME.dat` and a bare `NAME` are inputs too, if they have such answers. No test
//! is passed over in silence: a file that may be one, and cannot be run, is listed as a doubt, and
//! any other as unused.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::failure::{Failure, path_name};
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
    /// Why some files may be tests that are not among those.
    pub doubts: Vec<String>,
    /// The names of the files that are in no test, but for sources and programs.
    pub unused: Vec<String>,
}

/// An input with another extension is a source, or a note, or else a doubt.
const INPUT_EXTENSIONS: [&str; 5] = ["in", "txt", "inp", "dat", ""];
const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "out", "a"];
const SOURCE_EXTENSIONS: &str = "c cc cpp cxx c++ h hpp rs py java kt go js ts cs rb hs pas sh md";

impl Tests {
    pub fn of(folders: &[PathBuf]) -> Result<Tests, Failure> {
        let mut tests = Tests::default();
        for folder in folders {
            let files = tests.files_in(folder)?;
            tests.add(&files, if folders.len() == 1 { folder } else { Path::new("") });
        }
        if tests.found.is_empty() && tests.doubts.is_empty() {
            return Err(Failure::usage(format_args!(
                "{} holds no NAME.in with a NAME.out or NAME.ans, no input.txt with an output.txt, no in/ and out/, \
                 and no 01 with a 01.a",
                path_name(&folders[0])
            )));
        }
        Ok(tests)
    }

    /// All but sources and programs.
    fn files_in(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        folder.read_dir().map_err(|error| streams::unreadable(&path_name(folder), &error).into_usage())?;
        let walk = WalkDir::new(folder).follow_links(true).sort_by(|a, b| {
            natord::compare(&a.file_name().to_string_lossy(), &b.file_name().to_string_lossy())
        });
        let mut files = Vec::new();
        for entry in walk {
            match entry {
                // macOS puts a `._NAME` beside each file of an archive.
                Ok(entry)
                    if entry.file_type().is_dir() || entry.file_name().to_string_lossy().starts_with('.') => {
                }
                Ok(entry) => files.push(entry.into_path()),
                // What a circle leads to has been seen already.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    error
                        .io_error()
                        .into_iter()
                        .for_each(|cause| self.doubt(path, &format!("cannot be read: {cause}")));
                }
            }
        }
        files.retain(|file| {
            !SOURCE_EXTENSIONS.split(' ').any(|one| one == extension(file)) && !is_program(file)
        });
        Ok(files)
    }

    fn add(&mut self, files: &[PathBuf], names_from: &Path) {
        let present = BTreeSet::from_iter(files.iter().filter(|file| file.is_file()));
        let places = |input: &Path| {
            Vec::from_iter(candidates(input).into_iter().filter(|file| present.contains(file)))
        };
        let is_marked = |file: &Path| extension(file) == "in";
        let says = |file: &Path, words: &[&str]| {
            let name = file.strip_prefix(names_from).unwrap_or(file).to_string_lossy().to_lowercase();
            name.split(|one: char| !one.is_alphabetic()).any(|word| words.contains(&word))
        };
        let is_answers = |file: &Path| ANSWER_EXTENSIONS.contains(&&*extension(file));
        let of_marked =
            BTreeSet::from_iter(files.iter().filter(|file| is_marked(file)).flat_map(|file| places(file)));
        let may_be_input = |file: &&PathBuf| INPUT_EXTENSIONS.contains(&&*extension(file));
        let claimed = BTreeSet::from_iter(files.iter().filter(may_be_input).flat_map(|file| places(file)));
        let says_output =
            |file: &Path| says(file, &["out", "output", "outputs", "ans", "answer", "expected"]);
        let unclaimed = Vec::from_iter(files.iter().filter(|file| {
            (is_answers(file) || says_output(file))
                && !claimed.contains(*file)
                && !is_marked(file)
                && places(file).is_empty()
        }));

        let first_own = self.found.len();
        for input in files.iter().filter(|file| !is_answers(file) && !claimed.contains(*file)) {
            let answers =
                places(input).into_iter().find(|file| is_marked(input) || !of_marked.contains(file));
            let is_named_so = extension(input).is_empty()
                && number(input).len() == input.file_name().map_or(0, OsStr::len)
                || says(input, &["in", "inp", "input", "inputs"]) && !says_output(input);
            let is_input = may_be_input(&input) && (is_marked(input) || answers.is_some() || is_named_so);
            let is_settled = is_input && answers.is_some() || unclaimed.contains(&input);
            let own_number = number(input);
            let may_have_stray = !is_settled && (is_input || answers.is_some() || !own_number.is_empty());
            let find_stray = || unclaimed.iter().find(|other| number(other) == own_number);
            let name = input.strip_prefix(names_from).unwrap_or(input);
            match may_have_stray.then(find_stray).flatten() {
                Some(stray) => self.doubt(
                    input,
                    &format!("may belong with {}: call them NAME.in and NAME.out", path_name(stray)),
                ),
                None if !is_input => {}
                None if !input.is_file() => self.doubt(input, "is no regular file"),
                None => {
                    let name =
                        path_name(&if is_marked(input) { name.with_extension("") } else { name.into() });
                    self.found.push(TestFiles { name, input: input.clone(), answers });
                }
            }
        }
        let own = self.found[first_own..].iter();
        let used = BTreeSet::from_iter(own.flat_map(|test| test.answers.iter().chain([&test.input])));
        let unused = files.iter().filter(|file| !used.contains(file));
        self.unused.extend(unused.map(|file| path_name(file.strip_prefix(names_from).unwrap_or(file))));
    }

    fn doubt(&mut self, path: &Path, cause: &str) {
        self.doubts.push(format!("{} {cause}", path_name(path)));
    }
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The digits in its name.
fn number(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().matches(char::is_numeric).collect()
}

/// A compiler calls its program `a.out`.
fn is_program(file: &Path) -> bool {
    let opened = file.is_file().then(|| std::fs::File::open(file).ok()).flatten();
    opened.is_some_and(|file| object::FileKind::parse(&object::ReadCache::new(file)).is_ok())
}

/// Where the answers may be, best first. Some editors put the program's own output in `NAME.out`,
/// beside the input, so that comes last.
fn candidates(input: &Path) -> Vec<PathBuf> {
    let mut polygon = input.as_os_str().to_owned();
    polygon.push(".a");
    let named_in = input.ancestors().skip(1).find(|folder| folder.file_name() == Some(OsStr::new("in")));
    let apart =
        named_in.and_then(|folder| Some(folder.with_file_name("out").join(input.strip_prefix(folder).ok()?)));
    let places =
        [(Some(input), "ans"), (apart.as_deref(), "ans"), (apart.as_deref(), "out"), (Some(input), "out")];
    let spellings = |(place, extension): (Option<&Path>, &str)| {
        Some([place?.with_extension(extension), place?.with_extension(extension.to_uppercase())])
    };
    let all = places.into_iter().filter_map(spellings).flatten().chain([polygon.into()]);
    let namesakes = apart.clone().into_iter().chain([said_as_output(input)]);
    all.chain(namesakes).filter(|file| file != input).collect()
}

/// With `output` for `input` in its name, as in `sample_input.txt` or `Input3.txt`.
fn said_as_output(input: &Path) -> PathBuf {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    input
        .with_file_name(name.replace("input", "output").replace("Input", "Output").replace("INPUT", "OUTPUT"))
}
