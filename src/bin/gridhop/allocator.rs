//! Memory that is refused ends the command with a message, where Rust would abort.
//!
//! The library asks for its large blocks in a way that can fail, and words those refusals itself.
//! This covers every other request, those of other crates included.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The exit status for such an end.
pub static STATUS: AtomicI32 = AtomicI32::new(1);

#[global_allocator]
static ALLOCATOR: Exiting = Exiting;

struct Exiting;

// SAFETY: every call goes to the system allocator unchanged, and none unwinds.
unsafe impl GlobalAlloc for Exiting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() && !gridhop::internals::refusal_is_handled() {
        exit_for_memory();
    }
    block
}

pub fn exit_for_memory() -> ! {
    let _ = io::stderr().write_all(b"gridhop: not enough memory\n");
    std::process::exit(STATUS.load(Relaxed))
}
