//! Ctrl-C ends this process at once, unless there is something to clean up first.
//!
//! While a [`Shield`] lives, a signal is only noted. The run in progress then fails, the stack
//! unwinds, and the last shield to go ends the process as the signal meant to.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

use super::run::Trouble;

/// The signal that asked us to stop, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_UNSHIELDED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static SHIELDS: AtomicUsize = AtomicUsize::new(0);

/// Listens for Ctrl-C, for a request to end, and for any `other` signal.
pub fn listen(other: Option<i32>) -> io::Result<()> {
    for number in [SIGINT, SIGTERM].into_iter().chain(other) {
        signal_hook::flag::register_usize(number, Arc::clone(&SIGNAL), number as usize)?;
        signal_hook::flag::register_conditional_default(number, Arc::clone(&IS_UNSHIELDED))?;
    }
    Ok(())
}

pub fn not_interrupted() -> Result<(), Trouble> {
    match SIGNAL.load(SeqCst) {
        0 => Ok(()),
        signal => Err(Trouble::Interrupted(signal as i32)),
    }
}

pub struct Shield(());

impl Shield {
    pub fn raise() -> Shield {
        SHIELDS.fetch_add(1, SeqCst);
        IS_UNSHIELDED.store(false, SeqCst);
        Shield(())
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        if SHIELDS.fetch_sub(1, SeqCst) == 1 {
            IS_UNSHIELDED.store(true, SeqCst);
            if let Err(Trouble::Interrupted(signal)) = not_interrupted() {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    }
}

/// A temporary folder that Ctrl-C does not leave behind.
pub struct Scratch {
    // Fields are dropped in order.
    folder: TempDir,
    _shield: Shield,
}

impl Scratch {
    pub fn new() -> Result<Scratch, Trouble> {
        let _shield = Shield::raise();
        Ok(Scratch { folder: tempfile::tempdir().map_err(Trouble::NoScratch)?, _shield })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
