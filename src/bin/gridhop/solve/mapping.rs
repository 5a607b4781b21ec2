//! A large regular file as memory, so that the operating system need not copy it.
//!
//! Pages that have been passed are given back, which bounds the memory. If the file shrinks, or the
//! disk fails, a load raises SIGBUS. The handler then puts zeros there, and the run ends as on any bad
//! input, with no answer half written.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use memmap2::{Advice, Mmap, MmapOptions, UncheckedAdvice};
use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

/// On less, mapping and unmapping cost more than the copy.
const WORTH_MAPPING: u64 = 1 << 20;
/// Pages are given back so many bytes at a time, which is the size of the largest.
const GIVEN_BACK: usize = 2 << 20;
/// What other threads may still be working on, before the newest block.
const IN_USE: usize = 1 << 20;

/// The addresses of the one mapping, for the handler.
static START: AtomicUsize = AtomicUsize::new(0);
static END: AtomicUsize = AtomicUsize::new(0);
static HAS_FAULTED: AtomicBool = AtomicBool::new(false);

pub struct Mapping {
    /// From the start of the file, so that large pages line up.
    whole: Mmap,
    offset: usize,
}

impl Mapping {
    /// The bytes from `offset` to `length`, if they are better mapped, and can be.
    pub fn new(file: &File, offset: u64, length: u64) -> Option<Mapping> {
        let mut opening = [0; 2];
        (length.checked_sub(offset)? >= WORTH_MAPPING).then_some(())?;
        std::os::unix::fs::FileExt::read_exact_at(file, &mut opening, offset).ok()?;
        gridhop::internals::needs_no_decoding(&opening).then_some(())?;
        // SAFETY: another process may change these bytes, which Rust's `&[u8]` does not provide for. We
        // rely on this: the scanner checks every index that comes from the text, no `str` is made of these
        // bytes without a copy, and `Stored` passes on no answer once the file has changed.
        let whole = unsafe { MmapOptions::new().len(length as usize).map(file) }.ok()?;
        // Giving a page back is then cheaper, since Linux need not note that it was used.
        let _ = whole.advise(Advice::Sequential);
        // What must still come from the disk is then cached in large pages, which are cheap to map.
        let _ = whole.advise(Advice::HugePage);
        START.store(whole.as_ptr().addr(), SeqCst);
        END.store(whole.as_ptr_range().end.addr(), SeqCst);
        let action = SigAction::new(SigHandler::SigAction(put_zeros), SaFlags::SA_ONSTACK, SigSet::empty());
        // SAFETY: the handler only uses atomics and system calls.
        unsafe { sigaction(Signal::SIGBUS, &action) }.ok()?;
        // A signal that came to us blocked would kill the process.
        SigSet::from(Signal::SIGBUS).thread_unblock().ok()?;
        Some(Mapping { whole, offset: offset as usize })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.whole[self.offset..]
    }

    /// Gives back the pages that a reader has left well behind by passing this `range` of `bytes`. It keeps
    /// no state, so each of several readers gives back its own.
    pub fn pass(&self, range: Range<usize>) {
        let behind = |at: usize| (self.offset + at).saturating_sub(IN_USE) / GIVEN_BACK * GIVEN_BACK;
        let (start, end) = (behind(range.start), behind(range.end));
        if start < end {
            // SAFETY: `bytes` is still borrowed, and another thread may be reading these very pages. That is
            // sound because the mapping is a shared and read-only one of a file: a later load brings back
            // the same bytes, where private or anonymous pages would lose theirs.
            let _ =
                unsafe { self.whole.unchecked_advise_range(UncheckedAdvice::DontNeed, start, end - start) };
        }
    }

    /// An error, if the mapping has been replaced by zeros.
    pub fn check() -> io::Result<()> {
        if HAS_FAULTED.load(SeqCst) { Err(io::Error::from_raw_os_error(libc::EIO)) } else { Ok(()) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        END.store(0, SeqCst);
    }
}

extern "C" fn put_zeros(signal: libc::c_int, about: *mut libc::siginfo_t, _: *mut libc::c_void) {
    let [start, end] = [&START, &END].map(|address| address.load(SeqCst));
    // SAFETY: the system passes a valid record. The range is our mapping, which is only ever read.
    unsafe {
        let is_ours = (start..end).contains(&(*about).si_addr().addr());
        HAS_FAULTED.store(true, SeqCst);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
        if !is_ours || libc::mmap(start as _, end - start, libc::PROT_READ, flags, -1, 0) == libc::MAP_FAILED
        {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }
}
