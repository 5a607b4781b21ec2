//! An input, in a temporary file, and its right answers.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use gridhop::workload::{self, Case, Random};
use gridhop::{Options, reference};

use super::folder::TestFiles;
use crate::failure::{Failure, say};
use crate::problems::{EngineChoice, FullScale, Profile};
use crate::process::{Trouble, temporary_file};
use crate::streams;

pub struct Test {
    pub input: File,
    pub expected: Vec<u8>,
    /// Empty unless it was made from cases, and holds them all.
    pub cases: Vec<Case>,
    /// Whether each line of the answers is a case, as for gridhop's problems.
    pub has_cases: bool,
    /// If a reference gave the answers: whether it read the input.
    pub reference_read: Option<bool>,
}

impl Test {
    /// The reference answers these.
    pub fn of(cases: Vec<Case>) -> Result<Test, Trouble> {
        let test = Test::of_each(cases.iter())?;
        Ok(Test { cases, ..test })
    }

    /// A judge's largest input, of which one case at a time is held.
    pub fn at_full_scale(scale: &FullScale, seed: u64) -> Result<Test, Trouble> {
        Test::of_each(scale.cases(Random::new(seed)))
    }

    fn of_each(cases: impl ExactSizeIterator<Item: Borrow<Case>>) -> Result<Test, Trouble> {
        let mut expected = Vec::new();
        let input = temporary_file(|output| {
            workload::write_line(output, &[cases.len() as u32])?;
            cases.zip(1..).try_for_each(|(case, number)| {
                expected.extend(reference::answer(case.borrow(), number).bytes());
                case.borrow().write(output)
            })
        })?;
        Ok(Test { input, expected, cases: Vec::new(), has_cases: true, reference_read: None })
    }

    pub fn of_files(files: &TestFiles) -> Result<Test, Failure> {
        let expected =
            files.answers.as_deref().map(streams::text).transpose().map_err(Failure::into_usage)?;
        Ok(Test { expected: expected.unwrap_or_default(), ..Test::unanswered(&files.input)? })
    }

    /// With no answers yet.
    pub fn of_text(text: &[u8]) -> Result<Test, Trouble> {
        Test::written(|output| copy_as_utf8(text, output))
    }

    fn written(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<Test, Trouble> {
        Ok(Test {
            input: temporary_file(write)?,
            expected: Vec::new(),
            cases: Vec::new(),
            has_cases: false,
            reference_read: None,
        })
    }

    /// A copy of the user's file, which the program cannot harm.
    pub fn unanswered(path: &Path) -> Result<Test, Failure> {
        let (file, _) = opened(path)?;
        Ok(Test::written(|output| copy_as_utf8(file, output))?)
    }

    /// As `solve`, for a copy of the user's file.
    pub fn read(
        profile: &Profile,
        engines: &'static [EngineChoice],
        path: &Path,
    ) -> Result<(Test, &'static EngineChoice), Failure> {
        let (file, name) = opened(path)?;
        Test::solve(profile, engines, &name, |output| copy_as_utf8(file, output))
    }

    /// An input of any size, which gridhop answers, on the first of `engines` that takes it.
    pub fn solve(
        profile: &Profile,
        engines: &'static [EngineChoice],
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(Test, &'static EngineChoice), Failure> {
        Test::written(write)?.solved(profile, engines, name)
    }

    /// As `solve`, for this input.
    pub fn solved(
        self,
        profile: &Profile,
        engines: &'static [EngineChoice],
        name: &str,
    ) -> Result<(Test, &'static EngineChoice), Failure> {
        let mut input = self.input;
        let mut engines = engines.iter();
        loop {
            let engine = engines.next().expect("a remedy is another engine");
            let mut expected = Vec::new();
            input.rewind().map_err(Trouble::System)?;
            match gridhop::solve_file(
                profile.problem,
                &input,
                &mut expected,
                &(engine.choose)(Options::new()),
            ) {
                Ok(report) => {
                    report.warnings.iter().for_each(|warning| say(format_args!("{name}:{warning}")));
                    return Ok((
                        Test { input, expected, cases: Vec::new(), has_cases: true, reference_read: None },
                        engine,
                    ));
                }
                Err(error) if profile.remedy_for(&error).is_some() && engines.len() > 0 => {}
                Err(error) => return Err(profile.failure(name, error).into_usage()),
            }
        }
    }

    /// Saves the input under a name that is still free: here, or else in the temporary folder.
    pub fn save(&self, stem: &str) -> io::Result<PathBuf> {
        let prefix = format!("{stem}-");
        let save_in = |folder: &Path| {
            let mut builder = tempfile::Builder::new();
            builder.suffix(".txt");
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            let plain = builder.clone().prefix(stem).rand_bytes(0).tempfile_in(folder);
            let mut file = plain.or_else(|_| builder.prefix(&prefix).tempfile_in(folder))?;
            io::copy(&mut self.rewound()?, &mut file)?;
            Ok(folder.join(file.keep()?.1.file_name().unwrap_or_default()))
        };
        save_in(Path::new("")).or_else(|_: io::Error| save_in(&std::env::temp_dir()))
    }

    /// Replaces a file that `save` has made.
    pub fn save_over(&self, path: &Path) -> io::Result<()> {
        io::copy(&mut self.rewound()?, &mut File::create(path)?).map(drop)
    }

    /// Saves the input and its answers here, as `STEM.in` and `STEM.out`, under a stem that is still free.
    pub fn save_as_test(&self, stem: &str) -> io::Result<[PathBuf; 2]> {
        let files =
            |stem: String| ["in", "out", "ans"].map(|extension| PathBuf::from(format!("{stem}.{extension}")));
        let stems = std::iter::once(stem.to_owned()).chain((2..).map(|copy| format!("{stem}-{copy}")));
        let is_free = |files: &[PathBuf; 3]| files.iter().all(|file| file.symlink_metadata().is_err());
        let [input, answers, _] = stems.map(files).find(is_free).expect("a folder has only so many files");
        io::copy(&mut self.rewound()?, &mut File::create_new(&input)?)?;
        File::create_new(&answers)?.write_all(&self.expected)?;
        Ok([input, answers])
    }

    pub fn rewound(&self) -> io::Result<&File> {
        (&self.input).rewind().map(|()| &self.input)
    }
}

/// A judge's input has no byte order mark, and `scanf` would stop at one.
fn copy_as_utf8(input: impl io::Read, output: &mut impl Write) -> io::Result<()> {
    io::copy(&mut gridhop::internals::decoded(input), output).map(drop)
}

fn opened(path: &Path) -> Result<(File, String), Failure> {
    let (file, name) = streams::input(path).map_err(Failure::into_usage)?;
    if file.metadata().is_ok_and(|about| about.is_dir()) {
        return Err(streams::unreadable(&name, &io::ErrorKind::IsADirectory.into()).into_usage());
    }
    Ok((file, name))
}
