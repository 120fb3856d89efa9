//! The way into the search, for a batch of 9x9 puzzles.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::answer::{Answer, Mode};
use super::effort::Effort;
use super::kernel::Kernel;
use super::lanes::{Exclusion, Goal, Keep, MANY_CLUES, Report, Selection, Strength};
use crate::control::{Cancel, Helpers, Task};
use crate::grid::{Grid, Puzzle};

/// The vector search takes about 10 ms for so many dead ends, which is what the learning search takes for a puzzle
/// that traps it.
const USUAL_HAND_OVER: u64 = 8192;

/// Whom to tell of a puzzle that takes long, and when.
#[derive(Clone)]
pub(super) struct SlowReport {
    pub every: Duration,
    pub report: Arc<dyn Fn(&Puzzle) + Send + Sync>,
}

impl fmt::Debug for SlowReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlowReport").field("every", &self.every).finish_non_exhaustive()
    }
}

/// Solves puzzles on the calling thread.
///
/// Its speed comes from working on many puzzles at once, so hand it batches of a few hundred or more.
///
/// ```
/// use gridmill_core::{Answer, Grid, Mode, Solver, Status};
///
/// let puzzles = [Grid::EMPTY; 100];
/// let mut answers = [Answer::default(); 100];
/// Solver::new().solve_batch(&puzzles, Mode::Prove, &mut answers);
/// assert_eq!(answers[99].status(), Status::Multiple);
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(super) kernel: Kernel,
    /// Once this is set, results are incomplete and the caller must discard them.
    cancel: Cancel,
    /// The threads that help with a large count.
    helpers: Option<Arc<dyn Helpers>>,
    pub(super) effort: Effort,
    /// The dead ends after which the vector search hands a puzzle to the learning one.
    pub(super) hand_over: u64,
    pub(super) slow: Option<SlowReport>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::with_kernel(Kernel::default())
    }
}

impl Solver {
    /// A solver on the fastest kernel.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver on the given kernel.
    pub fn with_kernel(kernel: Kernel) -> Solver {
        let effort = Effort::default();
        Solver {
            kernel,
            cancel: Cancel::new(),
            helpers: None,
            effort,
            hand_over: USUAL_HAND_OVER,
            slow: None,
        }
    }

    /// Bounds the work on each puzzle that is not a classic 9x9 one.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Solver {
        Solver { effort, ..self }
    }

    /// Sets the dead ends after which the vector search hands a puzzle to the learning search. With 0, every puzzle
    /// that does not run in the lanes goes there at once. That changes no status and no count, so it serves to test
    /// and to measure the two searches.
    #[must_use]
    pub fn with_hand_over(self, dead_ends: u64) -> Solver {
        Solver { hand_over: dead_ends, ..self }
    }

    /// Makes the solver call `report` at this interval for as long as it works on one puzzle. A classic 9x9
    /// puzzle is never reported.
    #[must_use]
    pub fn with_slow_report(
        self,
        every: Duration,
        report: impl Fn(&Puzzle) + Send + Sync + 'static,
    ) -> Solver {
        Solver { slow: Some(SlowReport { every, report: Arc::new(report) }), ..self }
    }

    /// Makes the solver stop early once a switch is set. Its results are then incomplete, and must be discarded.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Solver {
        Solver { cancel, ..self }
    }

    /// Lends the solver some threads, which help with a long count, list or rating.
    #[must_use]
    pub fn with_helpers(self, helpers: Arc<dyn Helpers>) -> Solver {
        Solver { helpers: Some(helpers), ..self }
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
    pub(super) fn threads(&self) -> usize {
        self.helpers.as_ref().map_or(1, |helpers| helpers.threads())
    }

    /// Works through some items with the help of any idle threads.
    pub(crate) fn share<T: Send + 'static, R: Send + 'static>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Vec<R> {
        let helpers = match &self.helpers {
            Some(helpers) if items.len() > 1 => helpers,
            _ => return items.into_iter().map(work).collect(),
        };
        let work = Arc::new(work);
        let (sender, receiver) = mpsc::channel();
        let mut tasks: Vec<Task> = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            let work = Arc::clone(&work);
            let sender = sender.clone();
            tasks.push(Box::new(move || drop(sender.send((index, work(item))))));
        }
        let count = tasks.len();
        helpers.run_all(tasks);

        let mut results: Vec<(usize, R)> = receiver.try_iter().collect();
        assert_eq!(results.len(), count, "the helpers must run every task");
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Whether the solver's [`Cancel`] has been set, so that its results are incomplete.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// Solves one puzzle and proves whether the solution is unique.
    pub fn solve(&self, puzzle: &Grid) -> Answer {
        let mut answer = [Answer::default()];
        self.solve_batch(std::slice::from_ref(puzzle), Mode::Prove, &mut answer);
        answer[0]
    }

    /// Solves each puzzle into the answer at the same index. It allocates nothing, with two exceptions.
    /// [`Mode::Smallest`] does for puzzles with several solutions, and the rare grid that needs the learning search
    /// gets memory that the thread then keeps for later ones.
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

    /// Whether each clue is redundant, given the rest of a puzzle that has one solution with it.
    /// That is so if the cell can take no other digit, which is quicker to show than uniqueness.
    pub(crate) fn are_redundant(&self, rests: &[Grid], clues: &[Exclusion]) -> Vec<bool> {
        let mut answers = vec![Answer::default(); rests.len()];
        let watch = |_: &[Answer]| self.go_on();
        let goal = Goal { exclusions: clues, strength: Strength::Light, ..Goal::up_to(1, &watch) };
        self.kernel.search(rests, &mut answers, goal);
        let is_redundant = |(rest, answer): (&Grid, &Answer)| match answer.gave_up() {
            true => self.rescue(rest, 2).solutions == 1,
            false => answer.solutions == 0,
        };
        rests.iter().zip(&answers).map(is_redundant).collect()
    }

    /// Searches for one or two solutions, with the effort that suits each puzzle.
    pub(super) fn decide(&self, puzzles: &[Grid], limit: u64, answers: &mut [Answer]) {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let watch = |_: &[Answer]| self.go_on();
        let goal = |strength, selection| Goal {
            keep: Keep::First,
            strength,
            selection,
            ..Goal::up_to(limit, &watch)
        };
        if puzzles.iter().all(|puzzle| puzzle.clues() < MANY_CLUES) {
            self.search_or_rescue(puzzles, answers, goal(Strength::Thorough, Selection::All));
        } else if self
            .search_or_rescue(puzzles, answers, goal(Strength::Light, Selection::WithManyClues))
            .has_deferred
        {
            self.search_or_rescue(puzzles, answers, goal(Strength::Thorough, Selection::Deferred));
        }
    }

    fn search_or_rescue(&self, puzzles: &[Grid], answers: &mut [Answer], goal: Goal<'_>) -> Report {
        let limit = goal.limit;
        let report = self.kernel.search(puzzles, answers, goal);
        if !report.has_given_up {
            return report;
        }
        for (puzzle, answer) in puzzles.iter().zip(answers).filter(|(_, answer)| answer.gave_up()) {
            let rescued = self.rescue(puzzle, limit);
            let guesses = rescued.guesses.saturating_add(answer.guesses);
            *answer = Answer { guesses, unproved: answer.unproved, ..rescued };
        }
        report
    }

    pub(super) fn go_on(&self) -> ControlFlow<()> {
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
