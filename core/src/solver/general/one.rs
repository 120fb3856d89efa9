//! What can be asked about one puzzle of any form.

use std::ops::ControlFlow;

use super::candidates::Candidates;
use super::search::{Effort, Found, search};
use super::tiny::Solutions;
use crate::grid::{Form, Puzzle, Puzzles, Shape, bits, digit_bit};
use crate::solver::answer::{Mode, Status};
use crate::solver::batch::Solver;
use crate::solver::together::{Part, Watch};

/// The guesses that are spent on a puzzle only to tell how an input should be read.
const GUESSES_FOR_A_HINT: u32 = 200;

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
    pub(in crate::solver) fn solve_one(
        &self,
        puzzles: &Puzzles,
        index: usize,
        mode: Mode,
        solution: &mut [u8],
    ) -> (Status, u32) {
        if puzzles.form(index) == Form::TINY
            && let (Ok(puzzle), Ok(place)) =
                (puzzles.bytes(index).try_into(), <&mut [u8; 16]>::try_from(&mut *solution))
        {
            let Some((smallest, has_others)) = Solutions::of(puzzle).smallest() else {
                return (Status::Unsolvable, 0);
            };
            *place = *smallest;
            return (status_of(1 + u64::from(has_others), mode), 0);
        }
        self.search_one(&puzzles.get(index), mode, solution)
    }

    #[inline(never)]
    pub(crate) fn search_one(&self, puzzle: &Puzzle, mode: Mode, solution: &mut [u8]) -> (Status, u32) {
        let found = self.search_up_to(&Candidates::of(puzzle), if mode == Mode::First { 1 } else { 2 });
        let shown = match found.first {
            Some(_) if mode == Mode::Smallest && found.solutions > 1 => self
                .list_from(found.settled, found.first, &mut |solution| ControlFlow::Break(solution.clone()))
                .break_value(),
            first => first,
        };
        if let Some(shown) = shown {
            solution.copy_from_slice(shown.cells());
        }
        (status_of(found.solutions, mode), found.guesses)
    }

    /// Counts the solutions of a puzzle of any size, or of pencil marks, stopping at `limit`.
    pub(in crate::solver) fn count_one(&self, puzzle: &Puzzle, limit: u64) -> u64 {
        if let Some(tiny) = as_tiny(puzzle) {
            return Solutions::of(&tiny).count().min(limit);
        }
        let (puzzle, alone) = (Candidates::of(puzzle), self.limit_alone(limit));
        match self.search_up_to(&puzzle, alone).solutions {
            count if (alone..limit).contains(&count) => self.count_together(puzzle, limit),
            count => count,
        }
    }

    /// Visits the solutions of such a puzzle in lexicographic order, until `visit` breaks.
    pub(in crate::solver) fn list_one<B>(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.list_from(Candidates::of(puzzle), None, &mut visit)
    }

    /// `witness` is a solution, if one is known. The branch that it lies in needs no search.
    fn list_from<B>(
        &self,
        puzzle: Candidates,
        witness: Option<Puzzle>,
        visit: &mut dyn FnMut(&Puzzle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let found = match witness {
            Some(_) => self.search_within(&puzzle, 1, 0),
            None => self.search_up_to(&puzzle, 1),
        };
        let Some(witness) = witness.or(found.first).filter(|_| !self.is_cancelled()) else {
            return ControlFlow::Continue(());
        };
        let Some(cell) = found.settled.first_open() else { return visit(&witness) };
        for bit in bits(found.settled.get(cell)) {
            let known = (usize::from(witness.cells()[cell]) == bit + 1).then(|| witness.clone());
            self.list_from(found.settled.with(cell, 1 << bit), known, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// A solution in which a cell has one of some digits, whatever the puzzle gives for it.
    pub(crate) fn solution_with(&self, puzzle: &Puzzle, cell: usize, digits: u16) -> Option<Puzzle> {
        let digits = digits & puzzle.shape().all_digits();
        let Some(mut tiny) = as_tiny(puzzle) else {
            return self.search_up_to(&Candidates::of(puzzle).with(cell, digits), 1).first;
        };
        bits(digits).find_map(|bit| {
            tiny[cell] = bit as u8 + 1;
            Solutions::of(&tiny).smallest().map(|(solution, _)| Puzzle::of_cells(Shape::TINY, solution))
        })
    }

    /// Whether a puzzle with one solution keeps it without one of its clues.
    pub(crate) fn is_redundant(&self, puzzle: &Puzzle, cell: usize) -> bool {
        self.solution_with(puzzle, cell, !digit_bit(puzzle.cells()[cell])).is_none()
    }

    /// A puzzle's status if a search of a few hundred guesses shows it, and otherwise `None`.
    pub fn likely_status(&self, puzzle: &Puzzle) -> Option<Status> {
        let found = self.search_within(&Candidates::of(puzzle), 2, GUESSES_FOR_A_HINT);
        (found.guesses <= GUESSES_FOR_A_HINT).then(|| status_of(found.solutions, Mode::Prove))
    }

    fn search_up_to(&self, puzzle: &Candidates, limit: u64) -> Found {
        self.search_within(puzzle, limit, u32::MAX)
    }

    fn search_within(&self, puzzle: &Candidates, limit: u64, most_guesses: u32) -> Found {
        search(puzzle, limit, &Effort { level: self.level(), watch: &|_| self.go_on(), most_guesses })
    }
}

impl Part for Candidates {
    fn split(&self, solver: &Solver) -> Option<Vec<Candidates>> {
        let settled = solver.search_within(self, 1, 0).settled;
        let cell = settled.first_open()?;
        Some(bits(settled.get(cell)).map(|bit| settled.with(cell, 1 << bit)).collect())
    }

    fn count(&self, solver: &Solver, limit: u64, watch: Watch<'_>) -> u64 {
        search(self, limit, &Effort { level: solver.level(), watch, most_guesses: u32::MAX }).solutions
    }
}
