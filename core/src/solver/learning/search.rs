//! The loop of guessing, propagating and learning.

use std::ops::ControlFlow;

use super::analysis::Reasons;
use super::literal::{Conflict, Reason};
use super::memory::Memory;
use super::schedule::Schedule;
use super::symmetry::with_first_row_fixed;
use crate::grid::Puzzle;
use crate::solver::candidates::Candidates;
use crate::solver::found::{Found, Limits};

/// The steps between two calls of the watcher.
const WATCH_EVERY: u64 = 32;

/// How a run of guesses ends.
enum Descent {
    Solution,
    DeadEnd(Conflict),
    OutOfGuesses,
}

/// A search that can be taken up again where it paused.
pub(in crate::solver) struct Learner<'a> {
    memory: Memory,
    limits: &'a Limits<'a>,
    found: Found,
    /// The solutions that each one found stands for.
    renamings: u64,
    schedule: Schedule,
    /// The dead ends and solutions so far.
    steps: u64,
    dead_ends_since_solution: u64,
    /// The literals at the start of the trail whose consequences have been drawn.
    propagated: usize,
    /// The guesses that a restart or a jump must not take back, because solutions below them have been counted.
    floor: u32,
    is_finished: bool,
}

impl Drop for Learner<'_> {
    fn drop(&mut self) {
        self.memory.give_back();
    }
}

impl<'a> Learner<'a> {
    pub fn new(puzzle: &Candidates, limits: &'a Limits<'a>) -> Learner<'a> {
        let (searched, renamings) = with_first_row_fixed(puzzle).unwrap_or_else(|| (puzzle.clone(), 1));
        let mut memory = Memory::take();
        let is_finished = limits.solutions == 0 || memory.start(&searched).is_err();
        Learner {
            memory,
            limits,
            found: Found::nothing_in(puzzle),
            renamings,
            schedule: Schedule::new(),
            steps: 0,
            dead_ends_since_solution: 0,
            propagated: 0,
            floor: 0,
            is_finished,
        }
    }

    /// Searches through so many dead ends and solutions, and breaks if the search has finished.
    pub fn advance(&mut self, steps: u64) -> ControlFlow<()> {
        let last_step = self.steps.saturating_add(steps);
        while !self.is_finished && self.steps < last_step {
            self.is_finished = self.step().is_break();
        }
        if self.is_finished { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Searches until one of the limits is reached.
    pub fn finish(mut self) -> Found {
        let _ = self.advance(u64::MAX);
        let nothing = Found::nothing_in(&self.found.settled);
        std::mem::replace(&mut self.found, nothing)
    }

    fn step(&mut self) -> ControlFlow<()> {
        match self.descend() {
            Descent::OutOfGuesses => return ControlFlow::Break(()),
            Descent::Solution => {
                self.count_solution();
                if self.found.solutions == self.limits.solutions {
                    return ControlFlow::Break(());
                }
                self.try_other_side()?;
            }
            Descent::DeadEnd(_) if self.memory.assignment.level() == self.floor => self.try_other_side()?,
            Descent::DeadEnd(_) if self.dead_ends_since_solution == self.limits.dead_ends => {
                self.found.gave_up = true;
                return ControlFlow::Break(());
            }
            Descent::DeadEnd(conflict) => self.learn(conflict),
        }
        self.restart_if_due();
        self.steps += 1;
        if self.steps.is_multiple_of(WATCH_EVERY) {
            (self.limits.watch)(self.found.solutions)?;
        }
        ControlFlow::Continue(())
    }

    /// Guesses and propagates until the grid is full or a rule is broken.
    fn descend(&mut self) -> Descent {
        loop {
            if let Err(conflict) = self.propagate() {
                return Descent::DeadEnd(conflict);
            }
            if self.found.guesses == 0 && self.renamings == 1 {
                self.note_settled();
            }
            let Memory { assignment, order, .. } = &mut self.memory;
            if assignment.is_complete() {
                return Descent::Solution;
            }
            self.found.guesses = self.found.guesses.saturating_add(1);
            match order.choose(assignment) {
                Some(guess) if self.found.guesses <= self.limits.guesses => assignment.guess(guess),
                _ => return Descent::OutOfGuesses,
            }
        }
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let Memory { cells, assignment, clauses, propagators, .. } = &mut self.memory;
        let mut woken = self.propagated;
        loop {
            while let Some(&literal) = assignment.trail.get(self.propagated) {
                self.propagated += 1;
                if literal.is_placement() {
                    assignment.remove_rivals(literal.variable())?;
                }
                clauses.propagate(!literal, assignment)?;
            }
            let Some(model) = self.found.settled.model.as_deref() else { return Ok(()) };
            let mut last_cell = None;
            for literal in &assignment.trail[woken..] {
                let cell = cells.cell_of[literal.variable() as usize];
                if last_cell.replace(cell) != Some(cell) {
                    propagators.wake(cell);
                }
            }
            woken = self.propagated;
            propagators.run(model, self.limits.level, cells, assignment)?;
            if self.propagated == assignment.trail.len() {
                return Ok(());
            }
        }
    }

    fn note_settled(&mut self) {
        for (number, cell) in self.memory.cells.list.iter().enumerate() {
            self.found.settled.set(number, cell.open_digits(&self.memory.assignment));
        }
    }

    fn count_solution(&mut self) {
        self.found.solutions = self.found.solutions.saturating_add(self.renamings).min(self.limits.solutions);
        self.dead_ends_since_solution = 0;
        if self.found.first.is_none() {
            let grid = self.found.first.insert(Puzzle::empty(self.found.settled.shape));
            for (digit, cell) in grid.cells_mut().iter_mut().zip(&self.memory.cells.list) {
                *digit = cell.open_digits(&self.memory.assignment).trailing_zeros() as u8 + 1;
            }
        }
    }

    fn go_back_to(&mut self, level: u32) {
        let Memory { assignment, order, propagators, .. } = &mut self.memory;
        assignment.go_back_to(level, |variable| order.reopen(variable));
        propagators.clear_queue();
        self.propagated = assignment.trail.len();
    }

    /// Everything below the last guess has been searched, so its opposite is taken. No clause has to block the
    /// solutions that were found, which keeps a long count's memory bounded. It breaks if no guess is left.
    fn try_other_side(&mut self) -> ControlFlow<()> {
        let assignment = &self.memory.assignment;
        let Some(level) = assignment.level().checked_sub(1) else { return ControlFlow::Break(()) };
        let guess = assignment.trail[assignment.end_of_level(level)];
        self.go_back_to(level);
        self.floor = level;
        self.memory.assignment.set(!guess, Reason::Assumed);
        ControlFlow::Continue(())
    }

    /// Learns a clause, and jumps back to the earliest level at which it forces its first literal.
    fn learn(&mut self, conflict: Conflict) {
        let Memory { cells, assignment, clauses, order, analysis, .. } = &mut self.memory;
        let model = self.found.settled.model.as_deref();
        self.dead_ends_since_solution += 1;
        order.note_trail(&assignment.trail[..assignment.end_of_level(assignment.level() - 1)]);
        let glue = analysis.learn_from(conflict, Reasons { assignment, clauses, cells, model });
        for &variable in &analysis.involved {
            order.reward(variable);
        }
        order.end_dead_end();
        for &clause in &analysis.used_clauses {
            clauses.note_use(clause);
        }
        let forced = analysis.clause[0];
        let level = analysis.clause.get(1).map_or(0, |&second| assignment.cause(second).level);
        let clause = clauses.add(&analysis.clause, glue);
        self.go_back_to(level.max(self.floor));
        self.memory.assignment.set(forced, Reason::Clause(clause));
    }

    fn restart_if_due(&mut self) {
        let clauses = &self.memory.clauses;
        let needs_clean_up = self.schedule.take_clean_up(clauses.len()) || clauses.is_too_large();
        let needs_restart = self.schedule.take_restart();
        if (needs_restart || needs_clean_up) && self.memory.assignment.level() > self.floor {
            self.go_back_to(self.floor);
        }
        if needs_restart && self.schedule.ends_best_trail() {
            self.memory.order.forget_best_len();
        }
        if needs_clean_up {
            self.memory.assignment.forget_clauses();
            self.memory.clauses.clean_up();
        }
    }
}
