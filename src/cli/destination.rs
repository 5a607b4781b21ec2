//! A file that is written whole or not at all: beside its place first, and then renamed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::failure::Failure;

pub struct Destination<'a> {
    name: &'a Path,
    target: Target,
}

enum Target {
    /// The path after any links, so that a link stays one.
    Regular(PathBuf),
    /// A device or a pipe, which a rename would replace.
    Stream(File),
}

impl<'a> Destination<'a> {
    /// Fails now, before any long work, if `name` cannot be written. It leaves nothing behind.
    pub fn open(name: &'a Path) -> Result<Self, Failure> {
        let target = Target::find(name).map_err(|error| Failure::file("write", name, error))?;
        Ok(Destination { name, target })
    }

    pub fn write(self, bytes: &[u8]) -> Result<(), Failure> {
        self.target.write(bytes).map_err(|error| Failure::file("write", self.name, error))
    }
}

impl Target {
    fn find(name: &Path) -> io::Result<Target> {
        let path = match File::options().write(true).open(name) {
            Ok(file) if file.metadata()?.is_file() => fs::canonicalize(name)?,
            Ok(stream) => return Ok(Target::Stream(stream)),
            Err(error) if error.kind() == ErrorKind::NotFound && names_a_file(name) => name.to_owned(),
            Err(error) => return Err(error),
        };
        draft_beside(&path)?;
        Ok(Target::Regular(path))
    }

    fn write(self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Target::Stream(mut stream) => stream.write_all(bytes),
            Target::Regular(path) => {
                let mut draft = draft_beside(&path)?;
                draft.as_file_mut().write_all(bytes)?;
                if let Ok(old) = fs::metadata(&path) {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                draft.persist(path).map(drop).map_err(|failed| failed.error)
            }
        }
    }
}

/// Made by `File`, for the usual permissions and for errors that do not name the draft.
fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new().prefix(".gridhop").make_in(folder, |draft| File::create_new(draft))
}

/// Not `new/` or `new/.`, which could only be folders.
fn names_a_file(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()))
}
