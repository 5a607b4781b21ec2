//! Asks for text before it is needed. A mapped file is in no cache, and the CPU's own prefetcher
//! stops at the edge of each page.

#![allow(unsafe_code)]

/// Far enough for memory to answer in time.
const AHEAD: usize = 16 << 10;

/// Hints that the line well after the start of `text` will be read. That line need not exist.
#[inline(always)]
pub fn ahead_of(text: &[u8]) {
    let _line = text.as_ptr().wrapping_add(AHEAD);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(_line.cast())
    };
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 has the instruction, which never faults.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) _line, options(readonly, nostack, preserves_flags))
    };
}
