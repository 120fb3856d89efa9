//! The puzzles to time, and their verified answers.

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use gridmill::{
    Answer, Engine, Event, Format, GenerateOptions, Grid, Input, Mode, Printable, Puzzle, Puzzles, Shuffle,
    Solver, StreamOptions, TableColumn, Task, Variant,
};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tempfile::NamedTempFile;

use crate::cli::console::say;
use crate::cli::interrupt;

pub const MOST_PUZZLES: usize = 500_000;

const KILLERS: u64 = 100;

const BUILT_IN: [(&str, &[u8]); 4] = [
    ("easy", include_bytes!("../../../../datasets/easy.csv")),
    ("minimal", include_bytes!("../../../../datasets/minimal.txt")),
    ("hard", include_bytes!("../../../../datasets/hard.txt")),
    ("16x16", include_bytes!("../../../../datasets/large.txt")),
];

pub struct PuzzleSet {
    pub name: String,
    pub puzzles: Vec<Grid>,
    /// Puzzles of another size, or variants. A set has either these or classic ones.
    pub others: Vec<Puzzle>,
}

impl PuzzleSet {
    pub fn built_in(of_any_size: bool) -> Result<Vec<PuzzleSet>> {
        let sets = BUILT_IN[..if of_any_size { 4 } else { 3 }].iter();
        let sets = sets.map(|&(name, text)| PuzzleSet::of(name, Input::reader(name, text)));
        sets.chain(of_any_size.then(PuzzleSet::killers)).collect()
    }

    fn killers() -> Result<PuzzleSet> {
        let mut options = GenerateOptions::default();
        options.rules = vec![Variant::Killer];
        let (killers, _) = Puzzles::generate(&Solver::new(), &options, 0..KILLERS)?;
        Ok(PuzzleSet { name: "killer".into(), puzzles: Vec::new(), others: killers.iter().collect() })
    }

    /// Stands for the input of a job that reads none.
    pub fn generated() -> Result<PuzzleSet> {
        PuzzleSet::of("generated", Input::reader("", BUILT_IN[1].1))
    }

    pub fn read(path: &Path) -> Result<PuzzleSet> {
        let input = if crate::cli::options::is_dash(path) { Input::stdin() } else { Input::file(path) };
        PuzzleSet::of(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy(), input)
    }

    /// Reads any layout, and stops once it has enough.
    fn of(name: &str, input: Input<'_>) -> Result<PuzzleSet> {
        let mut set =
            PuzzleSet { name: Printable(name).to_string(), puzzles: Vec::new(), others: Vec::new() };
        let engine = Engine::new();
        let mut has_warned = false;
        let mut options = StreamOptions::default();
        options.write.format = Some(Format::Memory);
        let outcome = engine.stream(&Task::Read, [input], std::io::sink(), &options, |event| match event {
            Event::Malformed { file, line, fault, .. } if !has_warned => {
                has_warned = true;
                say(format_args!("{file}:{line}: warning: {fault}; malformed records are left out"));
            }
            Event::Table { table, .. } => {
                if let Some((_, TableColumn::Grids(grids))) = table.columns.first() {
                    set.add(grids.iter().flatten());
                }
                if set.len() == MOST_PUZZLES {
                    engine.cancel().cancel();
                }
            }
            _ => {}
        });
        if set.len() < MOST_PUZZLES {
            outcome?;
        }
        ensure!(set.len() > 0, "{name}: there are no puzzles to time");
        ensure!(
            set.puzzles.is_empty() || set.others.is_empty(),
            "{name}: 9x9 puzzles and others are timed apart"
        );
        ensure!(
            set.others.iter().all(|puzzle| puzzle.marks().is_none()),
            "{name}: pencil marks are not timed"
        );
        Ok(set)
    }

    fn add(&mut self, puzzles: impl Iterator<Item = Puzzle>) {
        for puzzle in puzzles.take(MOST_PUZZLES - self.len()) {
            match puzzle.to_grid() {
                Some(grid) => self.puzzles.push(grid),
                None => self.others.push(puzzle),
            }
        }
    }

    fn len(&self) -> usize {
        self.puzzles.len() + self.others.len()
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
    /// Puzzles of another size with their solutions. A workload has either these or classic ones.
    pub others: Vec<(Puzzle, Puzzle)>,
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

        let shuffle = |(puzzle, record): (&Puzzle, u64)| {
            Shuffle::of_shape(puzzle.shape(), seed, record, 0)
                .apply_to(puzzle)
                .unwrap_or_else(|| puzzle.clone())
        };
        let solve = |solver: &Solver, puzzle: Puzzle| {
            let one = Puzzles::from_iter([puzzle.clone()]);
            let solved = one.solve(solver, mode);
            let shape = puzzle.shape();
            let outcome = solved.iter().next()?;
            Some((
                puzzle,
                outcome.solution.and_then(|cells| Puzzle::from_cells(shape, cells)),
                outcome.guesses,
            ))
        };
        let shuffled = draw(&set.others, size, seed).iter().zip(0..).map(shuffle).collect();
        let mut others = Vec::new();
        for (puzzle, solution, own_guesses) in engine.map(shuffled, solve)?.into_iter().flatten() {
            ensure!(
                solution.as_ref().is_none_or(|grid| grid.solves(&puzzle)),
                "{}: a solution is wrong",
                set.name
            );
            guesses += f64::from(own_guesses);
            let solution = solution.unwrap_or(Puzzle::empty(puzzle.shape()));
            others.push((puzzle, solution));
        }

        let file = NamedTempFile::new()?;
        interrupt::temporary_files().push(file.path().into());
        let mut lines = BufWriter::new(file.as_file());
        let mut write = |puzzle: &dyn Display, solution: &dyn Display| {
            if settings.with_solutions {
                writeln!(lines, "{puzzle},{solution}")
            } else {
                writeln!(lines, "{puzzle}")
            }
        };
        puzzles.iter().zip(&solutions).try_for_each(|(puzzle, solution)| write(puzzle, solution))?;
        others.iter().try_for_each(|(puzzle, solution)| write(puzzle, solution))?;
        lines.flush()?;
        drop(lines);
        Ok(Workload { guesses_per_puzzle: guesses / size as f64, puzzles, solutions, others, mode, file })
    }

    pub fn len(&self) -> usize {
        self.puzzles.len() + self.others.len()
    }
}

/// So many of a set's puzzles, in random order, each about as often as any other.
fn draw<T: Clone>(set: &[T], size: usize, seed: u64) -> Vec<T> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut order: Vec<&T> = set.iter().cycle().take(size.max(set.len())).collect();
    order.sort_by_cached_key(|_| random.next_u64());
    order.into_iter().take(size).cloned().collect()
}
