//! Standard input and output as plain files: no lock, no line buffer, and a file type to ask for.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd as Stream;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Stream;
use std::path::Path;

use same_file::Handle;

use crate::failure::{Failure, path_name};

fn duplicate(stream: impl Stream) -> io::Result<File> {
    #[cfg(unix)]
    let borrowed = stream.as_fd();
    #[cfg(windows)]
    let borrowed = stream.as_handle();
    borrowed.try_clone_to_owned().map(File::from)
}

pub fn output() -> Result<File, Failure> {
    duplicate(io::stdout()).map_err(Failure::output)
}

pub fn print(bytes: &[u8]) -> Result<(), Failure> {
    output()?.write_all(bytes).map_err(Failure::output)
}

/// Writes `bytes` to the file at `path`, or to standard output for `-`.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path.as_os_str() == "-" {
        return print(bytes);
    }
    std::fs::write(path, bytes)
        .map_err(|error| Failure::new(format_args!("cannot write {}: {error}", path_name(path))))
}

/// Refuses an `output` that is, by any of its names, the file `input`.
pub fn spare(input: &File, output: &Path) -> Result<(), Failure> {
    let same = || io::Result::Ok(Handle::from_file(input.try_clone()?)? == Handle::from_path(output)?);
    if output.as_os_str() != "-" && output.is_file() && same().unwrap_or(false) {
        let name = path_name(output);
        return Err(Failure::usage(format_args!(
            "{name} is an input, and would be overwritten: choose another name"
        )));
    }
    Ok(())
}

/// Gives `write` a buffer in front of standard output.
pub fn print_buffered(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
    let mut output = BufWriter::with_capacity(64 << 10, output()?);
    write(&mut output).and_then(|()| output.flush()).map_err(Failure::output)
}

/// Opens `path`, or standard input for `-`, and gives its name for messages.
pub fn input(path: &Path) -> Result<(File, String), Failure> {
    let (file, name) = match path.as_os_str() == "-" {
        true => (duplicate(io::stdin()), "<stdin>".to_owned()),
        false => (File::open(path), path_name(path)),
    };
    Ok((file.map_err(|error| unreadable(&name, &error))?, name))
}

/// A whole file, as UTF-8 without a byte order mark if it has one.
pub fn text(path: &Path) -> Result<Vec<u8>, Failure> {
    let (file, name) = input(path)?;
    let mut text = Vec::new();
    gridhop::internals::decoded(file).read_to_end(&mut text).map_err(|error| unreadable(&name, &error))?;
    Ok(text)
}

pub fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::new(format_args!("cannot read {name}: {error}"))
}
