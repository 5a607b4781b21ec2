//! An input, in a temporary file, and its right answers.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use gridhop::workload::{self, Case, Random};
use gridhop::{Options, reference};

use super::folder::Test;
use super::run::Trouble;
use crate::failure::{Failure, say};
use crate::problems::{FullScale, Method, Profile};
use crate::streams;

pub struct Exam {
    pub input: File,
    pub expected: Vec<u8>,
    /// Empty unless it was made from cases, and holds them all.
    pub cases: Vec<Case>,
    /// Whether each line of the answers is a case, as for gridhop's problems.
    pub has_cases: bool,
}

impl Exam {
    /// The reference answers these.
    pub fn of(cases: Vec<Case>) -> Result<Exam, Trouble> {
        let exam = Exam::of_each(cases.iter())?;
        Ok(Exam { cases, ..exam })
    }

    /// A judge's largest input, of which one case at a time is held.
    pub fn at_full_scale(scale: &FullScale, seed: u64) -> Result<Exam, Trouble> {
        Exam::of_each(scale.cases(Random::new(seed)))
    }

    fn of_each(cases: impl ExactSizeIterator<Item: Borrow<Case>>) -> Result<Exam, Trouble> {
        let mut expected = Vec::new();
        let input = scratch(|output| {
            workload::write_line(output, &[cases.len() as u32])?;
            cases.zip(1..).try_for_each(|(case, number)| {
                expected.extend(reference::answer(case.borrow(), number).bytes());
                case.borrow().write(output)
            })
        })?;
        Ok(Exam { input, expected, cases: Vec::new(), has_cases: true })
    }

    pub fn of_test(test: &Test) -> Result<Exam, Failure> {
        let expected = test.answers.as_deref().map(streams::text).transpose().map_err(Failure::into_usage)?;
        Ok(Exam { expected: expected.unwrap_or_default(), ..Exam::unanswered(&test.input)? })
    }

    /// With no answers yet.
    pub fn of_text(text: &[u8]) -> Result<Exam, Trouble> {
        Exam::written(|output| output.write_all(text))
    }

    fn written(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<Exam, Trouble> {
        Ok(Exam { input: scratch(write)?, expected: Vec::new(), cases: Vec::new(), has_cases: false })
    }

    /// A copy of the user's file, which the program cannot harm.
    pub fn unanswered(path: &Path) -> Result<Exam, Failure> {
        let (mut file, _) = opened(path)?;
        Ok(Exam::written(|output| io::copy(&mut file, output).map(drop))?)
    }

    /// As `solve`, for a copy of the user's file.
    pub fn read(
        profile: &Profile,
        engines: &'static [Method],
        path: &Path,
    ) -> Result<(Exam, &'static Method), Failure> {
        let (mut file, name) = opened(path)?;
        Exam::solve(profile, engines, &name, |output| io::copy(&mut file, output).map(drop))
    }

    /// An input of any size, which gridhop answers, on the first of `engines` that takes it.
    pub fn solve(
        profile: &Profile,
        engines: &'static [Method],
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(Exam, &'static Method), Failure> {
        Exam::written(write)?.solved(profile, engines, name)
    }

    /// As `solve`, for this input.
    pub fn solved(
        self,
        profile: &Profile,
        engines: &'static [Method],
        name: &str,
    ) -> Result<(Exam, &'static Method), Failure> {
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
                    return Ok((Exam { input, expected, cases: Vec::new(), has_cases: true }, engine));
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

fn opened(path: &Path) -> Result<(File, String), Failure> {
    let (file, name) = streams::input(path).map_err(Failure::into_usage)?;
    if file.metadata().is_ok_and(|about| about.is_dir()) {
        return Err(streams::unreadable(&name, &io::ErrorKind::IsADirectory.into()).into_usage());
    }
    Ok((file, name))
}

fn scratch(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<File, Trouble> {
    let fill = || {
        let mut output = BufWriter::with_capacity(64 << 10, tempfile::tempfile()?);
        write(&mut output).and_then(|()| output.flush())?;
        Ok(output.into_parts().0)
    };
    fill().map_err(|error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => Trouble::System(error),
        _ => Trouble::NoScratch(error),
    })
}
