//! The subcommands that read records: each turns its own options into a task.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use gridmill::{
    CheckOptions, Column, CountOptions, DedupOptions, MinimizeOptions, Mode, ShuffleOptions, SolveOptions,
    Status, Task,
};

use super::Outcome;
use super::options::{InputArgs, RunArgs, SeedArg, one_of};
use super::report::Goal;
use super::session::Session;

#[derive(Args)]
struct Shared {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Shared {
    fn run(&self, task: Task, answer: Option<Column>) -> Result<Outcome> {
        let mut paths = self.input.paths();
        let sizes = paths
            .iter()
            .map(|path| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()));
        let goal = Goal::Bytes(sizes.sum());
        if let Task::Dedup(dedup) = &task {
            paths.extend_from_slice(&dedup.against);
        }
        let session = Session { args: &self.run, reads: &paths, goal, task: Some(&task) };
        session.run(|engine, output, mut options, observe| {
            options.read = self.input.read_options();
            options.read.answer = answer;
            engine.stream(&task, self.input.inputs(), output, &options, observe)
        })
    }
}

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill solve sudoku.csv -o solved.csv\n  \
    gridmill solve --keep multiple,unsolvable puzzles.txt.gz --to csv")]
pub struct Solve {
    /// Stop at the first solution, and say `solved`
    #[arg(long, conflicts_with = "smallest")]
    first: bool,

    /// Of several solutions, show the lexicographically smallest
    #[arg(long)]
    smallest: bool,

    /// Write only the records with these statuses
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    #[arg(value_parser = one_of(Status::ALL.iter().map(|&status| (status.as_str(), status))))]
    keep: Vec<Status>,

    /// Add each puzzle's guess count: this solver's effort, not a human rating
    #[arg(long)]
    guesses: bool,

    #[command(flatten)]
    shared: Shared,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let never: &[Status] =
            if self.first { &[Status::Unique, Status::Multiple] } else { &[Status::Solved] };
        if let Some(status) = self.keep.iter().find(|status| never.contains(status)) {
            bail!(
                "--keep {status}: no record has that status {} --first",
                if self.first { "with" } else { "without" }
            );
        }
        let mut options = SolveOptions::default();
        options.mode = match (self.first, self.smallest) {
            (true, _) => Mode::First,
            (_, true) => Mode::Smallest,
            _ => Mode::Prove,
        };
        options.keep = self.keep;
        options.guesses = self.guesses;
        self.shared.run(Task::Solve(options), None)
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridmill count sudoku.csv -o counted.csv\n  gridmill count --list --limit 10 puzzle.txt"
)]
pub struct Count {
    /// Stop at this many solutions, and write N+
    #[arg(long, value_name = "N", default_value_t = CountOptions::default().limit, value_parser = value_parser!(u64).range(1..))]
    limit: u64,

    /// Write the solutions themselves, in lexicographic order
    #[arg(long)]
    list: bool,

    #[command(flatten)]
    shared: Shared,
}

impl Count {
    pub fn run(self) -> Result<Outcome> {
        let mut options = CountOptions::default();
        options.limit = self.limit;
        options.list = self.list;
        self.shared.run(Task::Count(options), None)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill check sudoku.csv -o failing.csv\n  \
    gridmill check predictions.csv --answer prediction --stats-json scores.json")]
pub struct Check {
    /// The column of answers, by name or by number from 1 [default: detected, if there is one]
    #[arg(long, value_name = "COLUMN")]
    answer: Option<Column>,

    /// Also fail the puzzles that have a redundant clue
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    shared: Shared,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let mut options = CheckOptions::default();
        options.minimal = self.minimal;
        self.shared.run(Task::Check(options), self.answer)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill canon puzzles.txt | sort | uniq -d")]
pub struct Canon {
    #[command(flatten)]
    shared: Shared,
}

impl Canon {
    pub fn run(self) -> Result<Outcome> {
        self.shared.run(Task::Canon, None)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill dedup train.csv --against test.csv -o clean.csv", mut_arg("shard", |arg| arg.hide(true)))]
pub struct Dedup {
    /// Also drop the puzzles equivalent to one in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Drop only identical puzzles
    #[arg(long)]
    exact: bool,

    #[command(flatten)]
    shared: Shared,
}

impl Dedup {
    pub fn run(self) -> Result<Outcome> {
        let mut options = DedupOptions::default();
        options.against = self.against;
        options.exact = self.exact;
        self.shared.run(Task::Dedup(options), None)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill shuffle train.csv --copies 10 --seed 1 -o augmented.csv")]
pub struct Shuffle {
    /// The records to write for each one read
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    copies: u64,

    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    shared: Shared,
}

impl Shuffle {
    pub fn run(self) -> Result<Outcome> {
        let mut options = ShuffleOptions::default();
        options.copies = self.copies;
        options.seed = self.seed.resolve(&self.shared.run)?;
        self.shared.run(Task::Shuffle(options), None)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  gridmill minimize easy.txt --seed 1 -o minimal.txt")]
pub struct Minimize {
    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    shared: Shared,
}

impl Minimize {
    pub fn run(self) -> Result<Outcome> {
        let mut options = MinimizeOptions::default();
        options.seed = self.seed.resolve(&self.shared.run)?;
        self.shared.run(Task::Minimize(options), None)
    }
}
