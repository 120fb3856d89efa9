//! The solver: each SIMD lane runs a depth-first search on its own puzzle.
//!
//! `search` drives rounds of `sweep` (propagate), `choose` (pick guesses) and `trail` (guess and
//! backtrack) over a `board`, which `transfer` fills and empties. `docs/kernel.md` is the guide.
//! Nothing here does I/O.

// Plain index loops unroll into straight vector code. Iterator adapters and their closures are
// compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

mod answer;
mod board;
mod choose;
mod count;
mod kernel;
mod lanes;
mod rescue;
mod search;
mod smallest;
mod sweep;
mod trail;
mod transfer;
mod zip;

pub use answer::{Answer, Mode, Status};
pub use kernel::{Kernel, UnknownKernel};
use search::{Goal, Keep};

use crate::cancel::Cancel;
use crate::puzzle::Grid;

/// Solves puzzles on the calling thread.
///
/// Its speed comes from working on many puzzles at once, so hand it batches of a few hundred or more.
///
/// ```
/// use gridmill::{Answer, Grid, Mode, Solver, Status};
///
/// let puzzles = [Grid::EMPTY; 100];
/// let mut answers = [Answer::default(); 100];
/// Solver::new().solve_batch(&puzzles, Mode::Prove, &mut answers);
/// assert_eq!(answers[99].status(), Status::Multiple);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    kernel: Kernel,
    /// Once this is set, results are incomplete and the engine discards them.
    cancel: Cancel,
}

impl Solver {
    /// A solver on the fastest kernel.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver on the given kernel.
    pub fn with_kernel(kernel: Kernel) -> Solver {
        Solver::cancellable(kernel, Cancel::new())
    }

    pub(crate) fn cancellable(kernel: Kernel, cancel: Cancel) -> Solver {
        Solver { kernel, cancel }
    }

    /// Whether the engine that lent this solver was cancelled, so that its results will be discarded.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Solves one puzzle and proves whether the solution is unique.
    pub fn solve(&self, puzzle: &Grid) -> Answer {
        let mut answer = [Answer::default()];
        self.solve_batch(std::slice::from_ref(puzzle), Mode::Prove, &mut answer);
        answer[0]
    }

    /// Solves each puzzle into the answer at the same index. It allocates nothing, except that
    /// [`Mode::Smallest`] does for puzzles with several solutions.
    ///
    /// # Panics
    ///
    /// If the slices differ in length.
    pub fn solve_batch(&self, puzzles: &[Grid], mode: Mode, answers: &mut [Answer]) {
        self.decide(puzzles, if mode == Mode::First { 1 } else { 2 }, Keep::First, answers);
        if mode == Mode::Smallest {
            self.lower_to_smallest(puzzles, answers);
        }
    }

    /// Proves each puzzle's status, without the cost of writing down solutions.
    pub(crate) fn statuses(&self, puzzles: &[Grid]) -> impl Iterator<Item = Status> + use<> {
        let mut answers = vec![Answer::default(); puzzles.len()];
        self.decide(puzzles, 2, Keep::None, &mut answers);
        answers.into_iter().map(|answer| answer.status())
    }

    /// Searches for one or two solutions, and rescues the puzzles that the lanes give up on.
    fn decide(&self, puzzles: &[Grid], limit: u64, keep: Keep<'_>, answers: &mut [Answer]) {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        self.kernel.search(puzzles, answers, Goal { keep, ..Goal::up_to(limit, &self.cancel) });
        for (puzzle, answer) in puzzles.iter().zip(answers) {
            if answer.gave_up {
                let wasted = answer.guesses;
                *answer = rescue::search(puzzle, limit);
                answer.guesses = answer.guesses.saturating_add(wasted);
            }
            answer.unproved = limit == 1;
        }
    }
}
