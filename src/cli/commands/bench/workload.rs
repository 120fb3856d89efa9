//! The puzzles to time, and their verified answers.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gridmill::{
    Answer, Engine, Error, Event, Format, Grid, Input, Mode, Printable, ShuffleOptions, StreamOptions, Task,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tempfile::NamedTempFile;

use crate::cli::console::say;
use crate::cli::interrupt;

pub const MOST_PUZZLES: usize = 500_000;

/// The bytes of a puzzle's line.
const LINE: usize = 82;

const BUILT_IN: [(&str, &[u8]); 3] = [
    ("easy", include_bytes!("../../../../datasets/easy.csv")),
    ("minimal", include_bytes!("../../../../datasets/minimal.txt")),
    ("hard", include_bytes!("../../../../datasets/hard.txt")),
];

pub struct PuzzleSet {
    pub name: String,
    pub puzzles: Vec<Grid>,
}

impl PuzzleSet {
    pub fn built_in() -> Result<Vec<PuzzleSet>> {
        BUILT_IN.iter().map(|&(name, text)| PuzzleSet::of(name, Input::reader(name, text))).collect()
    }

    /// Stands for the input of a job that reads none.
    pub fn generated() -> Result<PuzzleSet> {
        PuzzleSet::of("generated", Input::reader("", BUILT_IN[1].1))
    }

    pub fn read(path: &Path) -> Result<PuzzleSet> {
        let input = if crate::cli::options::is_dash(path) { Input::stdin() } else { Input::file(path) };
        PuzzleSet::of(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), input)
    }

    /// Reads any layout by shuffling it into lines, in a buffer that ends the run when it is full.
    fn of(name: &str, input: Input<'_>) -> Result<PuzzleSet> {
        let mut options = StreamOptions::default();
        options.write.format = Some(Format::Lines);
        let mut lines = vec![0; MOST_PUZZLES * LINE];
        let mut has_warned = false;
        let warn = |event: Event<'_>| {
            if let Event::Malformed { file, line, fault, .. } = event
                && !std::mem::replace(&mut has_warned, true)
            {
                say(format_args!("{file}:{line}: warning: {fault}; malformed records are left out"));
            }
        };
        let mut room = &mut lines[..];
        match Engine::new().stream(
            &Task::Shuffle(ShuffleOptions::default()),
            [input],
            &mut room,
            &options,
            warn,
        ) {
            Ok(_) | Err(Error::Write(_)) => {}
            Err(error) => return Err(error.into()),
        }
        let filled = MOST_PUZZLES * LINE - room.len();
        let puzzles: Vec<Grid> =
            lines[..filled].split(|&byte| byte == b'\n').flat_map(Grid::from_ascii).collect();
        ensure!(!puzzles.is_empty(), "{name}: there are no puzzles to time");
        Ok(PuzzleSet { name: Printable(name).to_string(), puzzles })
    }
}

pub struct Settings {
    pub mode: Mode,
    pub seed: u64,
    /// The file has each puzzle's solution beside it.
    pub with_solutions: bool,
}

/// Shuffled copies of a set, in memory and in a file.
pub struct Workload {
    pub puzzles: Vec<Grid>,
    /// Empty where a puzzle has none.
    pub solutions: Vec<Grid>,
    pub guesses_per_puzzle: f64,
    pub mode: Mode,
    pub file: NamedTempFile,
}

impl Workload {
    pub fn new(set: &PuzzleSet, size: usize, settings: &Settings) -> Result<Workload> {
        let Settings { mode, seed, .. } = *settings;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut order: Vec<&Grid> = set.puzzles.iter().cycle().take(size.max(set.puzzles.len())).collect();
        order.sort_by_cached_key(|_| random.next_u64());
        let engine = Engine::new();
        let puzzles = engine.shuffle(&order.into_iter().take(size).copied().collect::<Vec<_>>(), 1, seed)?;

        let expected = engine.solve(&puzzles, mode)?;
        let is_right =
            |(puzzle, answer): (&Grid, &Answer)| answer.solution().is_none_or(|grid| grid.solves(puzzle));
        ensure!(puzzles.iter().zip(&expected).all(is_right), "{}: a solution is wrong", set.name);

        let file = NamedTempFile::new()?;
        interrupt::temporary_files().push(file.path().into());
        let mut lines = BufWriter::new(file.as_file());
        let solutions: Vec<Grid> =
            expected.iter().map(|answer| answer.solution().copied().unwrap_or_default()).collect();
        for (puzzle, solution) in puzzles.iter().zip(&solutions) {
            match settings.with_solutions {
                true => writeln!(lines, "{puzzle},{solution}")?,
                false => writeln!(lines, "{puzzle}")?,
            }
        }
        lines.flush()?;
        drop(lines);
        let guesses: f64 = expected.iter().map(|answer| f64::from(answer.guesses())).sum();
        Ok(Workload { guesses_per_puzzle: guesses / puzzles.len() as f64, puzzles, solutions, mode, file })
    }
}
