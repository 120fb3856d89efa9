//! One timed case: its samples, and the figures that follow from them. The fields' names are keys of the JSON.

use serde::{Deserialize, Serialize};

/// The `solver` of gridmill's own rows.
pub const GRIDMILL: &str = "gridmill";

/// A wider spread hides the differences that people care about.
pub const TRUSTED_SPREAD: f64 = 0.05;

/// The standard deviation of normal noise is this many times half its interquartile range.
const DEVIATIONS_IN_A_SPREAD: f64 = 1.4826;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Grids in memory to results in memory.
    Solver,
    /// A line file in the page cache to text that is discarded.
    Pipeline,
    /// A whole process, from its start to its exit.
    Process,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Stage::Solver => "solver",
            Stage::Pipeline => "pipeline",
            Stage::Process => "process",
        }
    }
}

/// What held a run back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bottleneck {
    Reading,
    Working,
    Writing,
    /// No stage was fully busy, because the workers waited for the start or for each other.
    Waiting,
    /// There were more threads than cores.
    Cores,
}

impl Bottleneck {
    pub fn name(self) -> &'static str {
        match self {
            Bottleneck::Reading => "reading",
            Bottleneck::Working => "working",
            Bottleneck::Writing => "writing",
            Bottleneck::Waiting => "waiting",
            Bottleneck::Cores => "cores",
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Sample {
    pub puzzles: usize,
    pub seconds: f64,
}

impl Sample {
    pub fn rate(&self) -> f64 {
        self.puzzles as f64 / self.seconds.max(1e-9)
    }
}

/// What was timed, apart from the thread count.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Label {
    pub set: String,
    #[serde(default = "gridmill")]
    pub solver: String,
    /// Another solver has no kernel.
    pub kernel: Option<String>,
    pub stage: Stage,
    /// The first release did not record its work.
    pub work: Option<String>,
}

fn gridmill() -> String {
    GRIDMILL.into()
}

#[derive(Deserialize, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub label: Label,
    pub threads: usize,
    /// The median of the samples' rates.
    pub puzzles_per_second: f64,
    /// Half the interquartile range of the rates, as a share of their median.
    pub spread: f64,
    pub microseconds_per_puzzle: f64,
    pub speedup: f64,
    pub efficiency: f64,
    pub serial_fraction: Option<f64>,
    pub bottleneck: Option<Bottleneck>,
    pub guesses_per_puzzle: Option<f64>,
    pub samples: Vec<Sample>,
}

impl Row {
    /// Makes a row of at least one sample. Its speed-up is 1 until [`Row::set_speedup`] is called.
    pub fn new(label: Label, threads: usize, samples: Vec<Sample>) -> Row {
        let mut rates: Vec<f64> = samples.iter().map(Sample::rate).collect();
        rates.sort_by(f64::total_cmp);
        let median = quantile(&rates, 0.5);
        Row {
            label,
            threads,
            puzzles_per_second: median,
            spread: (quantile(&rates, 0.75) - quantile(&rates, 0.25)) / 2.0 / median,
            microseconds_per_puzzle: 1e6 / median,
            speedup: 1.0,
            efficiency: 1.0,
            serial_fraction: None,
            bottleneck: None,
            guesses_per_puzzle: None,
            samples,
        }
    }

    pub fn set_speedup(&mut self, rate_of_one_thread: f64) {
        let threads = self.threads as f64;
        self.speedup = self.puzzles_per_second / rate_of_one_thread;
        self.efficiency = self.speedup / threads;
        if self.threads > 1 {
            // This is Amdahl's law solved for the serial share, which is known as the Karp-Flatt metric.
            self.serial_fraction = Some((threads / self.speedup - 1.0) / (threads - 1.0));
        }
    }

    pub fn is_noisy(&self) -> bool {
        self.spread > TRUSTED_SPREAD
    }

    /// This row's rate as a multiple of another's.
    pub fn ratio_to(&self, base: &Row) -> Ratio {
        let value = self.puzzles_per_second / base.puzzles_per_second;
        Ratio { value, uncertainty: value * self.spread.hypot(base.spread) * DEVIATIONS_IN_A_SPREAD }
    }
}

/// The value that a share of some sorted values lie below.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = (sorted.len() - 1) as f64 * share;
    let below = sorted[place.floor() as usize];
    let above = sorted[place.ceil() as usize];
    below + (above - below) * place.fract()
}

pub struct Ratio {
    pub value: f64,
    /// One standard deviation, propagated from the noise of both rates.
    pub uncertainty: f64,
}

impl Ratio {
    pub fn is_within_noise(&self) -> bool {
        (self.value - 1.0).abs() <= 2.0 * self.uncertainty
    }
}
