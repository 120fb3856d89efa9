//! Removing clues while the solution stays unique.
//!
//! Each puzzle is a chain of dependent tests, so many chains advance together to keep the lanes
//! full. Only the tests' yes or no matters: results do not depend on how the solver searches.

use super::Symmetry;
use super::random::{Purpose, Random};
use crate::puzzle::{CELLS, Grid};
use crate::solver::{Answer, Mode, Solver, Status};

/// A puzzle with one solution, and the order in which to try removing its clues.
pub(super) struct Chain {
    pub puzzle: Grid,
    pub solution: Grid,
    fewest_clues: usize,
    order: std::array::IntoIter<u8, CELLS>,
}

impl Chain {
    pub fn new(puzzle: Grid, solution: Grid, fewest_clues: usize, random: &mut Random) -> Chain {
        Chain { puzzle, solution, fewest_clues, order: random.permutation::<CELLS>().into_iter() }
    }

    /// The puzzle without its next orbit of clues, unless that leaves too few.
    fn next_trial(&mut self, symmetry: Symmetry) -> Option<Grid> {
        self.order.by_ref().map(usize::from).find_map(|cell| {
            if self.puzzle.0[cell] == 0 || !symmetry.leads_orbit(cell) {
                return None;
            }
            let mut trial = self.puzzle;
            symmetry.orbit(cell).for_each(|cell| trial.0[cell] = 0);
            (trial.clues() >= self.fewest_clues).then_some(trial)
        })
    }
}

impl Solver {
    /// Removes clues from each puzzle, in a seeded order, until none is redundant.
    ///
    /// A puzzle without exactly one solution gives its status instead. `first_record` is the place
    /// of the first puzzle in the whole dataset, so that batches agree with a single call.
    pub fn minimize(&self, puzzles: &[Grid], seed: u64, first_record: u64) -> Vec<Result<Grid, Status>> {
        let mut answers = vec![Answer::default(); puzzles.len()];
        self.solve_batch(puzzles, Mode::Prove, &mut answers);
        let statuses: Vec<Status> = answers.iter().map(Answer::status).collect();
        let proper = (0..puzzles.len()).filter(|&index| statuses[index] == Status::Unique);
        let random = |index: usize| Random::new(seed, Purpose::Minimize, [first_record + index as u64, 0]);
        let mut chains: Vec<Chain> = proper
            .map(|index| {
                Chain::new(
                    puzzles[index],
                    *answers[index].solution().unwrap_or(&Grid::EMPTY),
                    0,
                    &mut random(index),
                )
            })
            .collect();
        self.remove_clues(&mut chains, Symmetry::None);
        let mut minimal = chains.iter().map(|chain| chain.puzzle);
        let result = |status| (status == Status::Unique).then(|| minimal.next()).flatten().ok_or(status);
        statuses.into_iter().map(result).collect()
    }

    pub(super) fn remove_clues(&self, chains: &mut [Chain], symmetry: Symmetry) {
        let (mut trials, mut owners) = (Vec::new(), Vec::new());
        loop {
            trials.clear();
            for (owner, chain) in chains.iter_mut().enumerate() {
                if let Some(trial) = chain.next_trial(symmetry) {
                    trials.push(trial);
                    owners.push(owner);
                }
            }
            if trials.is_empty() {
                return;
            }
            for ((owner, trial), status) in owners.drain(..).zip(&trials).zip(self.statuses(&trials)) {
                if status == Status::Unique {
                    chains[owner].puzzle = *trial;
                }
            }
        }
    }
}
