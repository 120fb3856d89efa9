//! Running a job once over some copies of a workload, in memory or as a stream.

use std::io::Write;

use anyhow::{Result, ensure};
use gridmill::{
    Answer, Audit, CheckOptions, CountOptions, DedupOptions, Difficulty, Engine, GenerateOptions, Grid,
    Input, Puzzles, RateOptions, ReadOptions, ShuffleOptions, SolveOptions, Solver, Stats, StreamOptions,
    Task, Unrated,
};
use tempfile::NamedTempFile;

use super::plan::{Job, Plan};
use super::workload::Workload;

/// Puzzles that are not classic are shared among threads in batches of this size, or singly if they are over 16x16.
const SMALL_BATCH: usize = 8;

/// What a job gives in memory. Answers are solved into place, so their room is kept between runs.
#[derive(PartialEq)]
pub enum Made {
    Answers(Vec<Answer>),
    Audits(Vec<Audit>),
    Counts(Vec<u64>),
    Ratings(Vec<Result<Difficulty, Unrated>>),
    Grids(Vec<Grid>),
    Kept(Vec<usize>),
    Generated(Vec<(Grid, Grid)>),
    /// For puzzles that are not classic, a figure for each.
    Figures(Vec<u64>),
}

struct Batch {
    puzzles: Puzzles,
    solutions: Puzzles,
}

enum InMemory {
    Classic {
        puzzles: Vec<Grid>,
        solutions: Vec<Grid>,
    },
    /// One copy of the workload, which a run goes through once for each copy.
    Batches(Vec<Batch>),
}

/// Some copies of a workload, ready to be run.
pub struct Copies<'a> {
    plan: &'a Plan,
    workload: &'a Workload,
    count: usize,
    memory: InMemory,
    file: NamedTempFile,
    read: ReadOptions,
    /// The puzzles in the file that have variant rules.
    variants: usize,
}

impl<'a> Copies<'a> {
    pub fn new(plan: &'a Plan, workload: &'a Workload, count: usize) -> Result<Copies<'a>> {
        let Workload { puzzles, solutions, .. } = workload;
        let memory = if workload.is_classic() {
            InMemory::Classic {
                puzzles: puzzles.classic().repeat(count),
                solutions: solutions.classic().repeat(if plan.job == Job::Check { count } else { 0 }),
            }
        } else {
            let indices: Vec<usize> = (0..puzzles.len()).collect();
            let size = if puzzles.shape(0).is_large() { 1 } else { SMALL_BATCH };
            let batch = |indices: &[usize]| Batch {
                puzzles: puzzles.select(indices.iter().copied()),
                solutions: solutions.select(indices.iter().copied()),
            };
            InMemory::Batches(indices.chunks(size).map(batch).collect())
        };
        Ok(Copies {
            plan,
            workload,
            count,
            memory,
            file: workload.file(count)?,
            read: workload.read_options(),
            variants: count * (0..puzzles.len()).filter(|&index| puzzles.form(index).has_rules).count(),
        })
    }

    pub fn puzzles(&self) -> usize {
        self.count * self.workload.puzzles.len()
    }

    /// Room for the answers, to be made before the clock starts.
    pub fn room(&self) -> Made {
        let needs_room = self.plan.job == Job::Solve && matches!(self.memory, InMemory::Classic { .. });
        Made::Answers(vec![Answer::default(); if needs_room { self.puzzles() } else { 0 }])
    }

    pub fn run_in_memory(&self, engine: &Engine, made: &mut Made) -> Result<()> {
        let (puzzles, solutions) = match &self.memory {
            InMemory::Classic { puzzles, solutions } => (puzzles, solutions),
            InMemory::Batches(batches) => {
                let all = batches.iter().cycle().take(self.count * batches.len()).collect();
                *made = Made::Figures(engine.map(all, |solver, batch| self.figures(solver, batch))?.concat());
                return Ok(());
            }
        };
        let mode = self.plan.mode;
        *made = match (self.plan.job, &mut *made) {
            (Job::Solve, Made::Answers(answers)) => {
                let size = engine.batch_size(puzzles.len());
                let batches = puzzles.chunks(size).zip(answers.chunks_mut(size)).collect();
                engine
                    .map(batches, |solver, (puzzles, answers)| solver.solve_batch(puzzles, mode, answers))?;
                return Ok(());
            }
            (Job::Solve, _) => Made::Answers(engine.solve(puzzles, mode)?),
            (Job::Check, _) => {
                Made::Audits(engine.check(puzzles, Some(solutions), &CheckOptions::default())?)
            }
            (Job::Count, _) => Made::Counts(engine.count(puzzles, CountOptions::default().limit)?),
            (Job::Rate, _) => Made::Ratings(engine.rate(puzzles, &RateOptions::default())?),
            (Job::Canon, _) => Made::Grids(engine.canon(puzzles)?),
            (Job::Dedup, _) => Made::Kept(engine.dedup(puzzles, &[], false)?),
            (Job::Shuffle, _) => Made::Grids(engine.shuffle(puzzles, 1, 0)?),
            (Job::Generate, _) => Made::Generated(engine.generate(puzzles.len(), &self.generate_options())?),
        };
        Ok(())
    }

    fn figures(&self, solver: &Solver, Batch { puzzles, solutions }: &Batch) -> Vec<u64> {
        match self.plan.job {
            Job::Check => {
                let audits = puzzles.check(solver, Some(solutions), &CheckOptions::default());
                audits.iter().map(|audit| audit.blanks_correct.into()).collect()
            }
            Job::Count => {
                let counts = puzzles.count_within_effort(solver, CountOptions::default().limit);
                counts.into_iter().map(|count| count.unwrap_or(u64::MAX)).collect()
            }
            _ => {
                let solved = puzzles.solve(solver, self.plan.mode);
                let found = solved.iter().map(|outcome| outcome.solution);
                found
                    .enumerate()
                    .map(|(index, cells)| (cells == Some(solutions.bytes(index))).into())
                    .collect()
            }
        }
    }

    pub fn stream(&self, engine: &Engine, output: impl Write) -> Result<Stats> {
        let mut options = StreamOptions::default();
        options.read = self.read.clone();
        let task = match self.plan.job {
            Job::Solve => {
                let mut solve = SolveOptions::default();
                solve.mode = self.plan.mode;
                Task::Solve(solve)
            }
            Job::Check => Task::Check(CheckOptions::default()),
            Job::Count => Task::Count(CountOptions::default()),
            Job::Rate => Task::Rate(RateOptions::default()),
            Job::Canon => Task::Canon,
            Job::Dedup => Task::Dedup(DedupOptions::default()),
            Job::Shuffle => Task::Shuffle(ShuffleOptions::default()),
            Job::Generate => {
                let count = self.puzzles() as u64;
                return Ok(engine.stream_generated(
                    count,
                    &self.generate_options(),
                    output,
                    &options,
                    |_| {},
                )?);
            }
        };
        let stats = engine.stream(&task, [Input::file(self.file.path())], output, &options, |_| {})?;
        let counts = &stats.counts;
        ensure!(
            counts.puzzles == self.puzzles() as u64
                && counts.malformed == 0
                && counts.variants == self.variants as u64,
            "{}: these puzzles cannot be timed together, since one line file cannot hold them all",
            self.workload.name
        );
        Ok(stats)
    }

    fn generate_options(&self) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.seed = self.plan.seed;
        options
    }
}
