//! A benchmark's samples, and the figures that follow from them.

use gridmill::{Kernel, Mode};
use serde_json::{Value, json};

use super::cpu::Cpu;
use super::job::Job;
use super::workload::Settings;

pub const ROUNDS: usize = 9;

/// The `version` of the JSON. New keys do not change it.
const JSON_VERSION: u32 = 1;

/// A wider spread hides the differences that people care about.
const TRUSTED_SPREAD: f64 = 0.05;

pub struct Plan {
    pub threads: Vec<usize>,
    pub kernels: Vec<Kernel>,
    pub job: Job,
    pub workload: Settings,
    pub seconds: f64,
    pub cpu: Cpu,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Grids in memory to results in memory.
    Solver,
    /// A line file in the page cache to text that is discarded.
    Pipeline,
}

impl Stage {
    pub const ALL: [Stage; 2] = [Stage::Solver, Stage::Pipeline];

    pub fn name(self) -> &'static str {
        match self {
            Stage::Solver => "solver",
            Stage::Pipeline => "pipeline",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub puzzles: u64,
    pub seconds: f64,
}

impl Sample {
    pub fn rate(&self) -> f64 {
        self.puzzles as f64 / self.seconds.max(1e-9)
    }
}

pub struct Row {
    pub set: String,
    pub kernel: Kernel,
    pub stage: Stage,
    pub threads: usize,
    pub guesses_per_puzzle: f64,
    pub samples: Vec<Sample>,
}

impl Row {
    fn quartile(&self, quarters: usize) -> f64 {
        let mut rates: Vec<f64> = self.samples.iter().map(Sample::rate).collect();
        rates.sort_by(f64::total_cmp);
        rates[(rates.len() - 1) * quarters / 4]
    }

    /// The median of the puzzles a second.
    pub fn rate(&self) -> f64 {
        self.quartile(2)
    }

    /// Half the interquartile range, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quartile(3) - self.quartile(1)) / 2.0 / self.rate()
    }
}

pub struct Results {
    pub plan: Plan,
    /// Each sweep of thread counts in turn, starting from one thread.
    pub rows: Vec<Row>,
}

impl Results {
    pub fn sweeps(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunks(self.plan.threads.len())
    }

    /// Each row with its speed-up over one thread.
    pub fn speedups(&self) -> impl Iterator<Item = (&Row, f64)> {
        self.sweeps().flat_map(|sweep| sweep.iter().map(|row| (row, row.rate() / sweep[0].rate())))
    }

    pub fn proves_uniqueness(&self) -> bool {
        self.plan.workload.mode != Mode::First
    }

    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        let cores = self.plan.cpu.threads;
        if let Some(threads) = self.plan.threads.last().filter(|&&threads| threads > cores) {
            warnings.push(format!(
                "{threads} threads outnumber the {cores} available cores, so speed-up stops early"
            ));
        }
        let noisy = self.rows.iter().filter(|row| row.spread() > TRUSTED_SPREAD).count();
        if noisy > 0 {
            let rows = self.rows.len();
            let percent = TRUSTED_SPREAD * 100.0;
            warnings.push(format!("{noisy} of {rows} rows have a spread over {percent}%, too wide to trust; is the machine busy?"));
        }
        warnings
    }

    pub fn to_json(&self) -> String {
        let row = |(row, speedup): (&Row, f64)| {
            let samples = row
                .samples
                .iter()
                .map(|sample| json!({ "puzzles": sample.puzzles, "seconds": sample.seconds }));
            json!({
                "set": row.set,
                "kernel": row.kernel.name(),
                "stage": row.stage.name(),
                "threads": row.threads,
                "puzzles_per_second": row.rate(),
                "spread": row.spread(),
                "microseconds_per_puzzle": 1e6 / row.rate(),
                "speedup": speedup,
                "efficiency": speedup / row.threads as f64,
                "guesses_per_puzzle": row.guesses_per_puzzle,
                "samples": samples.collect::<Value>(),
            })
        };
        let document = json!({
            "version": JSON_VERSION,
            "gridmill": env!("CARGO_PKG_VERSION"),
            "job": self.plan.job.name(),
            "cpu": self.plan.cpu.name,
            "cores": self.plan.cpu.threads,
            "physical_cores": self.plan.cpu.physical_cores,
            "uniqueness_proved": self.proves_uniqueness(),
            "seed": self.plan.workload.seed,
            "warnings": self.warnings(),
            "results": self.speedups().map(row).collect::<Value>(),
        });
        format!("{document:#}\n")
    }
}
