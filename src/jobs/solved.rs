//! The verdicts on a batch of any form, for the jobs that start by solving it.

use std::cell::Cell;

use crate::record::Batch;
use crate::solver::{Answer, Mode, Solver, Status};

thread_local! {
    /// The last batch's answers. An allocator would hand out memory that is in another core's cache.
    static SPARE: Cell<Vec<Answer>> = Cell::default();
}

pub(super) enum Solved {
    Classic(Vec<Answer>),
    Sized {
        /// Each record's status and guesses.
        verdicts: Vec<(Status, u32)>,
        /// Each record's solution, end to end, and the cells of one.
        solutions: Vec<u8>,
        cells: usize,
    },
}

impl Solved {
    pub fn new(batch: &Batch, solver: &Solver, mode: Mode) -> Solved {
        if batch.form.is_classic() {
            let mut answers = SPARE.take();
            answers.resize(batch.len(), Answer::default());
            solver.solve_batch(&batch.puzzles, mode, &mut answers);
            return Solved::Classic(answers);
        }
        let cells = batch.form.shape.cells();
        let mut solutions = vec![0; batch.len() * cells];
        let records =
            batch.sized_puzzles.chunks_exact(batch.form.width()).zip(solutions.chunks_exact_mut(cells));
        let verdicts = records
            .map(|(puzzle, solution)| solver.solve_record(batch.form, puzzle, mode, solution))
            .collect();
        Solved::Sized { verdicts, solutions, cells }
    }

    #[inline(always)]
    pub fn status(&self, record: usize) -> Status {
        match self {
            Solved::Classic(answers) => answers[record].status(),
            Solved::Sized { verdicts, .. } => verdicts[record].0,
        }
    }

    #[inline(always)]
    pub fn guesses(&self, record: usize) -> u32 {
        match self {
            Solved::Classic(answers) => answers[record].guesses(),
            Solved::Sized { verdicts, .. } => verdicts[record].1,
        }
    }

    #[inline(always)]
    pub fn solution(&self, record: usize) -> Option<&[u8]> {
        match self {
            Solved::Classic(answers) => answers[record].solution().map(|grid| &grid.0[..]),
            Solved::Sized { solutions, cells, .. } => {
                (self.status(record) != Status::Unsolvable).then(|| &solutions[record * cells..][..*cells])
            }
        }
    }
}

impl Drop for Solved {
    fn drop(&mut self) {
        if let Solved::Classic(answers) = self {
            SPARE.set(std::mem::take(answers));
        }
    }
}
