//! The flags of `gridmill bench`.
//!
//! `sets` reads puzzles, and `workload` draws the ones to time. `measure` times gridmill in this process, and `race`
//! times whole processes. Either gives the rows of one `Results`, which is the JSON and which `show` presents.

mod batches;
mod job;
mod machine;
mod measure;
mod names;
mod plan;
mod race;
mod results;
mod rounds;
mod row;
mod sets;
mod show;
mod workload;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Arg, Args, value_parser};
use gridmill::{Effort, Kernel, Mode, UnknownKernel};

use crate::cli::collisions::{self, Output};
use crate::cli::console::{print, say};
use crate::cli::destination::Destination;
use crate::cli::input_options::InputArgs;
use crate::cli::inputs::Inputs;
use crate::cli::options::{MOST_THREADS, is_dash};
use crate::cli::session::Outcome;
use machine::Machine;
use plan::{Job, Plan};
use race::{Contestant, Race};
use results::{Named, Results};
use sets::PuzzleSet;
use workload::Workload;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill bench --svg scaling.svg\n  \
    gridmill bench puzzles.txt --threads 1,8 --kernel all --json runs.json\n  \
    gridmill bench --compare laptop.json server.json\n  \
    gridmill bench puzzles.txt --versus 'mine=./solver --threads {threads} {input}'")]
#[command(mut_args = adapt)]
pub struct Bench {
    /// The job to time
    #[arg(long, default_value = "solve")]
    job: Job,

    /// The thread counts to time. One thread is always timed too, as the baseline [default: 1, 2, 4 and so on up to
    /// all cores, and the number of physical cores]
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Vec<u16>,

    /// The SIMD kernel to time (avx512, avx2, sse, neon or portable), or `all` [default: the fastest that this CPU
    /// runs]
    #[arg(long, value_name = "NAME|all", value_parser = kernels)]
    kernel: Option<Kernels>,

    /// Stop at the first solution, without proving uniqueness
    #[arg(long)]
    first: bool,

    /// Give up on a puzzle after its search has met this many dead ends. With `unlimited`, never give up
    #[arg(long, value_name = "N", default_value_t = Effort::default())]
    effort: Effort,

    /// The seed for choosing and shuffling the puzzles
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// About how long to spend on the timed runs. More time means more repeats of the same puzzles
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,

    /// Also time another solver, and check its answers. In the command, {input} stands for a file with one puzzle
    /// on each line, and {threads} for the thread count
    #[arg(long, value_name = "NAME=COMMAND")]
    versus: Vec<Contestant>,

    /// Stop a --versus solver if one of its runs takes longer than this
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "versus")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    timeout: u32,

    /// Time nothing, and show these files of earlier --json results side by side
    #[arg(long, value_name = "JSON", num_args = 1..)]
    compare: Vec<PathBuf>,

    /// Write the results to this file as JSON, with the time of every run
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Write an SVG chart of puzzles per second and speed-up against threads to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print the table and any warnings as Markdown
    #[arg(long)]
    markdown: bool,

    #[command(flatten)]
    input: InputArgs,

    /// The number that is added to every cell in NumPy and Parquet arrays of integers. With 1, a blank is 1 and the
    /// digit 9 is 10
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=246))]
    #[arg(help_heading = "Input")]
    token_offset: u8,
}

/// Fits the input options that every subcommand has to this one, and refuses what `--compare` would ignore.
fn adapt(arg: Arg) -> Arg {
    let arg = match arg.get_id().as_str() {
        "compare" | "svg" | "markdown" => return arg,
        "files" => arg.help(
            "The files, folders or quoted patterns to time. Each is timed as one set of puzzles \
                 [default: built-in sets]",
        ),
        "with_filename" => arg.hide(true),
        _ if arg.get_help_heading() == Some("Input") => arg.requires("files"),
        _ => arg,
    };
    arg.conflicts_with("compare")
}

#[derive(Clone)]
struct Kernels(Vec<Kernel>);

fn kernels(name: &str) -> Result<Kernels, UnknownKernel> {
    Ok(Kernels(if name == "all" { Kernel::available() } else { vec![name.parse()?] }))
}

impl Bench {
    pub fn run(self) -> Result<Outcome> {
        self.check_flags()?;
        self.check_files()?;
        let open =
            |path: &Option<PathBuf>| path.as_deref().map(|path| Destination::open(Some(path))).transpose();
        let json = open(&self.json)?;
        let svg = open(&self.svg)?;

        let mut all = Vec::new();
        let mut outcome = Outcome::Clean;
        if self.compare.is_empty() {
            let machine = Machine::detect();
            let plan = self.plan(&machine);
            let workloads = self.workloads(&plan)?;
            let Race { rows, failures, warnings } = self.time(&plan, &workloads)?;
            if !failures.is_empty() {
                outcome = Outcome::BadRecords;
            }
            let mut results = Results::new(&plan, machine, rows);
            results.warnings.extend(workloads.into_iter().flat_map(|workload| workload.warnings));
            results.warnings.extend(warnings);
            results.warnings.extend(failures);
            all.push(Named { name: None, results });
        }
        for path in &self.compare {
            all.push(Named { name: Some(path.display().to_string()), results: Results::read(path)? });
        }

        if let Some(file) = json {
            file.write_whole(all[0].results.to_json()?.as_bytes())?;
        }
        if let Some(file) = svg {
            file.write_whole(show::chart::draw(&all)?.as_bytes())?;
        }
        if self.markdown {
            print(show::markdown(&all).as_bytes())?;
        } else if !self.has_output_to_dash() {
            print(show::document(&all).to_text().as_bytes())?;
        }
        show::warnings(&all).into_iter().for_each(say);
        Ok(outcome)
    }

    fn check_flags(&self) -> Result<()> {
        ensure!(!self.first || self.job == Job::Solve, "--first works only with --job solve");
        ensure!(self.versus.is_empty() || self.job == Job::Solve, "--versus works only with --job solve");
        ensure!(
            self.input.files.is_empty() || self.job != Job::Generate,
            "--job generate reads no files; leave them out"
        );
        ensure!(!self.input.with_filename, "--with-filename adds a column to records, and bench writes none");
        ensure!(
            !self.markdown || !self.has_output_to_dash(),
            "--markdown prints to standard output, so --json and --svg need a file"
        );
        for (index, rival) in self.versus.iter().enumerate() {
            let is_new = self.versus[..index].iter().all(|earlier| earlier.name != rival.name);
            ensure!(is_new, "--versus has two solvers named '{}'", rival.name);
        }
        Ok(())
    }

    /// Each output that was asked for, with its flag.
    fn outputs(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let all = [("--json", &self.json), ("--svg", &self.svg)];
        all.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    fn has_output_to_dash(&self) -> bool {
        self.outputs().any(|(_, path)| is_dash(path))
    }

    fn check_files(&self) -> Result<()> {
        let mut outputs = vec![Output::standard()];
        outputs.extend(self.outputs().map(|(flag, path)| Output::named(flag, path)));
        if self.input.files.is_empty() {
            return collisions::check(&self.compare, &outputs);
        }
        collisions::check(&Inputs::named_by(&self.input.files)?.paths, &outputs)
    }

    fn plan(&self, machine: &Machine) -> Plan {
        let mut threads: Vec<usize> = match &self.threads[..] {
            [] => machine.sweep(),
            chosen => chosen.iter().map(|&count| count.into()).chain([1]).collect(),
        };
        threads.sort_unstable();
        threads.dedup();
        Plan {
            job: self.job,
            mode: if self.first { Mode::First } else { Mode::Prove },
            effort: self.effort,
            seed: self.seed,
            threads,
            kernels: self.kernel.clone().map_or_else(|| vec![Kernel::best()], |kernels| kernels.0),
            seconds: self.seconds.into(),
        }
    }

    fn workloads(&self, plan: &Plan) -> Result<Vec<Workload>> {
        let mut read = self.input.read_options();
        read.token_offset = self.token_offset;
        let sets = match &self.input.files[..] {
            [] => PuzzleSet::built_in(plan)?,
            files => PuzzleSet::named_by(files, &read)?,
        };
        sets.into_iter().map(|set| Workload::new(&set, plan)).collect()
    }

    fn time(&self, plan: &Plan, workloads: &[Workload]) -> Result<Race> {
        if self.versus.is_empty() {
            Ok(Race { rows: measure::measure(plan, workloads)?, ..Race::default() })
        } else {
            race::run(plan, workloads, &self.versus, Duration::from_secs(self.timeout.into()))
        }
    }
}
