//! What rustc has read, from the rule for `make` that it writes.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Dependencies {
    pub files: Vec<PathBuf>,
    /// Those of `env!`.
    pub variables: Vec<String>,
}

/// `None` unless the rule that a build has left in `scratch` is understood in full.
pub fn listed(scratch: &Path) -> Option<Dependencies> {
    let text = std::fs::read_to_string(scratch.join("main.d")).ok()?.replace("\\ ", "\0");
    let (_, names) = text.lines().next()?.split_once(": ")?;
    let files = names.split_whitespace().map(|name| PathBuf::from(name.replace('\0', " ")));
    let files = Vec::from_iter(files.filter(|file| !file.starts_with(scratch)));
    let variables = text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
    files
        .iter()
        .all(|file| file.is_file())
        .then(|| Dependencies { files, variables: variables.map(str::to_owned).collect() })
}
