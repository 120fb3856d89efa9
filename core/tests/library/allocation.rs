//! Solving allocates nothing.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use gridmill_core::{Answer, Grid, Kernel, Mode, Puzzle, Puzzles, Solver};

use crate::puzzles::*;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on unchanged to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps `alloc`'s contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn solving_allocates_nothing_on_any_kernel_once_the_learning_search_has_its_memory() {
    let mut puzzles = dataset("hard.txt");
    puzzles.extend([EASY, TWO_WAYS, CONFLICTING, NORVIG_IMPOSSIBLE, NORVIG_AMBIGUOUS].map(grid));
    puzzles.extend(TRAPS.map(grid));
    puzzles.push(Grid::EMPTY);
    let mut answers = vec![Answer::default(); puzzles.len()];
    assert!(ALLOCATIONS.get() > 0, "the allocator is not counting");
    for mode in [Mode::First, Mode::Prove] {
        Solver::new().solve_batch(&puzzles, mode, &mut answers);
    }
    for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
        let before = ALLOCATIONS.get();
        solver.solve_batch(&puzzles, Mode::First, &mut answers);
        solver.solve_batch(&puzzles, Mode::Prove, &mut answers);
        assert_eq!(ALLOCATIONS.get(), before, "{solver:?}");
    }
}

#[test]
fn other_forms_allocate_only_the_room_for_their_outcomes() {
    let large: Puzzle = std::fs::read_to_string(dataset_path("large.txt")).unwrap()[..256].parse().unwrap();
    let puzzles = Puzzles::from_iter(vec![large; 3]);
    let marks = Puzzles::from_iter(vec![Puzzle::from_marks([511; 81]); 3]);
    for solver in Kernel::available().into_iter().map(Solver::with_kernel) {
        for puzzles in [&puzzles, &marks] {
            let before = ALLOCATIONS.get();
            puzzles.solve(&solver, Mode::Prove);
            assert_eq!(ALLOCATIONS.get() - before, 2, "{solver:?}");
        }
    }
}
