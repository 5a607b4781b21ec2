//! Zeroed memory whose allocation is fallible, and which costs nothing until it is touched.
//!
//! A size comes from the input, so a refusal must be an error and not an abort, and a header that
//! promises a huge board must not make us write to all of it.

use std::cell::Cell;
use std::ops::{Deref, DerefMut, Range};

use bitvec::vec::BitVec;
use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::Error;

const HUGE_PAGE: usize = 2 << 20;
/// On less, to map memory and fault it in takes longer than to clear it.
const WORTH_MAPPING: usize = 128 << 10;

/// A zeroed slice.
#[derive(Debug)]
pub enum Pages<T> {
    Mapped { map: MmapMut, bytes: Range<usize> },
    Heap(Vec<T>),
}

impl<T: Pod> Pages<T> {
    /// It starts on a page, and so on a cache line.
    pub fn zeroed(items: usize) -> Result<Self, Error> {
        let end = items.checked_mul(size_of::<T>()).ok_or(Error::OutOfMemory)?;
        let map = MmapMut::map_anon(end).map_err(|_| Error::OutOfMemory)?;
        Ok(Pages::Mapped { map, bytes: 0..end })
    }

    /// For a slice that will be written all over: huge pages spare a large one page faults and TLB misses.
    pub fn dense(items: usize) -> Result<Self, Error> {
        let length = items.saturating_mul(size_of::<T>());
        if length < WORTH_MAPPING {
            return zeros(items).map(Pages::Heap);
        }
        if length < HUGE_PAGE / 2 {
            return Self::zeroed(items);
        }
        let map = MmapMut::map_anon(length.saturating_add(2 * HUGE_PAGE)).map_err(|_| Error::OutOfMemory)?;
        // Only a hint: without it the memory is just as good, and slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Pages::Mapped { map, bytes: start..start + length })
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Pages::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Pages::Mapped { map, bytes } => bytemuck::cast_slice(&map[bytes.clone()]),
            Pages::Heap(items) => items,
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Pages::Mapped { map, bytes } => bytemuck::cast_slice_mut(&mut map[bytes.clone()]),
            Pages::Heap(items) => items,
        }
    }
}

/// A bit set of `words` clear words.
pub fn clear_bits(words: usize) -> Result<BitVec<u64>, Error> {
    zeros(words).map(BitVec::from_vec)
}

/// A vector of `items` zeros.
pub fn zeros<T: Pod>(items: usize) -> Result<Vec<T>, Error> {
    fallibly(|| bytemuck::allocation::try_zeroed_vec(items).ok())
}

/// Makes space for `more` items. An empty vector gets about that many; one in use grows by doubling.
#[inline(always)]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if more <= items.capacity() - items.len() { Ok(()) } else { fallibly(|| items.try_reserve(more).ok()) }
}

/// Makes `items` at least `length` long.
#[inline(always)]
pub fn grow<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> Result<(), Error> {
    if items.len() < length {
        reserve(items, length - items.len())?;
        items.resize(length, T::default());
    }
    Ok(())
}

thread_local!(static IS_FALLIBLE: Cell<bool> = const { Cell::new(false) });

#[cold]
fn fallibly<T>(allocate: impl FnOnce() -> Option<T>) -> Result<T, Error> {
    IS_FALLIBLE.set(true);
    let allocated = allocate();
    IS_FALLIBLE.set(false);
    allocated.ok_or(Error::OutOfMemory)
}

/// For a global allocator: whether a refusal of the current request becomes an error, not an abort.
pub fn refusal_is_handled() -> bool {
    IS_FALLIBLE.get()
}
