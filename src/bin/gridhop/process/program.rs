//! What is run: a command, with the variables that it needs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use object::{Object, ObjectSection, SectionKind};

use super::interrupt::Scratch;
use super::system::CAN_LIMIT_STACK;
use crate::failure::path_name;
use crate::runtime::Runtime;

#[derive(Default)]
pub struct Program {
    /// As the user gave it.
    pub name: String,
    /// Never empty.
    pub command: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
    pub runtime: Runtime,
    pub is_built_here: bool,
    /// Whether it was built with the checks of `--debug`.
    pub has_checks: bool,
    /// The user's files that it was built from.
    pub sources: Vec<PathBuf>,
    /// Its folder, if it lives no longer than this.
    pub _scratch: Option<Scratch>,
}

impl Program {
    pub fn of(command: Vec<OsString>) -> Program {
        Program {
            name: path_name(command[0].as_ref()),
            runtime: Runtime::of(&command),
            command,
            ..Program::default()
        }
    }

    /// The same, with more arguments. It must not outlive `self`.
    pub fn with(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Program {
        let mut command = self.command.clone();
        command.extend(arguments.into_iter().map(|argument| argument.as_ref().into()));
        Program {
            name: self.name.clone(),
            command,
            variables: self.variables.clone(),
            sources: self.sources.clone(),
            _scratch: None,
            ..*self
        }
    }

    pub fn launcher(&self) -> Command {
        let mut launcher = Command::new(&self.command[0]);
        launcher.args(&self.command[1..]).envs(self.variables.clone());
        launcher
    }

    /// Whether a limit on the stack holds for it.
    pub fn has_limited_stack(&self) -> bool {
        CAN_LIMIT_STACK || self.is_built_here || self.runtime == Runtime::Java
    }

    /// The size of its static variables, touched or not, if it is an executable file.
    pub fn static_bytes(&self) -> Option<u64> {
        let path = Some(Path::new(&self.command[0])).filter(|path| path.is_file())?;
        let contents = object::ReadCache::new(std::fs::File::open(path).ok()?);
        let executable = object::File::parse(&contents).ok()?;
        let is_static = |kind| matches!(kind, SectionKind::Data | SectionKind::UninitializedData);
        let sections = executable.sections().filter(|section| is_static(section.kind()));
        Some(sections.fold(0, |total, section| section.size().saturating_add(total)))
    }
}
