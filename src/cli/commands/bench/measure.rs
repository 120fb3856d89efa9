//! Timing. Every case is warmed up and checked, then all are run in turn, so that drift hits them alike.

use std::io;
use std::time::Instant;

use anyhow::{Result, ensure};
use gridmill::{Engine, Shard};

use super::job::{Job, Made};
use super::results::{Plan, ROUNDS, Row, Sample, Stage};
use super::workload::{MOST_PUZZLES, PuzzleSet, Workload};

/// A longer sample is no steadier.
const LONGEST_SAMPLE: f64 = 0.15;

/// A trial this long shows a job's speed well enough to size its workload.
const TRIAL_SECONDS: f64 = 0.002;

pub fn measure(plan: &Plan, sets: &[PuzzleSet]) -> Result<Vec<Row>> {
    let case_count = sets.len() * plan.kernels.len() * plan.threads.len() * Stage::ALL.len();
    // Warming up takes about three rounds.
    let sample_seconds = (plan.seconds / (case_count * (ROUNDS + 3)) as f64).min(LONGEST_SAMPLE);
    let workloads: Vec<Workload> =
        sets.iter().map(|set| workload_for(set, plan, sample_seconds)).collect::<Result<_>>()?;
    let engine = |kernel| {
        plan.threads.iter().map(move |&threads| Engine::new().with_threads(threads).with_kernel(kernel))
    };
    let engines: Vec<Vec<Engine>> = plan.kernels.iter().map(|&kernel| engine(kernel).collect()).collect();

    let mut cases = Vec::new();
    let mut rows = Vec::new();
    for (set, workload) in sets.iter().zip(&workloads) {
        for (engines, stage) in engines.iter().flat_map(|engines| Stage::ALL.map(|stage| (engines, stage))) {
            for engine in engines {
                let mut case = Case { job: plan.job, workload, engine, stage, parts: 16, passes: 1 };
                case.warm_up(sample_seconds)?;
                cases.push(case);
                rows.push(Row {
                    set: set.name.clone(),
                    kernel: engine.kernel(),
                    stage,
                    threads: engine.threads(),
                    guesses_per_puzzle: workload.guesses_per_puzzle,
                    samples: Vec::new(),
                });
            }
        }
    }
    for _ in 0..ROUNDS {
        for (case, row) in cases.iter().zip(&mut rows) {
            row.samples.push(case.sample()?.0);
        }
    }
    Ok(rows)
}

/// Enough puzzles to keep every core busy for one sample.
fn workload_for(set: &PuzzleSet, plan: &Plan, sample_seconds: f64) -> Result<Workload> {
    let engine = Engine::new().with_threads(1);
    let mut size = 8;
    loop {
        let workload = &Workload::new(set, size, &plan.workload)?;
        let (trial, _) =
            Case { job: plan.job, workload, engine: &engine, stage: Stage::Solver, parts: 1, passes: 1 }
                .sample()?;
        if trial.seconds >= TRIAL_SECONDS || size >= 4096 {
            let wanted = trial.rate() * sample_seconds * plan.cpu.threads as f64;
            return Workload::new(set, (wanted as usize).clamp(size, MOST_PUZZLES), &plan.workload);
        }
        size *= 8;
    }
}

/// A sample runs `passes` times over the first of `parts` shares of the workload.
#[derive(Clone, Copy)]
struct Case<'a> {
    job: Job,
    workload: &'a Workload,
    engine: &'a Engine,
    stage: Stage,
    parts: u64,
    passes: u64,
}

impl Case<'_> {
    /// Sizes the case to the time of a sample, and holds its results to those of the default engine.
    fn warm_up(&mut self, seconds: f64) -> Result<()> {
        for _ in 0..2 {
            let workloads = seconds * self.sample()?.0.rate() / self.workload.len() as f64;
            self.parts = workloads.recip().round().max(1.0) as u64;
            self.passes = workloads.round().max(1.0) as u64;
        }
        let own = Case { passes: 1, ..*self };
        let reference = Case { engine: &Engine::new(), ..own };
        let agrees = match self.stage {
            Stage::Solver => own.sample()?.1 == reference.sample()?.1,
            Stage::Pipeline => own.text()? == reference.text()?,
        };
        ensure!(agrees, "the results differ between threads or kernels");
        Ok(())
    }

    /// Deduplicating cannot be shared out, so it takes the whole workload.
    fn shard(&self) -> Option<Shard> {
        if self.job == Job::Dedup { None } else { Shard::new(1, self.parts).ok() }
    }

    fn text(&self) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.job.stream(self.engine, self.workload, self.shard(), &mut text)?;
        Ok(text)
    }

    fn sample(&self) -> Result<(Sample, Made)> {
        let all = self.workload.len() as u64;
        let count = self.shard().map_or(all, |shard| shard.share(all).end);
        let mut made = self.job.room(if self.stage == Stage::Solver { count as usize } else { 0 });
        let mut puzzles = 0;
        let started = Instant::now();
        for _ in 0..self.passes {
            puzzles += match self.stage {
                Stage::Solver => {
                    self.job.run(self.engine, self.workload, count as usize, &mut made).map(|()| count)?
                }
                Stage::Pipeline => self.job.stream(self.engine, self.workload, self.shard(), io::sink())?,
            };
        }
        Ok((Sample { puzzles, seconds: started.elapsed().as_secs_f64() }, made))
    }
}
