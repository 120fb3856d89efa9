//! The keys by which puzzles of any form are compared.

use crate::grid::{Form, Puzzles, Shape};
use crate::solver::{Mode, Solver, Status};

impl Puzzles {
    /// The canonical form of each 4x4, 6x6 or 9x9 puzzle, as [`Solver::canon`] defines it. A 6x6 one is not
    /// transposed. Other sizes, pencil marks and variants stay as they are.
    pub fn canon(&self, solver: &Solver) -> Puzzles {
        let (mut forms, mut classic) = (Puzzles::new(), solver.canon(&self.classic()).into_iter());
        for index in 0..self.len() {
            if !self.form(index).is_classic() {
                let puzzle = self.get(index);
                forms.push(&solver.canon_one(&puzzle).filter(|_| !puzzle.is_variant()).unwrap_or(puzzle));
            } else if let Some(form) = classic.next() {
                forms.push_bytes(Form::CLASSIC, &form.0);
            }
        }
        forms
    }

    /// Gives each puzzle's one solution. A puzzle without exactly one stands for itself, and `lacks_one` is called
    /// with its index and its status.
    pub fn solutions_or_selves(&self, solver: &Solver, mut lacks_one: impl FnMut(usize, Status)) -> Puzzles {
        let mut keys = Puzzles::new();
        for (index, outcome) in self.solve(solver, Mode::Prove).iter().enumerate() {
            match outcome.solution {
                Some(solution) if outcome.status == Status::Unique => {
                    keys.push_bytes(Form::plain(self.shape(index)), solution)
                }
                _ => {
                    keys.push_from(self, index);
                    lacks_one(index, outcome.status);
                }
            }
        }
        keys
    }

    /// Gives the grids that tell whether one puzzle gives away another: a puzzle's solution if it is 9x9, and
    /// otherwise the puzzle itself. Smaller sizes have so few classes of solutions that nearly every puzzle would
    /// give away every other. A puzzle that needs more than the solver's effort stands for itself too, and `gave_up` is
    /// called with its index.
    pub fn keys_of_leaks(&self, solver: &Solver, mut gave_up: impl FnMut(usize)) -> Puzzles {
        let is_9x9 = |index: &usize| self.shape(*index) == Shape::CLASSIC;
        let indices: Vec<usize> = (0..self.len()).filter(is_9x9).collect();
        let solutions = self.select(indices.iter().copied()).solutions_or_selves(solver, |place, status| {
            if status == Status::Unknown && self.unread(indices[place]).is_none() {
                gave_up(indices[place]);
            }
        });
        if solutions.len() == self.len() {
            return solutions;
        }
        let mut keys = Puzzles::new();
        let mut solved = 0;
        for index in 0..self.len() {
            if is_9x9(&index) {
                keys.push_from(&solutions, solved);
                solved += 1;
            } else {
                keys.push_from(self, index);
            }
        }
        keys
    }
}
