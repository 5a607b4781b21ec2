//! An input, in a temporary file, and its right answers.

use std::fs::{File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gridhop::workload::{self, Case};
use gridhop::{Options, reference};

use super::runner::Trouble;
use crate::failure::{Failure, say};
use crate::problems::{Method, Profile};
use crate::streams;

pub struct Exam {
    pub input: File,
    pub expected: String,
    /// Empty unless it was made from cases.
    pub cases: Vec<Case>,
}

impl Exam {
    /// The reference answers these.
    pub fn of(cases: Vec<Case>) -> Result<Exam, Trouble> {
        let input = scratch(|output| {
            workload::write_line(output, &[cases.len() as u32])?;
            cases.iter().try_for_each(|case| case.write(output))
        })?;
        Ok(Exam { input, expected: reference::answers(&cases), cases })
    }

    /// A copy of the user's file, which the program cannot harm.
    pub fn read(profile: &Profile, path: &Path) -> Result<(Exam, &'static Method), Failure> {
        let (mut file, name) = streams::input(path).map_err(Failure::into_usage)?;
        if file.metadata().is_ok_and(|about| about.is_dir()) {
            return Err(streams::unreadable(&name, &io::ErrorKind::IsADirectory.into()).into_usage());
        }
        Exam::solve(profile, &name, |output| io::copy(&mut file, output).map(drop))
    }

    /// An input of any size, which gridhop answers, on the first engine that takes it.
    pub fn solve(
        profile: &Profile,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(Exam, &'static Method), Failure> {
        let mut input = scratch(write)?;
        let mut engines = profile.engines.iter();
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
                    let expected = String::from_utf8(expected).expect("answers are ASCII");
                    return Ok((Exam { input, expected, cases: Vec::new() }, engine));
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
            builder.suffix(".txt").permissions(Permissions::from_mode(0o666));
            let plain = builder.clone().prefix(stem).rand_bytes(0).tempfile_in(folder);
            let mut file = plain.or_else(|_| builder.prefix(&prefix).tempfile_in(folder))?;
            io::copy(&mut self.rewound()?, &mut file)?;
            Ok(folder.join(file.keep()?.1.file_name().unwrap_or_default()))
        };
        save_in(Path::new("")).or_else(|_: io::Error| save_in(&std::env::temp_dir()))
    }

    pub fn rewound(&self) -> io::Result<&File> {
        (&self.input).rewind().map(|()| &self.input)
    }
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
