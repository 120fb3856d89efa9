//! The puzzles that have yet to start, and loading them into idle lanes.

use fearless_simd::Simd;

use super::board::{Board, SLOT_OF};
use super::goal::{Exclusion, Goal, Keep, MANY_CLUES, Report, Selection};
use super::transfer::Staging;
use super::twin::has_twin;
use super::vector::{Lanes, MAX_LANES, stage};
use crate::grid::{ALL_DIGITS, Grid, bits, digit_bit};
use crate::solver::answer::{Answer, Progress};

/// A board, and the puzzles that its lanes are on.
pub(super) struct Workspace<S: Simd> {
    pub board: Board<S>,
    pub busy: u64,
    pub puzzle_of: [usize; MAX_LANES],
}

impl<S: Simd> Workspace<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Workspace { board: Board::new(simd), busy: 0, puzzle_of: [0; MAX_LANES] }
    }

    #[inline(always)]
    pub fn idle(&self) -> u64 {
        Lanes::<S>::EVERY & !self.busy
    }
}

/// Where lanes get their puzzles, and leave their solutions.
pub(super) struct Feed<'a, 'goal, S: Simd> {
    simd: S,
    staging: Staging<S>,
    puzzles: &'a [Grid],
    next: usize,
    pub answers: &'a mut [Answer],
    pub goal: Goal<'goal>,
    pub report: Report,
}

impl<'a, 'goal, S: Simd> Feed<'a, 'goal, S> {
    #[inline(always)]
    pub fn new(simd: S, puzzles: &'a [Grid], answers: &'a mut [Answer], goal: Goal<'goal>) -> Self {
        let report = Report {
            has_given_up: false,
            has_deferred: false,
            #[cfg(test)]
            lanes: Lanes::<S>::COUNT,
        };
        Feed { simd, staging: Staging::new(simd), puzzles, next: 0, answers, goal, report }
    }

    /// Whether every puzzle has started.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next == self.puzzles.len()
    }

    /// Starts a puzzle in each idle lane, while there are any.
    #[inline(always)]
    pub fn start_puzzles(&mut self, workspace: &mut Workspace<S>) {
        let (mut idle, mut next) = (workspace.idle(), self.next);
        while idle != 0 && next < self.puzzles.len() {
            let (puzzle, answer) = (&self.puzzles[next], &mut self.answers[next]);
            match self.goal.selection {
                Selection::WithManyClues if puzzle.clues() < MANY_CLUES => {
                    answer.progress = Progress::Deferred;
                    self.report.has_deferred = true;
                }
                Selection::Deferred if answer.progress != Progress::Deferred => {
                    let later = self.answers[next + 1..].iter();
                    next += later.take_while(|answer| answer.progress != Progress::Deferred).count();
                }
                _ => {
                    let lane = idle.trailing_zeros() as usize % Lanes::<S>::COUNT;
                    idle &= idle - 1;
                    self.staging.put(lane, puzzle);
                    workspace.puzzle_of[lane] = next;
                    (answer.progress, answer.guesses, answer.solutions) = (Progress::Searched, 0, 0);
                    answer.unproved = self.goal.limit == 1;
                }
            }
            next += 1;
        }
        self.next = next;
        let starting = workspace.idle() & !idle;
        if starting == 0 {
            return;
        }
        stage!(self.simd, self.staging.load(self.simd, &mut workspace.board, starting));
        workspace.busy |= starting;
        if !self.goal.exclusions.is_empty() {
            for lane in bits(starting) {
                let Exclusion { cell, digit } = self.goal.exclusions[workspace.puzzle_of[lane]];
                let slot = usize::from(SLOT_OF[usize::from(cell)]);
                workspace.board.slots_mut()[slot].set(lane, ALL_DIGITS ^ digit_bit(digit));
            }
        }
    }

    /// Whether a puzzle's first solution was kept, and shows that there is a second.
    #[inline(always)]
    pub fn kept_solution_has_twin(&self, puzzle: usize) -> bool {
        let (simd, solution) = (self.simd, &self.answers[puzzle].first_solution);
        matches!(self.goal.keep, Keep::First)
            && self.goal.extra.is_none()
            && stage!(simd, has_twin(simd, &self.puzzles[puzzle], solution))
    }

    /// Writes down the solutions in some lanes, if the goal keeps them. `first` are the puzzles' first.
    #[inline(always)]
    pub fn keep_solutions(&mut self, workspace: &Workspace<S>, solved: u64, first: u64) {
        let kept = match self.goal.keep {
            Keep::None => 0,
            Keep::First => first,
            Keep::All(_) => solved,
        };
        if kept != 0 {
            stage!(self.simd, self.staging.store(self.simd, &workspace.board, kept));
        }
        for lane in bits(kept) {
            let lane = lane % Lanes::<S>::COUNT;
            let solution = &mut self.answers[workspace.puzzle_of[lane]].first_solution;
            self.staging.get(lane, solution);
            if let Keep::All(solutions) = &mut self.goal.keep {
                solutions[workspace.puzzle_of[lane]].push(*solution);
            }
        }
    }
}
