//! What can be asked about one puzzle of any form.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Instant;

use super::answer::{Mode, Status};
use super::batch::Solver;
use super::candidates::Candidates;
use super::effort::OutOfEffort;
use super::found::{Found, Limits};
use super::general::Solutions;
use super::together::{Count, Part, WORTH_SHARING, Watch};
use crate::grid::{Form, Puzzle, Puzzles, Shape, bits};

/// The guesses that are spent on a puzzle only to tell how an input should be read.
const GUESSES_FOR_A_HINT: u32 = 200;

/// The parts of a long count. Their number is fixed, so that whether one of them is past the solver's effort does not
/// depend on the threads.
const PARTS_OF_A_COUNT: usize = 512;

fn status_of(solutions: u64, mode: Mode) -> Status {
    match solutions {
        0 => Status::Unsolvable,
        _ if mode == Mode::First => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}

fn as_tiny(puzzle: &Puzzle) -> Option<[u8; 16]> {
    puzzle.cells().try_into().ok().filter(|_| puzzle.form() == Form::TINY)
}

impl Solver {
    /// Gives the status and the guesses of one of some puzzles, and fills in any solution.
    #[inline(always)]
    pub(super) fn solve_one(
        &self,
        puzzles: &Puzzles,
        index: usize,
        mode: Mode,
        solution: &mut [u8],
    ) -> (Status, u32) {
        if puzzles.form(index) == Form::TINY
            && let Ok(puzzle) = puzzles.bytes(index).try_into()
            && let Ok(place) = <&mut [u8; 16]>::try_from(&mut *solution)
        {
            let Some((smallest, has_others)) = Solutions::of(puzzle).smallest() else {
                return (Status::Unsolvable, 0);
            };
            *place = *smallest;
            return (status_of(1 + u64::from(has_others), mode), 0);
        }
        self.work_on(&puzzles.get(index)).solve(mode, solution)
    }

    /// Starts the work on one puzzle, which may take many searches.
    pub(crate) fn work_on<'a>(&'a self, puzzle: &'a Puzzle) -> Work<'a> {
        Work { solver: self, puzzle, next_report: Cell::new(None) }
    }

    /// A puzzle's status if a search of a few hundred guesses shows it, and otherwise `None`.
    pub fn likely_status(&self, puzzle: &Puzzle) -> Option<Status> {
        let found = self.search_within(&Candidates::of(puzzle), 2, GUESSES_FOR_A_HINT);
        let is_complete = found.guesses <= GUESSES_FOR_A_HINT && !found.gave_up;
        is_complete.then(|| status_of(found.solutions, Mode::Prove))
    }

    fn search_within(&self, puzzle: &Candidates, solutions: u64, guesses: u32) -> Found {
        self.search(puzzle, &Limits { guesses, ..self.limits(solutions, &|_| self.go_on()) })
    }

    /// What the rules alone leave of some candidates.
    fn settled(&self, puzzle: &Candidates) -> Candidates {
        self.search_within(puzzle, 1, 0).settled
    }
}

/// The work on one puzzle. If it takes long, the solver's caller is told which puzzle that is.
pub(crate) struct Work<'a> {
    solver: &'a Solver,
    puzzle: &'a Puzzle,
    /// Most puzzles are done before a search first looks up from its work, so they never read the time.
    next_report: Cell<Option<Instant>>,
}

/// A part of a puzzle whose solutions have yet to be listed.
struct Branch {
    candidates: Candidates,
    /// One of its solutions, if one is known. It then needs no search.
    witness: Option<Puzzle>,
}

impl Work<'_> {
    /// Gives the puzzle's status and the guesses, and fills in any solution.
    #[inline(never)]
    fn solve(&self, mode: Mode, solution: &mut [u8]) -> (Status, u32) {
        let found = self.search(&Candidates::of(self.puzzle), if mode == Mode::First { 1 } else { 2 });
        if found.gave_up {
            return (Status::Unknown, found.guesses);
        }
        let mut keep = |shown: &Puzzle| {
            solution.copy_from_slice(shown.cells());
            ControlFlow::Break(())
        };
        if mode == Mode::Smallest && found.solutions > 1 {
            let whole = Branch { candidates: found.settled, witness: found.first };
            if self.list_branch(whole, &mut keep).is_err() {
                return (Status::Unknown, found.guesses);
            }
        } else if let Some(first) = &found.first {
            let _ = keep(first);
        }
        (status_of(found.solutions, mode), found.guesses)
    }

    /// Counts the puzzle's solutions, stopping at `limit`.
    pub(super) fn count(&self, limit: u64) -> Result<u64, OutOfEffort> {
        if let Some(tiny) = as_tiny(self.puzzle) {
            return Ok(Solutions::of(&tiny).count().min(limit));
        }
        let candidates = Candidates::of(self.puzzle);
        let found = self.search(&candidates, limit.min(WORTH_SHARING));
        let mut count = Count { solutions: found.solutions, gave_up: found.gave_up };
        if count.solutions == WORTH_SHARING && limit > WORTH_SHARING {
            count = self.solver.count_together(candidates, limit, PARTS_OF_A_COUNT);
        }
        if count.gave_up && count.solutions < limit { Err(OutOfEffort) } else { Ok(count.solutions) }
    }

    /// Visits the puzzle's solutions in lexicographic order, until `visit` breaks.
    pub(super) fn list(&self, visit: &mut dyn FnMut(&Puzzle) -> ControlFlow<()>) -> Result<(), OutOfEffort> {
        self.list_branch(Branch { candidates: Candidates::of(self.puzzle), witness: None }, visit)
    }

    /// A solution of a puzzle that was made from this one, in which a cell has one of some digits, whatever that
    /// puzzle gives for it.
    pub fn solution_with(
        &self,
        puzzle: &Puzzle,
        cell: usize,
        digits: u64,
    ) -> Result<Option<Puzzle>, OutOfEffort> {
        let digits = digits & puzzle.shape().digit_set();
        let Some(mut tiny) = as_tiny(puzzle) else {
            let mut candidates = Candidates::of(puzzle);
            candidates.set(cell, digits);
            let found = self.search(&candidates, 1);
            return if found.gave_up { Err(OutOfEffort) } else { Ok(found.first) };
        };
        Ok(bits(digits).find_map(|bit| {
            tiny[cell] = bit as u8 + 1;
            Solutions::of(&tiny).smallest().map(|(solution, _)| Puzzle::of_cells(Shape::TINY, solution))
        }))
    }

    /// Whether a puzzle with one solution, which was made from this one, keeps it without one of its clues.
    pub fn is_redundant(&self, puzzle: &Puzzle, cell: usize) -> Result<bool, OutOfEffort> {
        Ok(self.solution_with(puzzle, cell, !puzzle.allowed(cell))?.is_none())
    }

    /// Whether a puzzle that was made from this one has more than one solution.
    pub fn has_several_solutions(&self, puzzle: &Puzzle) -> Result<bool, OutOfEffort> {
        let found = self.search(&Candidates::of(puzzle), 2);
        if found.gave_up { Err(OutOfEffort) } else { Ok(found.solutions > 1) }
    }

    fn list_branch(
        &self,
        whole: Branch,
        visit: &mut dyn FnMut(&Puzzle) -> ControlFlow<()>,
    ) -> Result<(), OutOfEffort> {
        let mut branch = whole;
        // The branches that come later, with the next one on top.
        let mut later = Vec::new();
        loop {
            match self.settle(branch)? {
                Some((settled, witness)) => match settled.first_open() {
                    Some(cell) => later.push(Choice { untried: settled.get(cell), cell, settled, witness }),
                    None if visit(&witness).is_break() => return Ok(()),
                    None => {}
                },
                None if self.solver.is_cancelled() => return Ok(()),
                None => {}
            }
            let Some(choice) = later.last_mut() else { return Ok(()) };
            branch = choice.take_lowest();
            if choice.untried == 0 {
                later.pop();
            }
        }
    }

    /// What the rules leave of a branch's candidates, and one of its solutions, unless it has none.
    fn settle(&self, branch: Branch) -> Result<Option<(Candidates, Puzzle)>, OutOfEffort> {
        if self.solver.is_cancelled() {
            return Ok(None);
        }
        if let Some(witness) = branch.witness {
            return Ok(Some((self.solver.settled(&branch.candidates), witness)));
        }
        let found = self.search(&branch.candidates, 1);
        if found.gave_up { Err(OutOfEffort) } else { Ok(found.first.map(|witness| (found.settled, witness))) }
    }

    fn search(&self, candidates: &Candidates, solutions: u64) -> Found {
        let watch = |_| {
            self.report_if_slow();
            self.solver.go_on()
        };
        self.solver.search(candidates, &self.solver.limits(solutions, &watch))
    }

    fn report_if_slow(&self) {
        let Some(slow) = &self.solver.slow else { return };
        let now = Instant::now();
        let due = self.next_report.get().unwrap_or(now + slow.every);
        if now < due {
            self.next_report.set(Some(due));
        } else {
            self.next_report.set(Some(now + slow.every));
            (slow.report)(self.puzzle);
        }
    }
}

/// The digits of a cell that a listing has yet to try.
struct Choice {
    settled: Candidates,
    witness: Puzzle,
    cell: usize,
    untried: u64,
}

impl Choice {
    fn take_lowest(&mut self) -> Branch {
        let bit = self.untried.trailing_zeros();
        self.untried ^= 1 << bit;
        let has_witness = u32::from(self.witness.cells()[self.cell]) == bit + 1;
        Branch {
            candidates: self.settled.with(self.cell, 1 << bit),
            witness: has_witness.then(|| self.witness.clone()),
        }
    }
}

impl Part for Candidates {
    fn split(&self, solver: &Solver) -> Option<Vec<Candidates>> {
        let settled = solver.settled(self);
        let cell = settled.first_open()?;
        Some(bits(settled.get(cell)).map(|bit| settled.with(cell, 1 << bit)).collect())
    }

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> Count {
        let found = solver.search(self, &solver.limits(limit, watch));
        Count { solutions: found.solutions, gave_up: found.gave_up }
    }
}
