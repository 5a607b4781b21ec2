//! What runs a program. A judge gives more time and memory to those that need a virtual machine.

use std::ffi::OsString;
use std::path::Path;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Runtime {
    /// The CPU itself, or anything that is not named below.
    #[default]
    Native,
    Java,
    Python,
}

impl Runtime {
    /// Of a command that starts with a source file, or with the name of `java` or of a Python.
    pub fn of(command: &[OsString]) -> Runtime {
        let name = Path::new(&command[0]).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = name.trim_end_matches(".exe");
        let unversioned = name.trim_end_matches(|one: char| one.is_ascii_digit() || one == '.');
        if name == "java" || name.ends_with(".java") {
            Runtime::Java
        } else if ["python", "pypy", "py"].contains(&unversioned) || name.ends_with(".py") {
            Runtime::Python
        } else {
            Runtime::Native
        }
    }
}
