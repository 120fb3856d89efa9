//! Removing clues while the solution stays unique.
//!
//! Each puzzle is a chain of dependent tests, so many chains advance together to keep the lanes
//! full. Only the tests' yes or no matters: results do not depend on how the solver searches.

use super::clues::Clues;
use super::symmetry::{Orbits, Symmetry};
use crate::grid::{CELLS, Grid};
use crate::random::{Purpose, Random};
use crate::solver::{Answer, Exclusion, Mode, Solver, Status};

/// A puzzle with one solution, and the order in which to try removing its orbits of clues.
pub(super) struct Chain {
    clues: Clues,
    pub solution: Grid,
    fewest_clues: usize,
    order: std::array::IntoIter<u8, CELLS>,
    /// The first cell of the orbit that is being removed, clue by clue, and the next one to go.
    leader: usize,
    next: Option<usize>,
}

impl Chain {
    pub fn new(puzzle: &Grid, solution: &Grid, fewest_clues: usize, random: &mut Random) -> Chain {
        let order = random.permutation::<CELLS>().into_iter();
        Chain { clues: Clues::new(puzzle), solution: *solution, fewest_clues, order, leader: 0, next: None }
    }

    pub fn puzzle(&self) -> &Grid {
        &self.clues.grid
    }

    /// Removes clues, until it takes a search to tell whether the last one is redundant.
    #[inline]
    fn remove_until_in_doubt(&mut self, orbits: &Orbits) -> Option<Exclusion> {
        loop {
            let cell = self.next.or_else(|| self.start_orbit(orbits))?;
            self.next = Some(orbits.next[cell].into()).filter(|&next| next != self.leader);
            let digit = self.solution.0[cell];
            self.clues.remove(cell);
            if !self.clues.force(cell, digit) {
                return Some(Exclusion { cell: cell as u8, digit });
            }
        }
    }

    /// Goes on to the next orbit of clues that does not leave too few.
    #[inline]
    fn start_orbit(&mut self, orbits: &Orbits) -> Option<usize> {
        let (clues, spare) = (&self.clues, self.clues.count - self.fewest_clues);
        let can_go = |&cell: &usize| {
            clues.grid.0[cell] != 0 && orbits.sizes[cell].is_some_and(|size| usize::from(size) <= spare)
        };
        self.leader = self.order.by_ref().map(usize::from).find(can_go)?;
        Some(self.leader)
    }

    /// Puts back what has been removed of the orbit.
    #[inline]
    fn keep_orbit(&mut self, orbits: &Orbits) {
        let (mut cell, end) = (self.leader, self.next.take().unwrap_or(self.leader));
        loop {
            self.clues.add(cell, self.solution.0[cell]);
            cell = orbits.next[cell].into();
            if cell == end {
                return;
            }
        }
    }
}

impl Solver {
    /// Removes clues from each puzzle, in a seeded order, until none is redundant.
    ///
    /// A puzzle without exactly one solution gives its status instead. `first_record` is the place
    /// of the first puzzle in the whole dataset, so that batches agree with a single call.
    pub fn minimize(&self, puzzles: &[Grid], seed: u64, first_record: u64) -> Vec<Result<Grid, Status>> {
        self.minimize_numbered(puzzles, seed, &Vec::from_iter((first_record..).take(puzzles.len())))
    }

    /// Does what [`Solver::minimize`] does, given each puzzle's place in the dataset.
    pub(super) fn minimize_numbered(
        &self,
        puzzles: &[Grid],
        seed: u64,
        records: &[u64],
    ) -> Vec<Result<Grid, Status>> {
        let mut answers = vec![Answer::default(); puzzles.len()];
        self.solve_batch(puzzles, Mode::Prove, &mut answers);
        let statuses: Vec<Status> = answers.iter().map(Answer::status).collect();
        let proper = (0..puzzles.len()).filter(|&index| statuses[index] == Status::Unique);
        let random = |index: usize| Random::new(seed, Purpose::Minimize, [records[index], 0]);
        let mut chains: Vec<Chain> = proper
            .map(|index| {
                Chain::new(
                    &puzzles[index],
                    answers[index].solution().unwrap_or(&Grid::EMPTY),
                    0,
                    &mut random(index),
                )
            })
            .collect();
        self.remove_clues(&mut chains, &Symmetry::None.orbits());
        let mut minimal = chains.iter().map(|chain| *chain.puzzle());
        let result = |status| (status == Status::Unique).then(|| minimal.next()).flatten().ok_or(status);
        statuses.into_iter().map(result).collect()
    }

    pub(super) fn remove_clues(&self, chains: &mut [Chain], orbits: &Orbits) {
        let mut open: Vec<&mut Chain> = chains.iter_mut().collect();
        let (mut rests, mut removed) = (Vec::new(), Vec::new());
        while !open.is_empty() && !self.is_cancelled() {
            rests.clear();
            removed.clear();
            open.retain_mut(|chain| {
                let Some(clue) = chain.remove_until_in_doubt(orbits) else { return false };
                rests.push(*chain.puzzle());
                removed.push(clue);
                true
            });
            for (chain, is_redundant) in open.iter_mut().zip(self.are_redundant(&rests, &removed)) {
                if !is_redundant {
                    chain.keep_orbit(orbits);
                }
            }
        }
    }
}
