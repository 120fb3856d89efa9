//! The solver for other sizes and for pencil marks. It spreads one puzzle over the vectors, since large
//! puzzles come in few and differ too much in their effort to keep lanes full.

mod rules;
mod search;
mod tiny;

use std::ops::ControlFlow;

use search::{Candidates, Effort, Found, search};
use tiny::Solutions;

use super::together::{Part, Watch};
use super::{Mode, Solver, Status};
use crate::puzzle::{Form, Shape, SizedGrid, bits, digit_bit};

/// The guesses that are spent on a puzzle only to tell how an input should be read.
const GUESSES_FOR_A_HINT: u32 = 200;

/// The result of solving a [`SizedGrid`]. It is the same on every kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizedAnswer {
    /// How many solutions the puzzle has.
    pub status: Status,
    /// A solution, if there is any.
    pub solution: Option<SizedGrid>,
    /// How often the search had to guess: this version's effort, not a human rating.
    pub guesses: u32,
}

fn status_of(solutions: u64, mode: Mode) -> Status {
    match solutions {
        0 => Status::Unsolvable,
        _ if mode == Mode::First => Status::Solved,
        1 => Status::Unique,
        _ => Status::Multiple,
    }
}

impl Solver {
    /// Solves a puzzle of any size, or of pencil marks, without allocating.
    ///
    /// ```
    /// use gridmill::{Mode, Solver, Status};
    ///
    /// let answer = Solver::new().solve_sized(&"1..4..1..3..4..3".parse()?, Mode::Prove);
    /// assert_eq!(answer.status, Status::Unique);
    /// assert_eq!(answer.solution.unwrap().to_string(), "1234341223414123");
    /// # Ok::<(), gridmill::ParseGridError>(())
    /// ```
    pub fn solve_sized(&self, puzzle: &SizedGrid, mode: Mode) -> SizedAnswer {
        if puzzle.shape() == Shape::TINY {
            let mut solution = SizedGrid::empty(Shape::TINY);
            let (status, guesses) =
                self.solve_record(puzzle.form(), puzzle.cells(), mode, solution.cells_mut());
            return SizedAnswer {
                status,
                solution: (status != Status::Unsolvable).then_some(solution),
                guesses,
            };
        }
        let found = self.search_sized(&Candidates::of(puzzle), if mode == Mode::First { 1 } else { 2 });
        let solution = match found.first {
            Some(_) if mode == Mode::Smallest && found.solutions > 1 => self
                .list_from(found.settled, found.first, &mut |&solution| ControlFlow::Break(solution))
                .break_value(),
            first => first,
        };
        SizedAnswer { status: status_of(found.solutions, mode), solution, guesses: found.guesses }
    }

    /// The same on a record's bytes. Gives the status and the guesses, and fills in any solution.
    #[inline(always)]
    pub(crate) fn solve_record(
        &self,
        form: Form,
        puzzle: &[u8],
        mode: Mode,
        solution: &mut [u8],
    ) -> (Status, u32) {
        if let (Ok(puzzle), Ok(place)) = (puzzle.try_into(), <&mut [u8; 16]>::try_from(&mut *solution)) {
            let Some((smallest, has_others)) = Solutions::of(puzzle).smallest() else {
                return (Status::Unsolvable, 0);
            };
            *place = *smallest;
            return (status_of(1 + u64::from(has_others), mode), 0);
        }
        self.search_record(form, puzzle, mode, solution)
    }

    #[inline(never)]
    fn search_record(&self, form: Form, puzzle: &[u8], mode: Mode, solution: &mut [u8]) -> (Status, u32) {
        let answer = self.solve_sized(&SizedGrid::of_record(form, puzzle), mode);
        if let Some(found) = &answer.solution {
            solution.copy_from_slice(found.cells());
        }
        (answer.status, answer.guesses)
    }

    /// Counts the solutions of a puzzle of any size, or of pencil marks, stopping at `limit`.
    pub fn count_sized(&self, puzzle: &SizedGrid, limit: u64) -> u64 {
        if let Ok(tiny) = puzzle.cells().try_into() {
            return Solutions::of(tiny).count().min(limit);
        }
        let (puzzle, alone) = (Candidates::of(puzzle), self.limit_alone(limit));
        match self.search_sized(&puzzle, alone).solutions {
            count if (alone..limit).contains(&count) => self.count_together(puzzle, limit),
            count => count,
        }
    }

    /// Visits the solutions of such a puzzle in lexicographic order, until `visit` breaks.
    pub fn for_each_solution_sized<B>(
        &self,
        puzzle: &SizedGrid,
        mut visit: impl FnMut(&SizedGrid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.list_from(Candidates::of(puzzle), None, &mut visit)
    }

    /// `witness` is a solution, if one is known. The branch that it lies in needs no search.
    fn list_from<B>(
        &self,
        puzzle: Candidates,
        witness: Option<SizedGrid>,
        visit: &mut dyn FnMut(&SizedGrid) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let found = match witness {
            Some(_) => self.search_within(&puzzle, 1, 0),
            None => self.search_sized(&puzzle, 1),
        };
        let Some(witness) = witness.or(found.first).filter(|_| !self.is_cancelled()) else {
            return ControlFlow::Continue(());
        };
        let Some(cell) = found.settled.first_open() else { return visit(&witness) };
        for bit in bits(found.settled.get(cell)) {
            let known = Some(witness).filter(|witness| usize::from(witness.cells()[cell]) == bit + 1);
            self.list_from(found.settled.with(cell, 1 << bit), known, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// A solution in which a cell has one of some digits, whatever the puzzle gives for it.
    pub(crate) fn solution_with(&self, puzzle: &SizedGrid, cell: usize, digits: u16) -> Option<SizedGrid> {
        let digits = digits & puzzle.shape().all_digits();
        let Ok(mut tiny) = <[u8; 16]>::try_from(puzzle.cells()) else {
            return self.search_sized(&Candidates::of(puzzle).with(cell, digits), 1).first;
        };
        bits(digits).find_map(|bit| {
            tiny[cell] = bit as u8 + 1;
            Solutions::of(&tiny).smallest().map(|(solution, _)| SizedGrid::of_cells(Shape::TINY, solution))
        })
    }

    /// Whether a puzzle with one solution keeps it without one of its clues.
    pub(crate) fn is_redundant_sized(&self, puzzle: &SizedGrid, cell: usize) -> bool {
        self.solution_with(puzzle, cell, !digit_bit(puzzle.cells()[cell])).is_none()
    }

    /// A puzzle's status, if a short search shows it.
    pub(crate) fn likely_status(&self, puzzle: &SizedGrid) -> Option<Status> {
        if let Some(classic) = puzzle.to_grid() {
            return Some(self.solve(&classic).status());
        }
        let found = self.search_within(&Candidates::of(puzzle), 2, GUESSES_FOR_A_HINT);
        (found.guesses <= GUESSES_FOR_A_HINT).then(|| status_of(found.solutions, Mode::Prove))
    }

    fn search_sized(&self, puzzle: &Candidates, limit: u64) -> Found {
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
