//! Sudoku itself: solve, count, rate, generate and score puzzles on the calling thread.
//!
//! This is the core of `gridmill`, which re-exports everything at this crate's root and adds threads, files and
//! the command. This crate starts no thread, opens no file and prints nothing.
//!
//! A [`Grid`] is a classic 9x9 puzzle, and a [`Solver`] works on slices of them. Each SIMD lane searches its own
//! puzzle, so a batch of a few hundred is much faster than a loop. A [`Puzzle`] may have any size, pencil marks or
//! variant rules, and [`Puzzles`] offers the same tasks for those. The modules are for people who write readers,
//! writers or engines of their own.
//!
//! # Parse and solve
//!
//! ```
//! use gridmill_core::{Grid, Status};
//!
//! let puzzle: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let answer = gridmill_core::solve(&puzzle);
//! assert_eq!(answer.status(), Status::Unique);
//! assert!(answer.solution().unwrap().solves(&puzzle));
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```
//!
//! [`Solver::solve_batch`] solves many puzzles, and almost never allocates.
//!
//! # Count and list solutions
//!
//! ```
//! use gridmill_core::{Puzzle, Puzzles, Solver};
//!
//! let solver = Solver::new();
//! let empty: Puzzle = "................".parse()?;
//! let puzzles = Puzzles::from_iter([empty]);
//! assert_eq!(puzzles.count(&solver, 1000), [288]);
//!
//! let mut first_rows = Vec::new();
//! puzzles.list(&solver, 2, |_index, cells| first_rows.push(cells[..4].to_vec()));
//! assert_eq!(first_rows, [[1, 2, 3, 4], [1, 2, 3, 4]]);
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```
//!
//! For a [`Grid`], use [`Solver::count`] and [`Solver::for_each_solution`].
//!
//! # Other sizes and variants
//!
//! ```
//! use gridmill_core::{Puzzle, Puzzles, Shape, Solver, Variant};
//!
//! let diagonal = Puzzle::empty(Shape::of_side(4)?).with_rules(&[Variant::Diagonal]);
//! let killer: Puzzle = ".Shape~4x4.Cage~3~R1C1~R1C2".parse()?;
//! assert_eq!(Puzzles::from_iter([diagonal, killer]).count(&Solver::new(), 1000), [48, 48]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Rate and explain
//!
//! ```
//! use gridmill_core::{RateOptions, Solver, Technique};
//!
//! let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let solver = Solver::new();
//! assert_eq!(solver.rate(&puzzle, &RateOptions::default())?.er.to_string(), "1.2");
//!
//! let explanation = solver.explain(&puzzle, &RateOptions::default());
//! assert_eq!(explanation.steps[0].technique, Technique::HiddenSingle);
//! println!("{}", explanation.steps[0].text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Generate and minimize
//!
//! ```
//! use gridmill_core::{GenerateOptions, Solver};
//!
//! let mut options = GenerateOptions::default();
//! options.seed = 7;
//! options.clues = Some(40..=40);
//! let solver = Solver::new();
//! let (puzzle, solution) = solver.generate(&options, 0..1)?[0];
//! assert_eq!(puzzle.clues(), 40);
//!
//! let minimal = solver.minimize(&[puzzle], 7, 0)[0].unwrap();
//! assert!(minimal.clues() < 40);
//! assert_eq!(solver.solve(&minimal).solution(), Some(&solution));
//! # Ok::<(), gridmill_core::GenerateError>(())
//! ```
//!
//! # Shuffle, and find the canonical form
//!
//! ```
//! use gridmill_core::{Grid, Shuffle, Solver};
//!
//! let puzzle: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let shuffled = Shuffle::new(7, 0, 0).apply(&puzzle);
//! assert_ne!(shuffled, puzzle);
//!
//! let forms = Solver::new().canon(&[puzzle, shuffled]);
//! assert_eq!(forms[0], forms[1]);
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```
//!
//! # Check a puzzle and its answer
//!
//! ```
//! use gridmill_core::{CheckOptions, Grid, Solver};
//!
//! let puzzle: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let unfinished = puzzle;
//! let audits = Solver::new().check(&[puzzle], Some(&[unfinished]), &CheckOptions::default());
//! assert_eq!(audits[0].valid_answer, Some(false));
//! assert_eq!(audits[0].to_string(), "answer_incomplete");
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```
//!
//! # Find the answer in a model's reply
//!
//! ```
//! use gridmill_core::Puzzle;
//! use gridmill_core::score::Reply;
//! use gridmill_core::text::Notation;
//!
//! let puzzle: Puzzle = "1..4..1..3..4..3".parse()?;
//! let reply = Reply::new(b"<think>Row 1 lacks 2 and 3.</think> <answer>1234 3412 2341 4123</answer>");
//! let answer = reply.grid(Notation::of_any_size(), &puzzle).unwrap();
//! assert!(answer.solves(&puzzle));
//! # Ok::<(), gridmill_core::ParseGridError>(())
//! ```

pub mod control;
pub mod equivalence;
mod generate;
pub mod grid;
mod random;
mod rating;
pub mod score;
mod solver;
pub mod text;
pub mod variant;

#[doc(inline)]
pub use control::Cancel;
#[doc(inline)]
pub use equivalence::Shuffle;
pub use generate::{
    Best, GenerateError, GenerateOptions, InvalidPattern, Level, NeighbourOptions, Pattern, Symmetry,
};
#[doc(inline)]
pub use grid::{Grid, InvalidShape, Puzzle, Puzzles, Shape};
pub use rating::{
    Candidate, Difficulty, Explanation, InvalidRating, RateOptions, Rating, Step, Technique, Unrated,
};
#[doc(inline)]
pub use score::{Audit, CheckOptions, Reason, Reasons};
pub use solver::{
    Answer, Effort, InvalidEffort, Kernel, Mode, Outcome, Solved, Solver, Status, UnknownKernel,
};
#[doc(inline)]
pub use text::{Alphabet, InvalidAlphabet, ParseGridError};
#[doc(inline)]
pub use variant::{RuleError, Variant};

/// Solves one puzzle and proves whether the solution is unique. For many puzzles,
/// [`Solver::solve_batch`] is much faster than calling this in a loop.
///
/// ```
/// use gridmill_core::{Grid, Status};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let answer = gridmill_core::solve(&puzzle);
/// assert_eq!(answer.status(), Status::Unique);
/// assert_eq!(answer.solution().unwrap().cells()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
/// # Ok::<(), gridmill_core::ParseGridError>(())
/// ```
pub fn solve(puzzle: &Grid) -> Answer {
    Solver::new().solve(puzzle)
}
