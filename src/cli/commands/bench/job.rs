//! The jobs that can be timed, in memory and as streams.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use gridmill::{
    Answer, Audit, CheckOptions, CountOptions, DedupOptions, Engine, GenerateOptions, Grid, Input, Mode,
    Puzzle, Puzzles, Shard, ShuffleOptions, SolveOptions, Solver, StreamOptions, Task,
};

use super::workload::Workload;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Job {
    Solve,
    Check,
    Count,
    Canon,
    Dedup,
    Shuffle,
    Generate,
}

/// What a job gives in memory. Answers are solved into place, so their room is kept between runs.
#[derive(PartialEq)]
pub enum Made {
    Answers(Vec<Answer>),
    Audits(Vec<Audit>),
    Counts(Vec<u64>),
    Grids(Vec<Grid>),
    Kept(Vec<usize>),
    Generated(Vec<(Grid, Grid)>),
    /// For puzzles of another size, a figure for each.
    Figures(Vec<u64>),
}

impl Job {
    pub fn name(self) -> String {
        self.to_possible_value().map_or(String::new(), |value| value.get_name().into())
    }

    pub fn takes_any_size(self) -> bool {
        matches!(self, Job::Solve | Job::Check | Job::Count)
    }

    /// Room for the results of some puzzles, to be made before the clock starts.
    pub fn room(self, puzzles: usize) -> Made {
        Made::Answers(vec![Answer::default(); if self == Job::Solve { puzzles } else { 0 }])
    }

    /// Works on the first `count` puzzles of a workload.
    pub fn run(self, engine: &Engine, load: &Workload, count: usize, made: &mut Made) -> Result<()> {
        if let Some(others) = load.others.get(..count) {
            *made = Made::Figures(self.figures(engine, others, load.mode)?);
            return Ok(());
        }
        let puzzles = &load.puzzles[..count];
        *made = match (self, &mut *made) {
            (Job::Solve, Made::Answers(answers)) => return solve(engine, puzzles, load.mode, answers),
            (Job::Solve, _) => Made::Answers(engine.solve(puzzles, load.mode)?),
            (Job::Check, _) => Made::Audits(engine.check(
                puzzles,
                Some(&load.solutions[..count]),
                &CheckOptions::default(),
            )?),
            (Job::Count, _) => Made::Counts(engine.count(puzzles, CountOptions::default().limit)?),
            (Job::Canon, _) => Made::Grids(engine.canon(puzzles)?),
            (Job::Dedup, _) => Made::Kept(engine.dedup(puzzles, &[], false)?),
            (Job::Shuffle, _) => Made::Grids(engine.shuffle(puzzles, 1, 0)?),
            (Job::Generate, _) => Made::Generated(engine.generate(count, &GenerateOptions::default())?),
        };
        Ok(())
    }

    fn figures(self, engine: &Engine, records: &[(Puzzle, Puzzle)], mode: Mode) -> Result<Vec<u64>> {
        let figures = |solver: &Solver, records: &[(Puzzle, Puzzle)]| -> Vec<u64> {
            let puzzles: Puzzles = records.iter().map(|(puzzle, _)| puzzle.clone()).collect();
            let solutions: Puzzles = records.iter().map(|(_, solution)| solution.clone()).collect();
            match self {
                Job::Check => {
                    let audits = puzzles.check(solver, Some(&solutions), &CheckOptions::default());
                    audits.iter().map(|audit| audit.blanks_correct.into()).collect()
                }
                Job::Count => puzzles.count(solver, CountOptions::default().limit),
                _ => {
                    let solved = puzzles.solve(solver, mode);
                    solved
                        .iter()
                        .zip(records)
                        .map(|(outcome, (_, known))| (outcome.solution == Some(known.cells())).into())
                        .collect()
                }
            }
        };
        Ok(engine
            .map(records.chunks(engine.batch_size(records.len()).div_ceil(16)).collect(), figures)?
            .concat())
    }

    /// Streams a shard of a workload's file, and returns the number of records.
    pub fn stream(
        self,
        engine: &Engine,
        load: &Workload,
        shard: Option<Shard>,
        output: impl Write,
    ) -> Result<u64> {
        let mut solve = SolveOptions::default();
        solve.mode = load.mode;
        let mut options = StreamOptions::default();
        options.shard = shard;
        let task = match self {
            Job::Solve => Task::Solve(solve),
            Job::Check => Task::Check(CheckOptions::default()),
            Job::Count => Task::Count(CountOptions::default()),
            Job::Canon => Task::Canon,
            Job::Dedup => Task::Dedup(DedupOptions::default()),
            Job::Shuffle => Task::Shuffle(ShuffleOptions::default()),
            Job::Generate => {
                let count = load.puzzles.len() as u64;
                return Ok(engine
                    .stream_generated(count, &GenerateOptions::default(), output, &options, |_| {})?
                    .counts
                    .puzzles);
            }
        };
        Ok(engine.stream(&task, [Input::file(load.file.path())], output, &options, |_| {})?.counts.puzzles)
    }
}

fn solve(engine: &Engine, puzzles: &[Grid], mode: Mode, answers: &mut [Answer]) -> Result<()> {
    let size = engine.batch_size(puzzles.len());
    let batches = puzzles.chunks(size).zip(answers.chunks_mut(size)).collect();
    engine.map(batches, |solver, (puzzles, answers)| solver.solve_batch(puzzles, mode, answers))?;
    Ok(())
}
