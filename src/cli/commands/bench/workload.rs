//! The puzzles that are timed. They depend on the set, the job and the seed, and never on the machine or the time.

use std::hash::Hasher;
use std::io::Write;

use anyhow::{Result, ensure};
use gridmill::{Mode, Puzzle, Puzzles, ReadOptions, Shuffle, Solver, Status};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tempfile::NamedTempFile;
use twox_hash::XxHash64;

use super::plan::{Job, Plan};
use super::sets::PuzzleSet;
use crate::cli::interrupt;

/// A file of copies of a workload is at most this large. It holds about half a million 9x9 puzzles.
const LARGEST_FILE: usize = 48 << 20;

pub struct Workload {
    pub name: String,
    pub puzzles: Puzzles,
    pub statuses: Vec<Status>,
    /// A verified solution of each puzzle, or an empty grid where none was found.
    pub solutions: Puzzles,
    pub guesses_per_puzzle: f64,
    /// The digest of the job, its options, the puzzles and their rules.
    pub work: String,
    /// What a reader of the results should know about these puzzles.
    pub warnings: Vec<String>,
    /// A line for each puzzle. For `check`, each line has the solution too.
    text: String,
}

impl Workload {
    pub fn new(set: &PuzzleSet, plan: &Plan) -> Result<Workload> {
        let name = &set.name;
        ensure!(
            plan.job.takes_any_puzzle() || are_classic(&set.puzzles),
            "{name}: --job {} is timed on classic 9x9 puzzles only, and this set has others",
            plan.job.name()
        );
        let puzzles = draw(&set.puzzles, plan);
        let solved = puzzles.solve(&Solver::new().with_effort(plan.effort), plan.mode);
        let mut statuses = Vec::new();
        let mut solutions = Puzzles::new();
        let mut guesses = 0.0;
        let mut text = String::new();
        for (puzzle, outcome) in puzzles.iter().zip(solved.iter()) {
            let solution = outcome.solution.and_then(|cells| Puzzle::from_cells(puzzle.shape(), cells));
            ensure!(solution.as_ref().is_none_or(|grid| grid.solves(&puzzle)), "{name}: a solution is wrong");
            let solution = solution.unwrap_or_else(|| Puzzle::empty(puzzle.shape()));
            text += &match plan.job {
                Job::Check => format!("{puzzle},{solution}\n"),
                _ => format!("{}\n", line_of(&puzzle)),
            };
            statuses.push(outcome.status);
            solutions.push(&solution);
            guesses += f64::from(outcome.guesses);
        }
        drop(solved);
        let mut warnings = Vec::new();
        if set.has_malformed {
            warnings.push(format!("{name}: malformed records are left out"));
        }
        if statuses.contains(&Status::Unknown) {
            warnings.push(format!("{name}: some puzzles end as unknown, and are timed up to that point"));
        }
        Ok(Workload {
            name: name.clone(),
            guesses_per_puzzle: guesses / puzzles.len() as f64,
            work: digest(&puzzles, plan),
            warnings,
            puzzles,
            statuses,
            solutions,
            text,
        })
    }

    pub fn is_classic(&self) -> bool {
        are_classic(&self.puzzles)
    }

    /// The most copies that one run may take.
    pub fn most_copies(&self) -> usize {
        (LARGEST_FILE / self.text.len()).max(1)
    }

    /// Writes copies of the puzzles to a temporary line file.
    pub fn file(&self, copies: usize) -> Result<NamedTempFile> {
        let mut file = temporary_file()?;
        self.write(copies, &mut file)?;
        Ok(file)
    }

    /// Writes copies of the puzzles as lines.
    pub fn write(&self, copies: usize, mut output: impl Write) -> Result<()> {
        for _ in 0..copies {
            output.write_all(self.text.as_bytes())?;
        }
        Ok(())
    }

    /// The options that read the line file, whose lines do not say what their boxes are.
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        let first = self.puzzles.shape(0);
        if (0..self.puzzles.len()).all(|index| self.puzzles.shape(index) == first) {
            options.shape = Some(first);
        } else {
            options.any_size = true;
        }
        options
    }
}

/// A file that is removed when it is dropped, or when the run is interrupted.
pub fn temporary_file() -> Result<NamedTempFile> {
    let file = NamedTempFile::new()?;
    interrupt::temporary_files().push(file.path().into());
    Ok(file)
}

/// A puzzle as a line. If its rules all have names, the cells come first, where other solvers look for them.
pub fn line_of(puzzle: &Puzzle) -> String {
    if let Some(rules) = puzzle.rules() {
        let tagged = format!("{} rules={}", puzzle.clone().under(None), rules.names_to_tag());
        if tagged.parse().as_ref() == Ok(puzzle) {
            return tagged;
        }
    }
    puzzle.to_string()
}

fn are_classic(puzzles: &Puzzles) -> bool {
    (0..puzzles.len()).all(|index| puzzles.form(index).is_classic())
}

/// How many puzzles a workload has at most. Slower work gets fewer, so that one pass takes a fraction of a second.
/// Changing a size changes `work`, so that earlier results can no longer be compared.
fn size_for(set: &Puzzles, job: Job) -> usize {
    match job {
        Job::Rate => 128,
        Job::Dedup => 32_768,
        _ if are_classic(set) => 4096,
        _ if (0..set.len()).any(|index| set.shape(index).is_large()) => 32,
        _ => 256,
    }
}

/// Draws a set's puzzles in random order, and shuffles each one that has no rules or pencil marks. A large set gives
/// a sample. A small set of classic puzzles is taken several times, so that the CPU cannot learn its branches.
fn draw(set: &Puzzles, plan: &Plan) -> Puzzles {
    if plan.job == Job::Generate {
        return set.clone();
    }
    let size = size_for(set, plan.job);
    let times = if are_classic(set) { (size / set.len()).max(1) } else { 1 };
    let mut order: Vec<usize> = (0..set.len()).cycle().take(times * set.len()).collect();
    let mut random = ChaCha8Rng::seed_from_u64(plan.seed);
    order.sort_by_cached_key(|_| random.next_u64());
    let shuffled = |(index, record)| {
        let puzzle = set.get(index);
        Shuffle::of_shape(puzzle.shape(), plan.seed, record, 0).apply_to(&puzzle).unwrap_or(puzzle)
    };
    order.into_iter().take(size).zip(0..).map(shuffled).collect()
}

fn digest(puzzles: &Puzzles, plan: &Plan) -> String {
    let mut hasher = XxHash64::with_seed(0);
    let mut add = |bytes: &[u8]| {
        hasher.write(&(bytes.len() as u64).to_le_bytes());
        hasher.write(bytes);
    };
    add(plan.job.name().as_bytes());
    add(if plan.mode == Mode::First { b"first" } else { b"prove" });
    // The effort does not bound the search of a classic puzzle.
    if !are_classic(puzzles) {
        add(plan.effort.to_string().as_bytes());
    }
    for index in 0..puzzles.len() {
        add(puzzles.shape(index).to_string().as_bytes());
        add(&puzzles.identity(index));
    }
    format!("{:016x}", hasher.finish())
}
