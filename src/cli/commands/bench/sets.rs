//! The sets of puzzles that workloads are drawn from: the built-in ones, and those that arguments name.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gridmill::{
    Engine, Event, Format, GenerateOptions, Input, Puzzles, ReadOptions, Shape, Solver, StreamOptions,
    TableColumn, Task, Variant,
};

use super::names;
use super::plan::{Job, Plan};
use crate::cli::inputs::Inputs;
use crate::cli::options::is_dash;
use crate::cli::progress::Goal;
use crate::cli::report::Reporter;

/// Reading stops after this many puzzles of a set.
const MOST_READ: usize = 500_000;

/// The puzzles that one pass of `--job generate` makes.
const GENERATED: u64 = 8192;

const CLASSIC_FILES: [(&str, &[u8]); 3] = [
    ("easy", include_bytes!("../../../../datasets/easy.csv")),
    ("minimal", include_bytes!("../../../../datasets/minimal.txt")),
    ("hard", include_bytes!("../../../../datasets/hard.txt")),
];
const FILE_OF_16X16: &[u8] = include_bytes!("../../../../datasets/large.txt");

/// With this many clues, a 25x25 puzzle takes a few guesses. With far fewer, one can take seconds.
const CLUES_OF_25X25: usize = 320;

pub struct PuzzleSet {
    pub name: String,
    pub puzzles: Puzzles,
    pub has_malformed: bool,
}

impl PuzzleSet {
    pub fn new(name: &str, puzzles: Puzzles) -> PuzzleSet {
        PuzzleSet { name: name.into(), puzzles, has_malformed: false }
    }

    pub fn built_in(plan: &Plan) -> Result<Vec<PuzzleSet>> {
        if plan.job == Job::Generate {
            let mut options = GenerateOptions::default();
            options.seed = plan.seed;
            return Ok(vec![PuzzleSet::generated("generated", &options, GENERATED)?]);
        }
        let read =
            |name, text| PuzzleSet::read(name, vec![Input::reader(name, text)], &ReadOptions::default());
        let mut sets = Vec::new();
        for (name, text) in CLASSIC_FILES {
            sets.push(read(name, text)?);
        }
        if plan.job.takes_any_puzzle() {
            sets.push(read("16x16", FILE_OF_16X16)?);

            let mut large = GenerateOptions::default();
            large.shape = Shape::of_side(25)?;
            large.clues = Some(CLUES_OF_25X25..=CLUES_OF_25X25);
            sets.push(PuzzleSet::generated("25x25", &large, 16)?);

            let mut killer = GenerateOptions::default();
            killer.rules = vec![Variant::Killer];
            sets.push(PuzzleSet::generated("killer", &killer, 100)?);
        }
        Ok(sets)
    }

    /// A set for each argument. A folder or a pattern is one set.
    pub fn named_by(arguments: &[PathBuf], options: &ReadOptions) -> Result<Vec<PuzzleSet>> {
        let mut sources = Vec::new();
        let mut inputs_of_sets = Vec::new();
        for argument in arguments {
            let Inputs { inputs, paths, .. } = Inputs::named_by(std::slice::from_ref(argument))?;
            sources.push(if paths.is_empty() {
                Path::new("<argument>")
            } else if is_dash(argument) {
                Path::new("<stdin>")
            } else {
                argument
            });
            inputs_of_sets.push(inputs);
        }
        let named = names::distinct(&sources).into_iter().zip(inputs_of_sets);
        named.map(|(name, inputs)| PuzzleSet::read(&name, inputs, options)).collect()
    }

    fn generated(name: &str, options: &GenerateOptions, count: u64) -> Result<PuzzleSet> {
        let (puzzles, _) = Puzzles::generate(&Solver::new(), options, 0..count)?;
        Ok(PuzzleSet::new(name, puzzles))
    }

    fn read(name: &str, inputs: Vec<Input<'_>>, read: &ReadOptions) -> Result<PuzzleSet> {
        let mut options = StreamOptions::default();
        options.read = read.clone();
        options.write.format = Some(Format::Memory);
        let engine = Engine::new();
        let mut reporter = Reporter::new(Goal::Bytes(None), true, false);
        let mut puzzles = Puzzles::new();
        let outcome = engine.stream(&Task::Read, inputs, std::io::sink(), &options, |event| match event {
            Event::Table { table, .. } => {
                if let Some((_, TableColumn::Grids(grids))) = table.columns.first() {
                    for puzzle in grids.iter().flatten().take(MOST_READ - puzzles.len()) {
                        // A table leaves out the rules that the options name.
                        puzzles.push(&puzzle.with_rules(&read.rules));
                    }
                }
                if puzzles.len() == MOST_READ {
                    engine.cancel().cancel();
                }
            }
            Event::Progress { .. } => {}
            other => reporter.observe(other),
        });
        if puzzles.len() < MOST_READ {
            outcome?;
        }
        ensure!(!puzzles.is_empty(), "{name}: there are no puzzles to time");
        Ok(PuzzleSet { name: name.into(), puzzles, has_malformed: reporter.has_malformed() })
    }
}
