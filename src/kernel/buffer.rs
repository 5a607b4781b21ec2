//! Buffers, and pieces of them whose length the compiler knows.

use std::convert::TryInto;
use std::mem::size_of;

/// Allocators get a block this large from the operating system, already zeroed. A smaller one they
/// clear, which takes longer than solving a judge's whole input.
pub const FRESH_BYTES: usize = 256 << 10;

/// `length` zeros, which cost nothing until they are touched.
pub fn zeros<T: Copy + Default>(length: usize) -> Vec<T> {
    let mut items = vec![T::default(); length.max(FRESH_BYTES / size_of::<T>())];
    items.truncate(length);
    items
}

/// An array of zeros, made on the heap. It costs nothing if it has `FRESH_BYTES` or more.
pub fn boxed_zeros<T: Copy + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].into_boxed_slice().try_into().ok().unwrap()
}

/// `N` items from `at`. One bounds check here spares those of every access to the piece.
#[inline(always)]
pub fn piece<T, const N: usize>(items: &[T], at: usize) -> &[T; N] {
    items[at..at + N].try_into().unwrap()
}

/// As [`piece`], to be written.
#[inline(always)]
pub fn piece_mut<T, const N: usize>(items: &mut [T], at: usize) -> &mut [T; N] {
    (&mut items[at..at + N]).try_into().unwrap()
}
