//! Solves an input file, mapped or read.

use std::fs::{File, Metadata};
use std::io::{self, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};

use gridhop::internals::{check_unchanged, solve_passing, solve_watched};
use gridhop::{Options, Problem, Report, SolveError};

use crate::solve::mapping::Mapping;

pub struct Stored<'a> {
    file: &'a File,
    mapped: Option<Mapped>,
}

struct Mapped {
    mapping: Mapping,
    /// Where the file stood, and how it was, at the start.
    offset: u64,
    before: Metadata,
}

impl<'a> Stored<'a> {
    pub fn new(mut file: &'a File, may_map: bool) -> Self {
        let mapped = file.metadata().ok().filter(|about| may_map && about.is_file()).and_then(|before| {
            let offset = file.stream_position().ok()?;
            Some(Mapped { mapping: Mapping::new(file, offset, before.len())?, offset, before })
        });
        Stored { file, mapped }
    }

    pub fn is_mapped(&self) -> bool {
        self.mapped.is_some()
    }

    /// The outer error is a failed read after which there is no report.
    pub fn solve(
        &self,
        problem: Problem,
        output: File,
        options: &Options,
    ) -> io::Result<Result<Report, SolveError>> {
        let Some(Mapped { mapping, offset, before }) = &self.mapped else {
            return Ok(gridhop::solve_file(problem, self.file, output, options));
        };
        let check = || check_unchanged(self.file, before).and_then(|()| Mapping::check());
        let passed = |range| mapping.pass(range);
        let solve = || {
            solve_watched(check, output, |output| {
                solve_passing(problem, mapping.bytes(), output, options, &passed)
            })
        };

        // Text that changes between two looks at it may fail one of the scanner's bounds checks.
        let (file, at_start, usual_hook) = (self.file.try_clone()?, before.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |about| {
            if check_unchanged(&file, &at_start).is_ok() && Mapping::check().is_ok() {
                usual_hook(about);
            }
        }));
        let outcome = panic::catch_unwind(AssertUnwindSafe(solve))
            .map_err(|cause| check().err().unwrap_or_else(|| panic::resume_unwind(cause)))?;

        // Whoever shares the descriptor finds it where reading would have left it.
        let taken = outcome.as_ref().unwrap_or_else(|error| &error.report).stats.bytes;
        let _ = { self.file }.seek(SeekFrom::Start(offset + taken));
        Ok(outcome)
    }
}
