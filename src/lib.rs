//! A parallel batch Sudoku engine: solve, count, audit and prepare millions of puzzles.
//!
//! Each SIMD lane searches its own puzzle, so gridmill is fastest when it has many at hand.
//!
//! | to | use |
//! |---|---|
//! | parse a puzzle | [`Grid`] |
//! | solve one | [`solve`] |
//! | work on a batch on this thread, solving without allocating | [`Solver`] |
//! | work on a slice on every core | [`Engine`] |
//! | work on other sizes, pencil marks and variants | [`Puzzle`] and [`Puzzles`] |
//! | rate a puzzle, or explain it step by step | [`Solver::rate`], [`Solver::explain`] |
//! | stream from any reader or Arrow data to any writer or table | [`Engine::stream`] |
//!
//! The library never prints. For it alone, turn off the default `cli` feature.

// The command uses the library as any other program does. It is here so that the Python package can ship it.
#[cfg(feature = "cli")]
extern crate self as gridmill;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[expect(clippy::field_reassign_with_default, reason = "it sets options as other crates must")]
pub mod cli;

mod cancel;
mod detect;
mod draw;
mod engine;
mod error;
mod formats;
mod io;
mod jobs;
mod merge;
mod ops;
mod pipeline;
mod puzzle;
mod rating;
mod record;
mod solver;
mod threads;
mod variant;

pub use cancel::Cancel;
pub use engine::{Engine, StreamOptions};
pub use error::{Advice, Error, Fault, Loss, Printable, Refusal, Setting};
pub use formats::{Format, Grids, Table, TableColumn, WriteOptions};
pub use io::{Compression, Input, Listing};
pub use jobs::*;
pub use ops::{
    Audit, Best, CheckOptions, GenerateOptions, InvalidPattern, NeighbourOptions, Pattern, Reason, Reasons,
    Shuffle, Symmetry,
};
pub use pipeline::{BusyTime, Event, InputSummary, InvalidShard, Shard, Sink, Stats};
pub use puzzle::{Alphabet, Grid, InvalidAlphabet, InvalidShape, ParseGridError, Puzzle, Puzzles, Shape};
pub use rating::{
    Candidate, Difficulty, Explanation, InvalidRating, RateOptions, Rating, Step, Technique, Unrated,
};
pub use record::{Column, Counts, Description, Encoding, FieldMeaning, Layout, ReadOptions, UnknownEncoding};
pub use solver::{Answer, Kernel, Mode, Outcome, Solved, Solver, Status, UnknownKernel};
pub use variant::{RuleError, Variant};

/// Solves one puzzle and proves whether the solution is unique. For many, an [`Engine`] or a
/// [`Solver`] is much faster than calling this in a loop.
///
/// ```
/// use gridmill::{Grid, Status};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let answer = gridmill::solve(&puzzle);
/// assert_eq!(answer.status(), Status::Unique);
/// assert_eq!(answer.solution().unwrap().cells()[..9], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
/// # Ok::<(), gridmill::ParseGridError>(())
/// ```
pub fn solve(puzzle: &Grid) -> Answer {
    Solver::new().solve(puzzle)
}
