//! The subcommands that describe the command itself.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, Command};

use crate::cli::console::print;
use crate::cli::session::Outcome;

#[derive(Args)]
#[command(
    after_help = "Example:\n  gridmill completions bash > ~/.local/share/bash-completion/completions/gridmill"
)]
pub struct Completions {
    /// The shell to print the script for
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "gridmill", &mut script);
        print(&script)?;
        Ok(Outcome::Clean)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill man | man -l -\n  gridmill man ~/.local/share/man/man1")]
pub struct Man {
    /// The directory to write a page for each subcommand into [default: print the main page]
    directory: Option<PathBuf>,
}

impl Man {
    pub fn run(self, command: Command) -> Result<Outcome> {
        match self.directory {
            Some(directory) => std::fs::create_dir_all(&directory)
                .and_then(|()| clap_mangen::generate_to(command, &directory))
                .with_context(|| format!("cannot write man pages into {}", directory.display()))?,
            None => {
                let mut page = Vec::new();
                clap_mangen::Man::new(command).render(&mut page)?;
                print(&page)?;
            }
        }
        Ok(Outcome::Clean)
    }
}
