//! What a build has read, from the rule for `make` that both compilers write.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// An include such as `<ext/pb_ds/assoc_container.hpp>` names up to this many parts of a path.
const INCLUDED_PARTS: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub struct Dependencies {
    /// Those that were read, and those that would be read in their place if they were there.
    pub files: BTreeSet<PathBuf>,
    /// Those of Rust's `env!`.
    pub variables: Vec<String>,
}

/// `None` unless the rule at `list` is understood in full. `folders` are searched for headers.
pub fn listed(list: &Path, folders: &[PathBuf], scratch: &Path) -> Option<Dependencies> {
    let text = std::fs::read_to_string(list).ok()?.replace("\r\n", "\n");
    let read = Vec::from_iter(prerequisites(&text)?.into_iter().filter(|file| !file.starts_with(scratch)));
    read.iter().all(|file| file.is_file()).then_some(())?;

    // The compiler's own headers are named from the root. Beside any other, a new one may hide them.
    let besides = read.iter().filter(|file| file.is_relative()).filter_map(|file| file.parent());
    let searched = BTreeSet::from_iter(folders.iter().map(PathBuf::as_path).chain(besides));
    let mut files = BTreeSet::new();
    for file in &read {
        let names =
            file.ancestors().skip(1).take(INCLUDED_PARTS).filter_map(|above| file.strip_prefix(above).ok());
        files.extend(names.flat_map(|name| searched.iter().map(move |folder| folder.join(name))));
    }
    files.extend(read);
    let variables = text.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
    Some(Dependencies { files, variables: variables.map(str::to_owned).collect() })
}

fn prerequisites(text: &str) -> Option<Vec<PathBuf>> {
    let text = text.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let (_, names) = text.lines().next()?.split_once(": ")?;
    Some(names.split_whitespace().map(|name| name.replace('\0', " ").into()).collect())
}
