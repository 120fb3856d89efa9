//! Running a job once over some copies of a workload, in memory or as a stream.

use std::io::Write;

use anyhow::{Result, ensure};
use gridmill::{
    Answer, Audit, CheckOptions, CountOptions, DedupOptions, Difficulty, Engine, GenerateOptions, Grid,
    Input, RateOptions, ReadOptions, ShuffleOptions, SolveOptions, Stats, StreamOptions, Task, Unrated,
};
use tempfile::NamedTempFile;

use super::batches::Batches;
use super::plan::{Job, Plan};
use super::workload::Workload;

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

/// What a run in memory needs, which is made before the clock starts.
pub enum Prepared {
    Classic(Made),
    Batches(Batches),
}

/// Some copies of a workload, ready to be run.
pub struct Copies<'a> {
    plan: &'a Plan,
    workload: &'a Workload,
    count: usize,
    /// All the copies of a classic workload. Any other workload leaves these empty.
    grids: Vec<Grid>,
    solutions: Vec<Grid>,
    file: NamedTempFile,
    read: ReadOptions,
    /// The puzzles in the file that have variant rules.
    variants: usize,
}

impl<'a> Copies<'a> {
    pub fn new(plan: &'a Plan, workload: &'a Workload, count: usize) -> Result<Copies<'a>> {
        let Workload { puzzles, solutions, .. } = workload;
        let classic_copies = if workload.is_classic() { count } else { 0 };
        Ok(Copies {
            plan,
            workload,
            count,
            grids: puzzles.classic().repeat(classic_copies),
            solutions: solutions.classic().repeat(if plan.job == Job::Check { classic_copies } else { 0 }),
            file: workload.file(count)?,
            read: workload.read_options(),
            variants: count * (0..puzzles.len()).filter(|&index| puzzles.form(index).has_rules).count(),
        })
    }

    pub fn puzzles(&self) -> usize {
        self.count * self.workload.puzzles.len()
    }

    pub fn prepare(&self, engine: &Engine) -> Prepared {
        if !self.workload.is_classic() {
            return Prepared::Batches(Batches::new(self.workload, self.count, engine));
        }
        let answers = if self.plan.job == Job::Solve { self.puzzles() } else { 0 };
        Prepared::Classic(Made::Answers(vec![Answer::default(); answers]))
    }

    pub fn run_in_memory(&self, engine: &Engine, prepared: &mut Prepared) -> Result<()> {
        match prepared {
            Prepared::Classic(made) => self.run_classic(engine, made),
            Prepared::Batches(batches) => batches.run(engine, self.plan),
        }
    }

    /// Runs the job in memory, and keeps what it gives.
    pub fn made_in_memory(&self, engine: &Engine) -> Result<Made> {
        match self.prepare(engine) {
            Prepared::Classic(mut made) => self.run_classic(engine, &mut made).map(|()| made),
            Prepared::Batches(batches) => batches.figures(engine, self.plan).map(Made::Figures),
        }
    }

    fn run_classic(&self, engine: &Engine, made: &mut Made) -> Result<()> {
        let Copies { grids: puzzles, solutions, .. } = self;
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
            "{}: these puzzles cannot be timed together, because they cannot all be written to one file \
             of lines; time each kind on its own",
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
