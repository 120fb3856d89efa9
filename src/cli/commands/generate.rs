//! The flags of `gridmill generate`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use gridmill::{GenerateOptions, Level, Pattern, Rating, Symmetry, Technique};

use crate::cli::interrupt;
use crate::cli::options::{RunArgs, SeedArg, SizeArgs, one_of};
use crate::cli::report::Goal;
use crate::cli::session::{Outcome, Session};

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill generate -n 1000 --seed 1\n  \
    gridmill generate -n 1000000 --clues 36 --symmetry rotate180 -o easy.csv\n  \
    gridmill generate -n 20 --technique jellyfish\n  \
    gridmill generate -n 100 --level hard\n  \
    gridmill generate -n 100 --rules killer -o killers.csv\n  \
    gridmill generate -n 100 --rules thermo,arrow --clues 20 -o variants.jsonl")]
pub struct Generate {
    /// How many puzzles
    #[arg(short = 'n', long, value_name = "COUNT")]
    count: u64,

    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    size: SizeArgs,

    /// This many clues (for 9x9, from 17 to 81), or an even spread such as 30-36 [default: until none is redundant]
    #[arg(long, value_name = "N|N-M", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// The symmetry of the pattern of clues, and of any cages and regions
    #[arg(long, default_value = "none")]
    #[arg(value_parser = one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.as_str(), symmetry))))]
    symmetry: Symmetry,

    /// Only puzzles with a Sudoku Explainer rating in this range, such as 2.6-4.4
    #[arg(long, value_name = "R|R-S", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Only puzzles of this level: easy is rated up to 1.5, medium up to 2.5, hard up to 5.4, and expert higher
    #[arg(long, conflicts_with = "rating")]
    #[arg(value_parser = one_of(Level::ALL.iter().map(|&level| (level.as_str(), level))))]
    level: Option<Level>,

    /// Only puzzles whose hardest step uses this technique, as `rate` names it
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = one_of(Technique::ALL.iter().map(|&technique| (technique.as_str(), technique))))]
    technique: Option<Technique>,
    /// Clues in exactly these cells: 81 characters, with x for a clue and . for a blank
    #[arg(long, value_name = "MASK")]
    pattern: Option<Pattern>,
    /// Only puzzles that cost this solver at least this many guesses
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_guesses: u32,

    #[command(flatten)]
    run: RunArgs,
}

fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, T::Err> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    Ok(fewest.parse()?..=most.parse()?)
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let mut puzzles = GenerateOptions::default();
        puzzles.seed = self.seed.resolve(&self.run)?;
        puzzles.clues = self.clues.clone();
        puzzles.shape = self.size.shape()?;
        puzzles.alphabet = self.size.alphabet;
        puzzles.rules = self.size.rules.clone();
        puzzles.rating = self.rating.clone().or(self.level.map(Level::ratings));
        puzzles.technique = self.technique;
        puzzles.pattern = self.pattern;
        puzzles.symmetry = self.symmetry;
        puzzles.min_guesses = self.min_guesses;
        let seed = puzzles.seed;
        let is_whole = self.run.shard.is_none();
        let _ = interrupt::REMEDY.set(Box::new(move |done| {
            if is_whole {
                format!("the same command with -n {done} --seed {seed} gives those puzzles again")
            } else {
                format!("with --seed {seed} and without -o, the same command prints them again as it goes")
            }
        }));
        Session { args: &self.run, reads: &[], goal: Goal::Puzzles(self.count), task: None }.run(
            |engine, output, options, observe| {
                engine.stream_generated(self.count, &puzzles, output.sink(&self.run), &options, observe)
            },
        )
    }
}
