//! Zeroed memory whose allocation is fallible, and which costs nothing until it is touched.
//!
//! A size comes from the input, so a refusal must be an error and not an abort, and a header that
//! promises a huge board must not make us write to all of it.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bitvec::vec::BitVec;
use bytemuck::Pod;
use memmap2::MmapMut;

use crate::error::Error;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed slice that starts on a page, and so on a cache line.
#[derive(Debug)]
pub struct Pages<T> {
    map: Option<MmapMut>,
    start: usize,
    end: usize,
    item: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(items: usize) -> Result<Self, Error> {
        let end = items.checked_mul(size_of::<T>()).ok_or(Error::OutOfMemory)?;
        let map = MmapMut::map_anon(end).map_err(|_| Error::OutOfMemory)?;
        Ok(Pages { map: Some(map), start: 0, end, item: PhantomData })
    }

    /// For a slice that will be written all over: huge pages spare it page faults and TLB misses.
    pub fn dense(items: usize) -> Result<Self, Error> {
        let bytes = items.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE / 2 {
            return Self::zeroed(items);
        }
        let mut pages = Self::zeroed(items.saturating_add(2 * HUGE_PAGE / size_of::<T>()))?;
        if let Some(map) = &pages.map {
            // Only a hint: without it the memory is just as good, and slower.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            pages.start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        }
        pages.end = pages.start + bytes;
        Ok(pages)
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Pages { map: None, start: 0, end: 0, item: PhantomData }
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.map.as_ref().map_or(&[], |map| bytemuck::cast_slice(&map[self.start..self.end]))
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.map.as_mut().map_or(&mut [], |map| bytemuck::cast_slice_mut(&mut map[self.start..self.end]))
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
