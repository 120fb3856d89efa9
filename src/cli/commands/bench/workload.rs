//! The puzzles to time, and their verified answers.

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gridmill::{
    Answer, Engine, Error, Event, Format, Grid, Input, Mode, Printable, ShuffleOptions, SizedGrid,
    SizedShuffle, StreamOptions, Task,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tempfile::NamedTempFile;

use super::job::Job;
use crate::cli::console::say;
use crate::cli::interrupt;

pub const MOST_PUZZLES: usize = 500_000;

/// The bytes of a puzzle's line.
const LINE: usize = 82;

const BUILT_IN: [(&str, &[u8]); 4] = [
    ("easy", include_bytes!("../../../../datasets/easy.csv")),
    ("minimal", include_bytes!("../../../../datasets/minimal.txt")),
    ("hard", include_bytes!("../../../../datasets/hard.txt")),
    ("16x16", include_bytes!("../../../../datasets/large.txt")),
];

pub struct PuzzleSet {
    pub name: String,
    pub puzzles: Vec<Grid>,
    /// In place of those, puzzles of another size.
    pub sized: Vec<SizedGrid>,
}

impl PuzzleSet {
    pub fn built_in(job: Job) -> Result<Vec<PuzzleSet>> {
        BUILT_IN[..if job.takes_any_size() { 4 } else { 3 }]
            .iter()
            .map(|&(name, text)| PuzzleSet::of(name, Input::reader(name, text)))
            .collect()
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
        let sized = if puzzles.is_empty() { read_sized(&lines[..filled])? } else { Vec::new() };
        ensure!(puzzles.len() + sized.len() > 0, "{name}: there are no puzzles to time");
        Ok(PuzzleSet { name: Printable(name).to_string(), puzzles, sized })
    }
}

fn read_sized(lines: &[u8]) -> Result<Vec<SizedGrid>> {
    let task = Task::Shuffle(ShuffleOptions::default());
    let stats = Engine::new().stream(
        &task,
        [Input::reader("", lines)],
        std::io::sink(),
        &StreamOptions::default(),
        |_| {},
    )?;
    let read = |line| SizedGrid::from_ascii(line, stats.inputs[0].shape, stats.inputs[0].alphabet);
    Ok(lines.split(|&byte| byte == b'\n').flat_map(read).collect())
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
    /// In place of both, puzzles of another size with their solutions.
    pub sized: Vec<(SizedGrid, SizedGrid)>,
    pub guesses_per_puzzle: f64,
    pub mode: Mode,
    pub file: NamedTempFile,
}

impl Workload {
    pub fn new(set: &PuzzleSet, size: usize, settings: &Settings) -> Result<Workload> {
        let Settings { mode, seed, .. } = *settings;
        let engine = Engine::new();
        let puzzles = engine.shuffle(&draw(&set.puzzles, size, seed), 1, seed)?;
        let expected = engine.solve(&puzzles, mode)?;
        let is_right =
            |(puzzle, answer): (&Grid, &Answer)| answer.solution().is_none_or(|grid| grid.solves(puzzle));
        ensure!(puzzles.iter().zip(&expected).all(is_right), "{}: a solution is wrong", set.name);
        let solutions: Vec<Grid> =
            expected.iter().map(|answer| answer.solution().copied().unwrap_or_default()).collect();
        let mut guesses: f64 = expected.iter().map(|answer| f64::from(answer.guesses())).sum();

        let shuffle = |(puzzle, record): (&SizedGrid, u64)| {
            SizedShuffle::new(puzzle.shape(), seed, record, 0).apply(puzzle)
        };
        let shuffled = draw(&set.sized, size, seed).iter().zip(0..).filter_map(shuffle).collect();
        let mut sized = Vec::new();
        for (puzzle, answer) in
            engine.map(shuffled, |solver, puzzle| (puzzle, solver.solve_sized(&puzzle, mode)))?
        {
            ensure!(
                answer.solution.is_none_or(|grid| grid.solves(&puzzle)),
                "{}: a solution is wrong",
                set.name
            );
            guesses += f64::from(answer.guesses);
            sized.push((puzzle, answer.solution.unwrap_or(SizedGrid::empty(puzzle.shape()))));
        }

        let file = NamedTempFile::new()?;
        interrupt::temporary_files().push(file.path().into());
        let mut lines = BufWriter::new(file.as_file());
        let mut write = |puzzle: &dyn Display, solution: &dyn Display| match settings.with_solutions {
            true => writeln!(lines, "{puzzle},{solution}"),
            false => writeln!(lines, "{puzzle}"),
        };
        puzzles.iter().zip(&solutions).try_for_each(|(puzzle, solution)| write(puzzle, solution))?;
        sized.iter().try_for_each(|(puzzle, solution)| write(puzzle, solution))?;
        lines.flush()?;
        drop(lines);
        Ok(Workload { guesses_per_puzzle: guesses / size as f64, puzzles, solutions, sized, mode, file })
    }

    pub fn len(&self) -> usize {
        self.puzzles.len() + self.sized.len()
    }
}

/// So many of a set's puzzles, in random order, each about as often as any other.
fn draw<T: Copy>(set: &[T], size: usize, seed: u64) -> Vec<T> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut order: Vec<&T> = set.iter().cycle().take(size.max(set.len())).collect();
    order.sort_by_cached_key(|_| random.next_u64());
    order.into_iter().take(size).copied().collect()
}
