//! The command line: arguments, messages and files. The work itself is the library's.

mod bench;
mod destination;
mod generate;
mod interrupt;
mod options;
mod records;
mod report;
mod session;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use gridmill::Printable;

use records::{Canon, Check, Count, Dedup, Minimize, Shuffle, Solve};

const EXIT_STATUS: &str = "Exit status: 0 if every record was answered, 1 if some were malformed or failed a check, \
    2 for a usage or I/O error.";

/// Solve, count, audit and prepare millions of Sudoku puzzles on every core
#[derive(Parser)]
#[command(name = "gridmill", version, after_help = EXIT_STATUS, max_term_width = 100, defer = true)]
pub enum Command {
    /// Solve puzzles, and prove whether each solution is unique
    Solve(Solve),
    /// Count each puzzle's solutions, or list them
    Count(Count),
    /// Audit a dataset or score predictions; write the failing rows with their reasons
    Check(Check),
    /// Write each puzzle's minimal lexicographic form, which all equivalent puzzles share
    Canon(Canon),
    /// Keep the first of each class of equivalent puzzles
    Dedup(Dedup),
    /// Write equivalent puzzles, drawn uniformly, with the solution column transformed alike
    Shuffle(Shuffle),
    /// Remove clues until none is redundant
    Minimize(Minimize),
    /// Generate puzzles that have one solution
    Generate(generate::Generate),
    /// Measure throughput across thread counts and kernels
    Bench(bench::Bench),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridmill completions bash > ~/.local/share/bash-completion/completions/gridmill"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for each subcommand into a directory
    #[command(after_help = "Examples:\n  gridmill man | man -l -\n  gridmill man ~/.local/share/man/man1")]
    Man {
        /// Where to write the pages
        directory: Option<PathBuf>,
    },
}

/// How a run that reached its end went.
pub enum Outcome {
    Clean,
    BadRecords,
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Command::Solve(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Canon(command) => command.run(),
            Command::Dedup(command) => command.run(),
            Command::Shuffle(command) => command.run(),
            Command::Minimize(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Bench(command) => command.run(),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Command::command(), "gridmill", &mut script);
                print(&script)
            }
            Command::Man { directory: None } => {
                let mut page = Vec::new();
                clap_mangen::Man::new(Command::command()).render(&mut page)?;
                print(&page)
            }
            Command::Man { directory: Some(directory) } => std::fs::create_dir_all(&directory)
                .and_then(|()| clap_mangen::generate_to(Command::command(), &directory))
                .with_context(|| format!("cannot write man pages into {}", directory.display()))
                .map(|()| Outcome::Clean),
        }
    }
}

fn print(text: &[u8]) -> Result<Outcome> {
    let mut stdout = io::stdout();
    stdout.write_all(text).and_then(|()| stdout.flush()).map_err(gridmill::Error::Write)?;
    Ok(Outcome::Clean)
}

/// Writes a line to standard error, with control characters escaped. A failure there is no failure.
pub fn say(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{}\n", Printable(&message.to_string())).as_bytes());
}

/// Whether the reader of the output has left, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(gridmill::Error::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe)
}
