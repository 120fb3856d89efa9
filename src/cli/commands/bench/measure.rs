//! Timing. Every case is warmed up and sized, then all are run in turn, so that drift hits them alike.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use gridmill::{Answer, Engine, Input, Mode, Shard, SolveOptions, Status, StreamOptions, Task};

use super::results::{Plan, ROUNDS, Row, Sample, Stage};
use super::workload::{MOST_PUZZLES, PuzzleSet, Workload};

/// A longer sample is no steadier.
const LONGEST_SAMPLE: f64 = 0.15;

pub fn measure(plan: &Plan, sets: &[PuzzleSet]) -> Result<Vec<Row>> {
    let case_count = sets.len() * plan.kernels.len() * plan.threads.len() * Stage::ALL.len();
    // Warming up takes about two rounds.
    let sample_seconds = (plan.seconds / (case_count * (ROUNDS + 2)) as f64).min(LONGEST_SAMPLE);
    let workloads: Vec<Workload> =
        sets.iter().map(|set| workload_for(set, plan, sample_seconds)).collect::<Result<_>>()?;
    let engine = |kernel| {
        plan.threads.iter().map(move |&threads| Engine::new().with_threads(threads).with_kernel(kernel))
    };
    let engines: Vec<Vec<Engine>> = plan.kernels.iter().map(|&kernel| engine(kernel).collect()).collect();
    let mut answers =
        vec![Answer::default(); workloads.iter().map(|load| load.puzzles.len()).max().unwrap_or(0)];

    let (mut cases, mut rows) = (Vec::new(), Vec::new());
    for (set, workload) in sets.iter().zip(&workloads) {
        let guesses: f64 = workload.expected.iter().map(|answer| f64::from(answer.guesses())).sum();
        for (engines, stage) in engines.iter().flat_map(|engines| Stage::ALL.map(|stage| (engines, stage))) {
            for engine in engines {
                let mut case = Case { workload, engine, stage, mode: plan.mode, parts: 16, passes: 1 };
                case.warm_up(sample_seconds, &mut answers)?;
                cases.push(case);
                rows.push(Row {
                    set: set.name.clone(),
                    kernel: engine.kernel(),
                    stage,
                    threads: engine.threads(),
                    guesses_per_puzzle: guesses / workload.puzzles.len() as f64,
                    samples: Vec::new(),
                });
            }
        }
    }
    for _ in 0..ROUNDS {
        for (case, row) in cases.iter().zip(&mut rows) {
            row.samples.push(case.sample(&mut answers)?);
        }
    }
    Ok(rows)
}

/// Enough puzzles to keep every core busy for one sample.
fn workload_for(set: &PuzzleSet, plan: &Plan, sample_seconds: f64) -> Result<Workload> {
    let trial: Vec<_> =
        set.puzzles.iter().cycle().step_by(set.puzzles.len() / 1000 + 1).take(1000).copied().collect();
    let started = Instant::now();
    Engine::new().with_threads(1).solve(&trial, plan.mode)?;
    let size = trial.len() as f64 / started.elapsed().as_secs_f64() * sample_seconds * plan.cores as f64;
    Workload::new(set, (size as usize).clamp(trial.len(), MOST_PUZZLES), plan.mode, plan.seed)
}

/// A sample runs `passes` times over the first of `parts` shares of the workload.
struct Case<'a> {
    workload: &'a Workload,
    engine: &'a Engine,
    stage: Stage,
    mode: Mode,
    parts: u64,
    passes: u64,
}

impl Case<'_> {
    /// Sizes the case to the time of a sample, and checks the pipeline's text.
    fn warm_up(&mut self, seconds: f64, answers: &mut [Answer]) -> Result<()> {
        for _ in 0..2 {
            let sample = self.sample(answers)?;
            let workloads = seconds * sample.rate() / self.workload.puzzles.len() as f64;
            (self.parts, self.passes) =
                (workloads.recip().round().max(1.0) as u64, workloads.round().max(1.0) as u64);
        }
        if self.stage == Stage::Pipeline {
            let mut text = Vec::new();
            let count = self.stream(&mut text)?;
            let line = |answer: &Answer| match (answer.solution(), answer.status()) {
                (Some(solution), Status::Multiple) => format!("{solution} multiple\n"),
                (Some(solution), _) => format!("{solution}\n"),
                (None, status) => format!("{status}\n"),
            };
            let expected: String = self.workload.expected.iter().take(count).map(line).collect();
            ensure!(text == expected.as_bytes(), "the pipeline's output is wrong");
        }
        Ok(())
    }

    fn shard(&self) -> Result<Shard> {
        Ok(Shard::new(1, self.parts)?)
    }

    fn sample(&self, answers: &mut [Answer]) -> Result<Sample> {
        let count = self.shard()?.share(self.workload.puzzles.len() as u64).end as usize;
        let answers = &mut answers[..count];
        answers.fill(Answer::default());
        let started = Instant::now();
        let mut puzzles = 0;
        for _ in 0..self.passes {
            puzzles += match self.stage {
                Stage::Solver => self.solve(answers)?,
                Stage::Pipeline => self.stream(io::sink())?,
            };
        }
        let seconds = started.elapsed().as_secs_f64();
        ensure!(
            self.stage == Stage::Pipeline || *answers == self.workload.expected[..count],
            "the solver's answers are wrong"
        );
        Ok(Sample { puzzles: puzzles as u64, seconds })
    }

    fn solve(&self, answers: &mut [Answer]) -> Result<usize> {
        let (count, size) = (answers.len(), self.engine.batch_size(answers.len()));
        let batches = self.workload.puzzles[..count].chunks(size).zip(answers.chunks_mut(size)).collect();
        self.engine
            .map(batches, |solver, (puzzles, answers)| solver.solve_batch(puzzles, self.mode, answers))?;
        Ok(count)
    }

    fn stream(&self, output: impl Write) -> Result<usize> {
        let (mut solve, mut options) = (SolveOptions::default(), StreamOptions::default());
        solve.mode = self.mode;
        options.shard = Some(self.shard()?);
        let input = Input::file(self.workload.file.path());
        Ok(self.engine.stream(&Task::Solve(solve), [input], output, &options, |_| {})?.counts.puzzles
            as usize)
    }
}
