//! Running a job in memory on puzzles that are not all classic.

use std::hint::black_box;

use anyhow::Result;
use gridmill::{Audit, CheckOptions, CountOptions, Engine, Puzzles, Solved, Solver};

use super::plan::{Job, Plan};
use super::workload::Workload;

/// These puzzles vary more in cost than classic ones, so each thread gets this many times as many batches.
const EXTRA_BATCHES: usize = 4;

struct Batch {
    puzzles: Puzzles,
    solutions: Puzzles,
}

/// What a job gives for one batch.
enum Output<'a> {
    Audits(Vec<Audit<u16>>),
    Counts(Vec<Option<u64>>),
    Solved(Solved<'a>),
}

/// Some copies of a workload, cut up to suit one engine. A run goes through the same batches several times.
pub struct Batches {
    batches: Vec<Batch>,
    repeats: usize,
}

impl Batches {
    pub fn new(workload: &Workload, copies: usize, engine: &Engine) -> Batches {
        let length = workload.puzzles.len();
        let size = engine.batch_size(copies * length / EXTRA_BATCHES);
        // One copy may be too few puzzles to keep the lanes full, so a batch can hold several.
        let joined = (1..=size / length).rfind(|&joined| copies.is_multiple_of(joined)).unwrap_or(1);
        let indices: Vec<usize> = (0..length).cycle().take(joined * length).collect();
        let batch = |indices: &[usize]| Batch {
            puzzles: workload.puzzles.select(indices.iter().copied()),
            solutions: workload.solutions.select(indices.iter().copied()),
        };
        Batches { batches: indices.chunks(size).map(batch).collect(), repeats: copies / joined }
    }

    /// Runs the job and discards its output, so that the job alone is timed.
    pub fn run(&self, engine: &Engine, plan: &Plan) -> Result<()> {
        engine.map(self.all(), |solver, batch| drop(black_box(batch.run(solver, plan))))?;
        Ok(())
    }

    /// Runs the job, and gives a figure for each puzzle by which two engines can be compared.
    pub fn figures(&self, engine: &Engine, plan: &Plan) -> Result<Vec<u64>> {
        Ok(engine.map(self.all(), |solver, batch| batch.figures(solver, plan))?.concat())
    }

    fn all(&self) -> Vec<&Batch> {
        self.batches.iter().cycle().take(self.repeats * self.batches.len()).collect()
    }
}

impl Batch {
    fn run(&self, solver: &Solver, plan: &Plan) -> Output<'_> {
        let Batch { puzzles, solutions } = self;
        match plan.job {
            Job::Check => Output::Audits(puzzles.check(solver, Some(solutions), &CheckOptions::default())),
            Job::Count => Output::Counts(puzzles.count_within_effort(solver, CountOptions::default().limit)),
            _ => Output::Solved(puzzles.solve(solver, plan.mode)),
        }
    }

    fn figures(&self, solver: &Solver, plan: &Plan) -> Vec<u64> {
        match self.run(solver, plan) {
            Output::Audits(audits) => audits.iter().map(|audit| audit.blanks_correct.into()).collect(),
            Output::Counts(counts) => counts.into_iter().map(|count| count.unwrap_or(u64::MAX)).collect(),
            Output::Solved(solved) => {
                let found = solved.iter().map(|outcome| outcome.solution).enumerate();
                found.map(|(index, cells)| (cells == Some(self.solutions.bytes(index))).into()).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridmill::{Effort, Mode};

    use super::*;
    use crate::cli::commands::bench::sets::PuzzleSet;

    #[test]
    fn a_run_takes_each_puzzle_once_for_each_copy() {
        let plan = Plan {
            job: Job::Count,
            mode: Mode::Prove,
            effort: Effort::default(),
            seed: 1,
            threads: vec![1],
            kernels: Vec::new(),
            seconds: 1.0,
        };
        let lines = ["1..4..1..3..4..3", "11..............", "1..............."];
        let puzzles = lines.iter().map(|line| line.parse::<gridmill::Puzzle>().unwrap()).collect();
        let workload = Workload::new(&PuzzleSet::new("small", puzzles), &plan).unwrap();
        let counts = |copies, threads| {
            let engine = Engine::new().with_threads(threads);
            Batches::new(&workload, copies, &engine).figures(&engine, &plan).unwrap()
        };
        let of_one_copy = counts(1, 1);
        assert_eq!(of_one_copy.len(), 3);
        for (copies, threads) in [(1, 3), (2, 1), (21, 1), (64, 3), (4096, 1)] {
            assert_eq!(counts(copies, threads), of_one_copy.repeat(copies), "{copies} on {threads}");
        }
    }
}
