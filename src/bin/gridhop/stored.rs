//! Solves an input file, mapped or read, and passes on no answer once that file has shrunk.
//!
//! A number that is cut short is still a number, so the text alone would not show it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::panic::{self, AssertUnwindSafe};

use gridhop::{Options, Problem, Report, SolveError};

use crate::mapping::Mapping;

pub struct Stored<'a> {
    file: &'a File,
    offset: u64,
    /// At the start; 0 if it is no regular file.
    length: u64,
    mapping: Option<Mapping>,
}

impl<'a> Stored<'a> {
    pub fn new(mut file: &'a File, may_map: bool) -> Self {
        let length = file.metadata().ok().filter(|about| about.is_file()).map_or(0, |about| about.len());
        let offset = file.stream_position().ok().filter(|_| length > 0);
        let mapping = offset.filter(|_| may_map).and_then(|offset| Mapping::new(file, offset, length));
        Stored { file, offset: offset.unwrap_or(0), length, mapping }
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    /// `None` if the file has shrunk.
    pub fn solve(
        &self,
        problem: Problem,
        output: File,
        options: &Options,
    ) -> Option<Result<Report, SolveError>> {
        let output = Guarded { output, input: self };
        let outcome = match &self.mapping {
            None => gridhop::solve_file(problem, self.file, output, options),
            Some(mapping) => {
                let passing = |at| mapping.pass(at);
                let solve =
                    || gridhop::internals::solve_passing(problem, mapping.bytes(), output, options, &passing);
                let outcome = self.unless_it_shrinks(solve)?;
                // Whoever shares the descriptor finds it where reading would have left it.
                let taken = outcome.as_ref().unwrap_or_else(|error| &error.report).stats.bytes;
                let _ = { self.file }.seek(SeekFrom::Start(self.offset + taken));
                outcome
            }
        };
        (!self.has_shrunk()).then_some(outcome)
    }

    /// Text that turns to zeros between two looks at it may fail one of the scanner's assertions.
    fn unless_it_shrinks<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let (file, length, usual) = (self.file.try_clone(), self.length, panic::take_hook());
        panic::set_hook(Box::new(move |about| {
            if !file.as_ref().is_ok_and(|file| is_shorter(file, length)) {
                usual(about);
            }
        }));
        match panic::catch_unwind(AssertUnwindSafe(work)) {
            Err(cause) if !self.has_shrunk() => panic::resume_unwind(cause),
            outcome => outcome.ok(),
        }
    }

    fn has_shrunk(&self) -> bool {
        self.length > 0 && is_shorter(self.file, self.length)
            || self.mapping.as_ref().is_some_and(Mapping::has_faulted)
    }
}

fn is_shorter(file: &File, length: u64) -> bool {
    file.metadata().is_ok_and(|about| about.len() < length)
}

struct Guarded<'a> {
    output: File,
    input: &'a Stored<'a>,
}

impl Write for Guarded<'_> {
    /// All or nothing, so that no line is cut.
    fn write(&mut self, answers: &[u8]) -> io::Result<usize> {
        if self.input.has_shrunk() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.output.write_all(answers).map(|()| answers.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
