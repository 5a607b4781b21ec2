//! Programs that have been built before, in the user's cache folder.
//!
//! A *key* covers all that is known before a build: the compiler, the flags, the source, and what the
//! compiler itself makes of them, which for C++ is the preprocessor's output. rustc has no such step, so
//! a key's record lists what that build went on to read. A program is named by the key and the present
//! contents of those files, so after any change its name is another, and a stale one is never found.
//!
//! The cache only saves time: where it cannot be used, the build goes on without it.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::dependencies::Dependencies;

const MOST_BYTES: u64 = 256_000_000;
/// So that no program pushes out those that are in use beside it.
const MOST_PROGRAM_BYTES: u64 = MOST_BYTES / 8;

pub struct Entry {
    folder: PathBuf,
    key: u64,
}

#[derive(Serialize, Deserialize)]
struct Record {
    read: Dependencies,
    program_digest: u64,
}

impl Entry {
    pub fn new(known: impl Hash) -> Option<Entry> {
        let chosen = env::var_os("GRIDHOP_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("gridhop")))?.join("programs");
        Some(Entry { folder, key: digest([(known, env::current_dir().ok()?)]) })
    }

    pub fn find(&self) -> Option<PathBuf> {
        let record: Record = serde_json::from_slice(&fs::read(self.record()).ok()?).ok()?;
        let program = self.program(&record.read);
        let is_whole = digest([fs::read(&program).ok()?]) == record.program_digest;
        (is_whole && which::which(&program).is_ok()).then_some(())?;
        for file in [&self.record(), &program] {
            // Windows sets a time only through a handle for writing, and Linux gives none for a running program.
            let opened = File::options().read(true).write(cfg!(windows)).open(file);
            let _ = opened.and_then(|file| file.set_modified(SystemTime::now()));
        }
        Some(program)
    }

    /// Gives the cache's copy of `executable`, whose build `started` then.
    pub fn store(&self, executable: &Path, read: Dependencies, started: SystemTime) -> Option<PathBuf> {
        let program = self.program(&read);
        // The compiler may have seen either form of a file that was saved meanwhile.
        let meanwhile = started..=SystemTime::now();
        let has_changed = |file: &PathBuf| {
            file.metadata().and_then(|about| about.modified()).is_ok_and(|time| meanwhile.contains(&time))
        };
        let program_bytes = executable.metadata().ok()?.len();
        if read.files.iter().any(has_changed) || program_bytes > MOST_PROGRAM_BYTES {
            return None;
        }
        fs::create_dir_all(&self.folder).ok()?;
        self.put(&program, |file| {
            io::copy(&mut File::open(executable)?, file)?;
            file.set_permissions(executable.metadata()?.permissions())
        })?;
        let record =
            serde_json::to_vec(&Record { read, program_digest: digest([fs::read(executable).ok()?]) })
                .ok()?;
        self.put(&self.record(), |file| io::Write::write_all(file, &record))?;
        self.drop_least_recent();
        Some(program)
    }

    fn record(&self) -> PathBuf {
        self.folder.join(format!("{:016x}.json", self.key))
    }

    fn program(&self, read: &Dependencies) -> PathBuf {
        let contents = |file: &PathBuf| file.is_file().then(|| fs::read(file).ok());
        let files = digest(read.files.iter().map(|file| (file, contents(file))));
        let variables = digest(read.variables.iter().map(env::var_os));
        let name = digest([self.key, files, variables]);
        self.folder.join(format!("{name:016x}{}", env::consts::EXE_SUFFIX))
    }

    /// Another process sees the whole file or none.
    fn put(&self, path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Option<()> {
        let mut file = NamedTempFile::new_in(&self.folder).ok()?;
        write(file.as_file_mut()).ok()?;
        file.into_temp_path().persist(path).ok()
    }

    fn drop_least_recent(&self) {
        let about = |entry: fs::DirEntry| {
            let about = entry.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), entry.path()))
        };
        let mut files =
            Vec::from_iter(self.folder.read_dir().into_iter().flatten().flatten().filter_map(about));
        files.sort();
        let mut total = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            total += bytes;
            if total > MOST_BYTES {
                let _ = fs::remove_file(path);
            }
        }
    }
}

pub fn digest(items: impl IntoIterator<Item: Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    items.into_iter().for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}
