//! The engine's jobs on slices of 9x9 puzzles.

use std::ops::Range;
use std::sync::OnceLock;

use gridmill_core::{
    Answer, Audit, CheckOptions, Difficulty, Explanation, GenerateOptions, Grid, Mode, Puzzles, RateOptions,
    Shuffle, Solver, Status, Unrated,
};

use super::parallel::Engine;
use super::walks::{News, Walks};
use crate::error::Error;
use crate::seen::{Lookups, PARTS, Seen};

/// The most puzzles that are made ready for deduplication at once.
const DEDUP_BLOCK: usize = 1 << 18;

impl Engine {
    /// Solves each puzzle.
    pub fn solve(&self, puzzles: &[Grid], mode: Mode) -> Result<Vec<Answer>, Error> {
        let mut answers = vec![Answer::default(); puzzles.len()];
        let size = self.batch_size(puzzles.len());
        let batches = puzzles.chunks(size).zip(answers.chunks_mut(size)).collect();
        self.map(batches, |solver, (puzzles, answers)| solver.solve_batch(puzzles, mode, answers))?;
        Ok(answers)
    }

    /// Counts each puzzle's solutions, stopping at `limit`.
    pub fn count(&self, puzzles: &[Grid], limit: u64) -> Result<Vec<u64>, Error> {
        self.flat_map(puzzles.len(), |solver, range| solver.count(&puzzles[range], limit))
    }

    /// Audits each puzzle, and its answer if there are answers: see [`Solver::check`].
    pub fn check(
        &self,
        puzzles: &[Grid],
        answers: Option<&[Grid]>,
        options: &CheckOptions,
    ) -> Result<Vec<Audit>, Error> {
        if let Some(answers) = answers.filter(|answers| answers.len() != puzzles.len()) {
            return Err(Error::Options(format!(
                "there are {} puzzles but {} answers",
                puzzles.len(),
                answers.len()
            )));
        }
        self.flat_map(puzzles.len(), |solver, range| {
            solver.check(&puzzles[range.clone()], answers.map(|answers| &answers[range]), options)
        })
    }

    /// Each grid's canonical form: see [`Solver::canon`].
    pub fn canon(&self, grids: &[Grid]) -> Result<Vec<Grid>, Error> {
        self.flat_map(grids.len(), |solver, range| solver.canon(&grids[range]))
    }

    /// The indices of the first puzzle of each class of equivalent ones, leaving out those whose solutions are
    /// equivalent to that of a puzzle in `against`. A puzzle without exactly one solution is compared as it is. With
    /// `exact`, only identical grids are alike.
    pub fn dedup(&self, puzzles: &[Grid], against: &[Grid], exact: bool) -> Result<Vec<usize>, Error> {
        let mut is_kept = vec![true; puzzles.len()];
        for index in self.leaks(puzzles, against, exact)? {
            is_kept[index] = false;
        }
        let seen = Seen::new(exact);
        for (block, is_kept) in puzzles.chunks(DEDUP_BLOCK).zip(is_kept.chunks_mut(DEDUP_BLOCK)) {
            for index in self.add_to(&seen, block)? {
                is_kept[index] = false;
            }
        }
        Ok((0..puzzles.len()).filter(|&index| is_kept[index]).collect())
    }

    /// The indices of the puzzles that one in `against` gives away.
    fn leaks(&self, puzzles: &[Grid], against: &[Grid], exact: bool) -> Result<Vec<usize>, Error> {
        if against.is_empty() {
            return Ok(Vec::new());
        }
        let excluded = Seen::new(exact);
        self.flat_map(against.len(), |solver, range| {
            let keys = Puzzles::of_grids(&against[range]).keys_of_leaks(solver, |_| {});
            excluded.add_all(solver, &keys, (0..keys.len()).collect())
        })?;
        self.flat_map(puzzles.len(), |solver, range| {
            let keys = Puzzles::of_grids(&puzzles[range.clone()]).keys_of_leaks(solver, |_| {});
            let found = excluded.find_all(solver, &keys, 0..keys.len());
            found.into_iter().map(|index| range.start + index).collect()
        })
    }

    /// Adds grids to a set, and returns the indices of those that are not new.
    fn add_to(&self, seen: &Seen, grids: &[Grid]) -> Result<Vec<usize>, Error> {
        let puzzles = Puzzles::of_grids(grids);
        let prepare = |solver: &Solver, range: Range<usize>| vec![seen.prepare(solver, &puzzles, range)];
        let batches: Vec<Lookups> = self.flat_map(grids.len(), prepare)?;
        self.flat_map(PARTS, |solver, parts| {
            let mut repeated = Vec::new();
            for part in parts {
                for lookups in &batches {
                    seen.add(solver, part, lookups, |index| repeated.push(index));
                }
            }
            repeated
        })
    }

    /// For each grid in turn, `copies` random equivalents. With one seed, a slice of solutions is
    /// shuffled just as the slice of their puzzles is.
    pub fn shuffle(&self, grids: &[Grid], copies: usize, seed: u64) -> Result<Vec<Grid>, Error> {
        let total =
            grids.len().checked_mul(copies).ok_or_else(|| Error::Options("too many copies".into()))?;
        let shuffled = |index: usize| {
            let record = index / copies;
            let copy = index % copies;
            Shuffle::new(seed, record as u64, copy as u64).apply(&grids[record])
        };
        self.flat_map(total, |_, range| range.map(shuffled).collect())
    }

    /// Removes each puzzle's redundant clues: see [`Solver::minimize`].
    pub fn minimize(&self, puzzles: &[Grid], seed: u64) -> Result<Vec<Result<Grid, Status>>, Error> {
        self.flat_map(puzzles.len(), |solver, range| {
            solver.minimize(&puzzles[range.clone()], seed, range.start as u64)
        })
    }

    /// Rates each puzzle: see [`Solver::rate`].
    pub fn rate(
        &self,
        puzzles: &[Grid],
        options: &RateOptions,
    ) -> Result<Vec<Result<Difficulty, Unrated>>, Error> {
        self.map(puzzles.iter().collect(), |solver, puzzle| solver.rate(puzzle, options))
    }

    /// Explains each puzzle: see [`Solver::explain`].
    pub fn explain(&self, puzzles: &[Grid], options: &RateOptions) -> Result<Vec<Explanation>, Error> {
        self.map(puzzles.iter().collect(), |solver, puzzle| solver.explain(puzzle, options))
    }

    /// The first `count` puzzles of a seed, each with its solution.
    pub fn generate(&self, count: usize, options: &GenerateOptions) -> Result<Vec<(Grid, Grid)>, Error> {
        self.refuse_if_out_of_reach(options)?;
        if options.is_directed() {
            return self.generate_by_walks(count, options);
        }
        // Once one batch is out of reach, the others need not find that out too.
        let stop = self.cancel.child();
        let failure = OnceLock::new();
        let solver = self.solver_with(&stop);
        let puzzles = self.flat_map(count, |_, range| {
            solver.generate(options, range.start as u64..range.end as u64).unwrap_or_else(|error| {
                failure.get_or_init(|| Error::from(error));
                stop.cancel();
                Vec::new()
            })
        })?;
        failure.into_inner().map_or(Ok(puzzles), Err)
    }

    fn generate_by_walks(&self, count: usize, options: &GenerateOptions) -> Result<Vec<(Grid, Grid)>, Error> {
        let cancel = self.cancel.child();
        let walks = Walks { solver: &self.solver_with(&cancel), options, first_number: 0 };
        let mut numbers = 0..count as u64;
        let next = || numbers.next().map(|number| number..number + 1);
        let mut all = Vec::new();
        walks.run(self.threads.pool()?, &cancel, next, |news| {
            if let News::Made { made, .. } = news {
                all.extend(made);
            }
            Ok(())
        })?;
        self.cancel.check()?;
        Ok(all)
    }
}
