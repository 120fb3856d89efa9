//! `gridmill bench`: `workload` prepares puzzles, `measure` times them, and one `Results` value
//! feeds the `table`, the JSON and the `chart`.

mod chart;
mod cpu;
mod job;
mod measure;
mod results;
mod table;
mod workload;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use gridmill::{Kernel, Mode, UnknownKernel};

use crate::cli::collisions::{self, Output};
use crate::cli::console::{print, say};
use crate::cli::destination::Destination;
use crate::cli::options::MOST_THREADS;
use crate::cli::session::Outcome;
use cpu::Cpu;
use job::Job;
use results::{Plan, Results};
use workload::{PuzzleSet, Settings};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill bench --svg scaling.svg\n  gridmill bench puzzles.txt --threads 1,8 --kernel all --json runs.json"
)]
pub struct Bench {
    /// Files of puzzles, of which the first 500,000 each are used [default: built-in easy, minimal, hard and 16x16 sets]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The job to time
    #[arg(long, default_value = "solve")]
    job: Job,

    /// Thread counts; 1 is always added, as the baseline [default: 1, 2, 4 ... up to all cores, and the physical ones]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Vec<u16>,

    /// A kernel's name, or `all` [default: the fastest that this CPU runs]
    #[arg(long, value_name = "NAME|all", value_parser = kernels)]
    kernel: Option<Kernels>,

    /// Stop at the first solution, without proving uniqueness
    #[arg(long)]
    first: bool,

    /// Seeds the shuffling of the puzzles
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// About how long to spend on the timed runs, at most
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,

    /// Write the results, with every sample, as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Plot speed-up against threads
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone)]
struct Kernels(Vec<Kernel>);

fn kernels(name: &str) -> Result<Kernels, UnknownKernel> {
    Ok(Kernels(if name == "all" { Kernel::available() } else { vec![name.parse()?] }))
}

impl Bench {
    pub fn run(self) -> Result<Outcome> {
        ensure!(!self.first || self.job == Job::Solve, "--first is an option of --job solve");
        ensure!(self.files.is_empty() || self.job != Job::Generate, "--job generate reads no files");
        let cpu = Cpu::detect();
        let mut threads: Vec<usize> = match &self.threads[..] {
            [] => cpu.sweep(),
            chosen => chosen.iter().map(|&count| count.into()).chain([1]).collect(),
        };
        threads.sort_unstable();
        threads.dedup();
        let plan = Plan {
            threads,
            kernels: self.kernel.map_or_else(|| vec![Kernel::best()], |kernels| kernels.0),
            job: self.job,
            workload: Settings {
                mode: if self.first { Mode::First } else { Mode::Prove },
                seed: self.seed,
                with_solutions: self.job == Job::Check,
            },
            seconds: self.seconds.into(),
            cpu,
        };

        let mut outputs = vec![Output::standard()];
        outputs.extend(self.json.as_deref().map(|path| Output::named("--json", path)));
        outputs.extend(self.svg.as_deref().map(|path| Output::named("--svg", path)));
        collisions::check(&self.files, &outputs)?;
        let open =
            |path: &Option<PathBuf>| path.as_deref().map(|path| Destination::open(Some(path))).transpose();
        let json = open(&self.json)?;
        let svg = open(&self.svg)?;
        let sets = match &self.files[..] {
            [] if self.job == Job::Generate => vec![PuzzleSet::generated()?],
            [] => PuzzleSet::built_in(self.job.takes_any_size())?,
            files => files.iter().map(|path| PuzzleSet::read(path)).collect::<Result<_>>()?,
        };
        let has_others = sets.iter().any(|set| !set.others.is_empty());
        ensure!(
            self.job.takes_any_size() || !has_others,
            "only solve, check and count are timed on sizes other than 9x9"
        );
        let results = Results { rows: measure::measure(&plan, &sets)?, plan };
        if let Some(file) = json {
            file.write_whole(results.to_json().as_bytes())?;
        }
        if let Some(file) = svg {
            file.write_whole(chart::draw(&results)?.as_bytes())?;
        }
        print(table::draw(&results).as_bytes())?;
        results.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
        Ok(Outcome::Clean)
    }
}
