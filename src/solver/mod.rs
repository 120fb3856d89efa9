//! The solver: each SIMD lane runs a depth-first search on its own puzzle.
//!
//! `intake` settles what the rules alone can. For the rest, `search` drives rounds of `sweep` (propagate), `choose` (pick guesses) and `trail` (guess and
//! backtrack) over a `board`, which `transfer` fills and empties. `docs/kernel.md` is the guide.
//! `sized` is a second solver, for other sizes and pencil marks. Nothing here does I/O.

// Plain index loops unroll into straight vector code. Iterator adapters and their closures are
// compiled without the kernel's instructions unless they happen to be inlined.
#![allow(clippy::needless_range_loop)]

mod answer;
mod board;
mod choose;
mod count;
mod feed;
mod goal;
mod intake;
mod kernel;
mod lanes;
mod list;
mod native;
mod rescue;
mod search;
mod sized;
mod smallest;
mod sweep;
mod together;
mod trail;
mod transfer;
mod twin;

use std::ops::ControlFlow;

pub use answer::{Answer, Mode, Status};
pub(crate) use goal::Exclusion;
use goal::{Effort, Goal, Keep, MANY_CLUES, Report, Selection};
pub use kernel::{Kernel, UnknownKernel};
pub use sized::SizedAnswer;

use crate::cancel::Cancel;
use crate::puzzle::Grid;
use crate::threads::Threads;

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
    /// The threads of the engine that lent this solver, which help with a large count.
    helpers: Option<Threads>,
}

impl Solver {
    /// A solver on the fastest kernel.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver on the given kernel.
    pub fn with_kernel(kernel: Kernel) -> Solver {
        Solver { kernel, ..Solver::default() }
    }

    pub(crate) fn of_engine(kernel: Kernel, cancel: Cancel, threads: Threads) -> Solver {
        Solver { kernel, cancel, helpers: Some(threads) }
    }

    /// The instructions that work other than the search may use.
    pub(crate) fn level(&self) -> fearless_simd::Level {
        self.kernel.level()
    }

    /// The solver for work that is shared out, which must not keep the threads alive.
    pub(crate) fn without_helpers(&self) -> Solver {
        Solver { helpers: None, ..self.clone() }
    }

    /// The threads that may work on what is shared.
    fn threads(&self) -> usize {
        self.helpers.as_ref().map_or(1, Threads::count)
    }

    /// Works through some items with the help of any idle threads.
    pub(crate) fn share<T: Send + 'static, R: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Vec<R> {
        match &self.helpers {
            Some(helpers) if items.len() > 1 => helpers.share(items, work),
            _ => items.into_iter().map(work).collect(),
        }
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
        self.decide(puzzles, if mode == Mode::First { 1 } else { 2 }, answers);
        if mode == Mode::Smallest {
            self.lower_to_smallest(puzzles, answers);
        }
    }

    /// The guesses that the thorough search makes for each puzzle, which are the same in every version.
    ///
    /// [`Answer::guesses`] can differ from these for a puzzle with many clues, which gets a lighter search.
    pub fn guesses(&self, puzzles: &[Grid], mode: Mode) -> Vec<u32> {
        let limit = if mode == Mode::First { 1 } else { 2 };
        let mut answers = vec![Answer::default(); puzzles.len()];
        self.search_or_rescue(puzzles, &mut answers, Goal::up_to(limit, &|_| self.go_on()));
        answers.iter().map(Answer::guesses).collect()
    }

    /// Turns the guesses of some puzzles' answers into those that [`Solver::guesses`] gives.
    pub(crate) fn make_guesses_thorough(&self, guesses: &mut [u32], puzzles: &[Grid], mode: Mode) {
        let of_light_search = puzzles.iter().zip(guesses).filter(|(puzzle, _)| puzzle.clues() >= MANY_CLUES);
        let (puzzles, places): (Vec<Grid>, Vec<&mut u32>) = of_light_search.unzip();
        for (place, thorough) in places.into_iter().zip(self.guesses(&puzzles, mode)) {
            *place = thorough;
        }
    }

    /// Whether each clue is redundant, given the rest of a puzzle that has one solution with it.
    /// That is so if the cell can take no other digit, which is quicker to show than uniqueness.
    pub(crate) fn are_redundant(&self, rests: &[Grid], clues: &[Exclusion]) -> Vec<bool> {
        let mut answers = vec![Answer::default(); rests.len()];
        let watch = |_: &[Answer]| self.go_on();
        let goal = Goal { exclusions: clues, effort: Effort::Light, ..Goal::up_to(1, &watch) };
        self.kernel.search(rests, &mut answers, goal);
        let is_redundant = |(rest, answer): (&Grid, &Answer)| match answer.gave_up() {
            true => rescue::search(rest, 2).solutions == 1,
            false => answer.solutions == 0,
        };
        rests.iter().zip(&answers).map(is_redundant).collect()
    }

    /// Searches for one or two solutions, with the effort that suits each puzzle.
    fn decide(&self, puzzles: &[Grid], limit: u64, answers: &mut [Answer]) {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let watch = |_: &[Answer]| self.go_on();
        let goal =
            |effort, selection| Goal { keep: Keep::First, effort, selection, ..Goal::up_to(limit, &watch) };
        if puzzles.iter().all(|puzzle| puzzle.clues() < MANY_CLUES) {
            self.search_or_rescue(puzzles, answers, goal(Effort::Thorough, Selection::All));
        } else if self
            .search_or_rescue(puzzles, answers, goal(Effort::Light, Selection::WithManyClues))
            .has_deferred
        {
            self.search_or_rescue(puzzles, answers, goal(Effort::Thorough, Selection::Deferred));
        }
    }

    fn search_or_rescue(&self, puzzles: &[Grid], answers: &mut [Answer], goal: Goal<'_>) -> Report {
        let limit = goal.limit;
        let report = self.kernel.search(puzzles, answers, goal);
        if !report.has_given_up {
            return report;
        }
        for (puzzle, answer) in puzzles.iter().zip(answers).filter(|(_, answer)| answer.gave_up()) {
            let rescued = rescue::search(puzzle, limit);
            let guesses = rescued.guesses.saturating_add(answer.guesses);
            *answer = Answer { guesses, unproved: answer.unproved, ..rescued };
        }
        report
    }

    fn go_on(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
