//! The engine, and its jobs on slices of 9x9 puzzles.

use std::ops::Range;
use std::sync::OnceLock;

use gridmill_core::{
    Answer, Audit, Cancel, CheckOptions, Difficulty, Explanation, GenerateOptions, Grid, Kernel, Mode,
    Puzzles, RateOptions, Shuffle, Solver, Status, Unrated,
};
use rayon::prelude::*;

use super::walks::{News, Walks};
use crate::error::Error;
use crate::seen::{Lookups, PARTS, Seen};
use crate::threads::Threads;

/// The most puzzles in a batch: enough to keep the lanes full, and few enough to stay in the cache.
const LARGEST_BATCH: usize = 2048;

/// The most puzzles that are made ready for deduplication at once.
const DEDUP_BLOCK: usize = 1 << 18;

/// Runs jobs on every core. Results never depend on the threads or the kernel.
///
/// It starts its own threads when they are first needed, and they end when it is dropped.
///
/// ```
/// use gridmill::{Engine, GenerateOptions, Mode, Status};
///
/// let engine = Engine::new();
/// let (puzzles, solutions): (Vec<_>, Vec<_>) =
///     engine.generate(1000, &GenerateOptions::default())?.into_iter().unzip();
/// let answers = engine.solve(&puzzles, Mode::Prove)?;
/// assert!(answers.iter().all(|answer| answer.status() == Status::Unique));
/// assert_eq!(answers[0].solution(), Some(&solutions[0]));
/// # Ok::<(), gridmill::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Engine {
    pub(super) threads: Threads,
    pub(super) kernel: Kernel,
    pub(super) cancel: Cancel,
}

impl Engine {
    /// An engine on all available cores and the fastest kernel.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Uses this many threads, or all available cores for 0. With 1, work stays on the calling thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Engine {
        Engine { threads: Threads::new(threads), ..self }
    }

    /// Uses this kernel.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Engine {
        Engine { kernel, ..self }
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The kernel.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The switch that stops this engine for good.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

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
            let keys = Puzzles::of_grids(&against[range]).keys_of_leaks(solver);
            excluded.add_all(solver, &keys, (0..keys.len()).collect())
        })?;
        self.flat_map(puzzles.len(), |solver, range| {
            let keys = Puzzles::of_grids(&puzzles[range.clone()]).keys_of_leaks(solver);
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

    /// Runs `work` on each batch in parallel, for callers that keep their puzzles in their own form.
    /// [`Engine::batch_size`] says how many puzzles a batch should have.
    pub fn map<T: Send, R: Send>(
        &self,
        batches: Vec<T>,
        work: impl Fn(&Solver, T) -> R + Sync,
    ) -> Result<Vec<R>, Error> {
        let solver = self.solver_with(&self.cancel);
        let work = |batch| (!self.cancel.is_cancelled()).then(|| work(&solver, batch));
        let pool = if batches.len() > 1 { self.threads.pool()? } else { None };
        let results: Option<Vec<R>> = match pool {
            Some(pool) => pool.install(|| batches.into_par_iter().with_max_len(1).map(work).collect()),
            None => batches.into_iter().map(work).collect(),
        };
        self.cancel.check()?;
        results.ok_or(Error::Cancelled)
    }

    /// A batch size that shares `total` puzzles among the threads and keeps their lanes full.
    pub fn batch_size(&self, total: usize) -> usize {
        let batches = if self.threads() == 1 { 1 } else { 2 * self.threads() };
        total.div_ceil(batches).clamp(1, LARGEST_BATCH)
    }

    fn flat_map<R: Send>(
        &self,
        total: usize,
        work: impl Fn(&Solver, Range<usize>) -> Vec<R> + Sync,
    ) -> Result<Vec<R>, Error> {
        let size = self.batch_size(total);
        let ranges = (0..total).step_by(size).map(|start| start..total.min(start + size)).collect();
        Ok(self.map(ranges, work)?.into_iter().flatten().collect())
    }

    pub(super) fn solver_with(&self, cancel: &Cancel) -> Solver {
        self.threads.solver(self.kernel, cancel)
    }
}
