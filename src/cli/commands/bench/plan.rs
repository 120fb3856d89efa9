//! What a benchmark is asked to time.

use clap::ValueEnum;
use gridmill::{Effort, Engine, Kernel, Mode};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Job {
    Solve,
    Check,
    Count,
    Rate,
    Canon,
    Dedup,
    Shuffle,
    Generate,
}

impl Job {
    pub fn name(self) -> String {
        self.to_possible_value().map_or(String::new(), |value| value.get_name().into())
    }

    /// Whether it is timed on variants and on sizes other than 9x9.
    pub fn takes_any_puzzle(self) -> bool {
        matches!(self, Job::Solve | Job::Check | Job::Count)
    }

    /// Whether one run over two copies of a workload does the same work twice. `dedup` would drop the second copy,
    /// and `generate` would make other puzzles.
    pub fn takes_copies(self) -> bool {
        !matches!(self, Job::Dedup | Job::Generate)
    }
}

pub struct Plan {
    pub job: Job,
    pub mode: Mode,
    pub effort: Effort,
    pub seed: u64,
    /// The thread counts in rising order, starting from 1.
    pub threads: Vec<usize>,
    pub kernels: Vec<Kernel>,
    /// The time to spend on all the runs together.
    pub seconds: f64,
}

impl Plan {
    /// An engine on all cores and the fastest kernel.
    pub fn engine(&self) -> Engine {
        Engine::new().with_effort(self.effort)
    }
}
