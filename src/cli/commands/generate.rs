//! The flags of `gridmill generate`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::Result;
use clap::{Arg, Args};
use gridmill::{GenerateOptions, Level, Pattern, Rating, Symmetry, Technique};

use crate::cli::input_options::SizeArgs;
use crate::cli::interrupt;
use crate::cli::options::{RunArgs, SeedArg, one_of};
use crate::cli::progress::Goal;
use crate::cli::session::{Outcome, Session};

#[derive(Args)]
#[command(after_help = "Examples:\n  gridmill generate -n 1000 --seed 1\n  \
    gridmill generate -n 1000000 --clues 36 --symmetry rotate180 -o easy.csv\n  \
    gridmill generate -n 20 --technique jellyfish\n  \
    gridmill generate -n 100 --level hard\n  \
    gridmill generate -n 100 --rules killer -o killers.csv\n  \
    gridmill generate -n 100 --rules thermo,arrow --clues 20 -o variants.jsonl")]
#[command(mut_args = adapt)]
pub struct Generate {
    /// The number of puzzles to generate
    #[arg(short = 'n', long, value_name = "COUNT")]
    count: u64,

    #[command(flatten)]
    seed: SeedArg,

    #[command(flatten)]
    size: SizeArgs,

    /// Give each puzzle this many clues (17 to 81 for classic 9x9). A range such as 30-36 spreads the puzzles
    /// evenly over it [default: remove clues until every one is needed]
    #[arg(long, value_name = "N|N-M", value_parser = range::<usize>)]
    clues: Option<RangeInclusive<usize>>,

    /// Place the clues, and any cages and regions, with this symmetry
    #[arg(long, default_value = "none")]
    #[arg(value_parser = one_of(Symmetry::ALL.iter().map(|&symmetry| (symmetry.as_str(), symmetry))))]
    symmetry: Symmetry,

    /// Make only puzzles whose Sudoku Explainer rating is in this range, such as 2.6-4.4
    #[arg(long, value_name = "R|R-S", value_parser = range::<Rating>)]
    rating: Option<RangeInclusive<Rating>>,

    /// Make only puzzles of this level: easy is rated up to 1.5, medium up to 2.5, hard up to 5.4, and expert
    /// higher
    #[arg(long, conflicts_with = "rating")]
    #[arg(value_parser = one_of(Level::ALL.iter().map(|&level| (level.as_str(), level))))]
    level: Option<Level>,

    /// Make only puzzles whose hardest step uses this technique, such as jellyfish. The names are those that `rate`
    /// writes
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = one_of(Technique::ALL.iter().map(|&technique| (technique.as_str(), technique))))]
    technique: Option<Technique>,
    /// Put the clues in exactly these cells. Give 81 characters, with x for a clue and . for a blank
    #[arg(long, value_name = "MASK")]
    pattern: Option<Pattern>,
    /// Make only puzzles for which gridmill's solver needs at least this many guesses
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_guesses: u32,

    #[command(flatten)]
    run: RunArgs,
}

/// Rewords the shared flags whose usual help is about inputs, of which `generate` has none.
fn adapt(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "size" => arg.value_name("N").help("The number of cells in a row, from 4 to 36 [default: 9]"),
        "rules" => arg.help(
            "Make variants with these rules, in any mix, up to 16x16. The rules from diagonal to nonconsecutive \
             apply to the whole grid. With those from jigsaw to littlekiller, each puzzle gets its own regions, \
             cages, lines, marks or totals",
        ),
        "to" => arg.help("The output format [default: from the output's ending, or else lines]"),
        "token_offset" => arg.help(
            "The number to add to every cell in NumPy output. With 1, a blank is 1 and the digit 9 is 10",
        ),
        "effort" => arg.help(
            "The number of dead ends that one search may meet before it is given up, or `unlimited`",
        ),
        _ => arg,
    }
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
