//! The parts of the learning search, which a thread keeps from puzzle to puzzle so that it seldom allocates.

use std::cell::Cell;

use super::analysis::Analysis;
use super::assignment::Assignment;
use super::cells::{Cells, Impossible};
use super::clauses::Clauses;
use super::literal::{Literal, Reason};
use super::order::Order;
use super::propagators::Propagators;
use crate::solver::candidates::Candidates;

#[derive(Default)]
pub(super) struct Memory {
    pub cells: Cells,
    pub assignment: Assignment,
    pub clauses: Clauses,
    pub propagators: Propagators,
    pub order: Order,
    pub analysis: Analysis,
}

thread_local! {
    static SPARE: Cell<Memory> = Cell::default();
}

impl Memory {
    /// The memory that this thread's last search gave back.
    pub fn take() -> Memory {
        SPARE.take()
    }

    pub fn give_back(&mut self) {
        SPARE.set(std::mem::take(self));
    }

    /// Forgets the last puzzle and takes in another.
    pub fn start(&mut self, puzzle: &Candidates) -> Result<(), Impossible> {
        if puzzle.model.as_ref().is_some_and(|model| model.is_impossible) {
            return Err(Impossible);
        }
        self.cells.start(puzzle, &mut self.assignment.groups)?;
        let variables = self.cells.cell_of.len();
        self.assignment.start(variables);
        self.clauses.start(variables);
        self.propagators.start(puzzle.model.as_deref());
        self.order.start(variables);
        self.analysis.start(variables);

        for number in 0..self.assignment.groups.list.len() {
            let group = self.assignment.groups.list[number];
            if group.needs_one && group.all == 1 {
                let only = Literal::placed(self.assignment.groups.member(&group, 0));
                self.assignment.imply(only, Reason::Assumed).map_err(|_| Impossible)?;
            }
        }
        Ok(())
    }
}
