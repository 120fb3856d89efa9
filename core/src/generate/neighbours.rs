//! The puzzles with one solution that lie a few clues from another.

use super::additions::{new_clues, with_each};
use crate::grid::{CELLS, Grid};
use crate::solver::{Answer, Mode, Solver, Status};

/// Enough to keep the lanes full.
const SEARCHED_TOGETHER: usize = 128;

/// About how many digits fit a blank.
const USUAL_OPTIONS: f64 = 4.0;

/// How far [`Solver::neighbours`] goes from a puzzle. The default removes one clue and adds one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NeighbourOptions {
    /// How many clues to remove.
    pub remove: usize,
    /// How many to add then. One that was removed may come back.
    pub add: usize,
}

impl Default for NeighbourOptions {
    fn default() -> NeighbourOptions {
        NeighbourOptions { remove: 1, add: 1 }
    }
}

impl NeighbourOptions {
    /// The clues to remove for good, and the new ones to add. Each neighbour comes from just one of these.
    fn changes(self) -> impl Iterator<Item = (usize, usize)> {
        let changes = (0..=self.remove.min(self.add)).map(move |back| (self.remove - back, self.add - back));
        changes.filter(|&change| change != (0, 0))
    }

    /// Estimates how many puzzles must be searched to find the neighbours of one with so many clues.
    pub fn searches(self, clues: usize) -> f64 {
        let choices = |of: usize, count: usize| -> f64 {
            (0..count).map(|taken| of.saturating_sub(taken) as f64 / (taken + 1) as f64).product()
        };
        let searches = |(removed, added): (usize, usize)| {
            let blind = added.saturating_sub(1);
            choices(clues, removed)
                * choices(CELLS - clues + removed, blind)
                * USUAL_OPTIONS.powi(blind as i32)
        };
        self.changes().map(searches).sum()
    }
}

/// A puzzle on the way to some neighbours. It lacks one last clue or none, from `first_cell` on.
struct Rest {
    original: usize,
    puzzle: Grid,
    first_cell: Option<usize>,
}

struct Search<'a> {
    solver: &'a Solver,
    originals: &'a [Grid],
    rests: Vec<Rest>,
    visit: &'a mut dyn FnMut(usize, &Grid),
}

impl Solver {
    /// Visits each puzzle with one solution that is made from one of some puzzles by removing clues and adding others,
    /// with that one's index. Each comes once for it, and is never the puzzle itself.
    ///
    /// ```
    /// use gridmill_core::{NeighbourOptions, Solver};
    ///
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// Solver::new().neighbours(&[puzzle], NeighbourOptions::default(), |_, other| assert_eq!(other.clues(), 30));
    /// # Ok::<(), gridmill_core::ParseGridError>(())
    /// ```
    pub fn neighbours(
        &self,
        puzzles: &[Grid],
        options: NeighbourOptions,
        mut visit: impl FnMut(usize, &Grid),
    ) {
        let mut search = Search { solver: self, originals: puzzles, rests: Vec::new(), visit: &mut visit };
        for (original, &puzzle) in puzzles.iter().enumerate().filter(|(_, own)| own.clues() >= options.remove)
        {
            for (removed, added) in options.changes() {
                search.remove(original, puzzle, 0, removed, added);
            }
        }
        search.flush();
    }
}

impl Search<'_> {
    fn remove(&mut self, original: usize, puzzle: Grid, first_cell: usize, removed: usize, added: usize) {
        if removed == 0 {
            return self.add(original, puzzle, 0, added);
        }
        let clues: Vec<usize> = (first_cell..CELLS).filter(|&cell| puzzle.0[cell] != 0).collect();
        for &cell in &clues[..(clues.len() + 1).saturating_sub(removed)] {
            if !self.solver.is_cancelled() {
                self.remove(original, puzzle.with(cell, 0), cell + 1, removed - 1, added);
            }
        }
    }

    fn add(&mut self, original: usize, puzzle: Grid, first_cell: usize, added: usize) {
        if added > 1 {
            for (cell, more) in with_each(puzzle, new_clues(&puzzle, &self.originals[original])) {
                let has_room = more.blanks().filter(|&blank| blank > cell).count() >= added - 1;
                if cell >= first_cell && has_room && !self.solver.is_cancelled() {
                    self.add(original, more, cell + 1, added - 1);
                }
            }
            return;
        }
        let first_cell = (added == 1).then_some(first_cell);
        let is_other_kind = self.rests.last().is_some_and(|last| last.first_cell.is_some() != (added == 1));
        if self.rests.len() == SEARCHED_TOGETHER || is_other_kind {
            self.flush();
        }
        self.rests.push(Rest { original, puzzle, first_cell });
    }

    fn flush(&mut self) {
        let rests = std::mem::take(&mut self.rests);
        let puzzles: Vec<Grid> = rests.iter().map(|rest| rest.puzzle).collect();
        if rests.iter().all(|rest| rest.first_cell.is_none()) {
            let mut answers = vec![Answer::default(); rests.len()];
            self.solver.solve_batch(&puzzles, Mode::Prove, &mut answers);
            for (rest, _) in rests.iter().zip(answers).filter(|(_, answer)| answer.status() == Status::Unique)
            {
                (self.visit)(rest.original, &rest.puzzle);
            }
            return;
        }
        let wanted = |index: usize| {
            let Rest { original, puzzle, first_cell } = &rests[index];
            let mut clues = new_clues(puzzle, &self.originals[*original]);
            clues[..first_cell.unwrap_or(0)].fill(0);
            clues
        };
        for (rest, clues) in rests.iter().zip(self.solver.additions(&puzzles, wanted)) {
            with_each(rest.puzzle, clues).for_each(|(_, neighbour)| (self.visit)(rest.original, &neighbour));
        }
    }
}
