//! A solver that has seen its largest case allocates no more.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridhop::knight::{self, Engine};
use gridhop::room;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_after_warming_up(mut work: impl FnMut()) -> u64 {
    work();
    work();
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn solvers_allocate_nothing_from_case_to_case() {
    assert_eq!(allocations_after_warming_up(|| drop(std::hint::black_box(vec![1]))), 1);
    for engine in [Engine::Bitboard, Engine::Formula, Engine::Queue] {
        let mut solver = knight::Solver::new(engine);
        let solve = || {
            [300, 9]
                .into_iter()
                .for_each(|side| assert!(solver.fewest_moves(side, (0, 0), (side - 1, 7)).is_ok()))
        };
        assert_eq!(allocations_after_warming_up(solve), 0);
    }
    for engine in [room::Engine::Index, room::Engine::Neighbours] {
        let mut solver = room::Solver::new().engine(engine);
        let values = Vec::from_iter(1..=900);
        let solve = || {
            [30, 7]
                .into_iter()
                .for_each(|side| assert!(solver.longest_chain(side as u32, &values[..side * side]).is_ok()))
        };
        assert_eq!(allocations_after_warming_up(solve), 0);
    }
}
