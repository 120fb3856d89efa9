//! A parallel batch Sudoku engine: solve, count, audit and prepare millions of puzzles.
//!
//! Each SIMD lane searches its own puzzle, so gridmill is fastest when it has many at hand.
//!
//! | to | use |
//! |---|---|
//! | parse a puzzle | [`Grid`] |
//! | solve one | [`solve`] |
//! | work on a batch on this thread, with hardly any allocation | [`Solver`] |
//! | work on a slice on every core | [`Engine`] |
//! | work on other sizes, pencil marks and variants | [`Puzzle`] and [`Puzzles`] |
//! | rate a puzzle, or explain it step by step | [`Solver::rate`], [`Solver::explain`] |
//! | stream from any reader or Arrow data to any writer or table | [`Engine::stream`] |
//!
//! The library never prints. For it alone, turn off the default `cli` feature. A program that needs no
//! threads and no files can depend on [`gridmill_core`] instead, which builds far sooner.

// The command uses the library as any other program does. It is here so that the Python package can ship it.
#[cfg(feature = "cli")]
extern crate self as gridmill;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[expect(clippy::field_reassign_with_default, reason = "it sets options as other crates must")]
pub mod cli;

mod cells;
mod detect;
mod draw;
mod engine;
mod error;
mod formats;
mod io;
mod jobs;
mod merge;
mod pipeline;
mod record;
mod seen;
mod threads;

pub use detect::Listing;
pub use engine::{Engine, StreamOptions};
pub use error::{Advice, Error, Fault, Loss, Printable, Refusal, Setting};
pub use formats::{Format, Grids, Table, TableColumn, WriteOptions};
pub use gridmill_core::{
    Alphabet, Answer, Audit, Best, Cancel, Candidate, CheckOptions, Difficulty, Effort, Explanation,
    GenerateError, GenerateOptions, Grid, InvalidAlphabet, InvalidEffort, InvalidPattern, InvalidRating,
    InvalidShape, Kernel, Level, Mode, NeighbourOptions, Outcome, ParseGridError, Pattern, Puzzle, Puzzles,
    RateOptions, Rating, Reason, Reasons, RuleError, Shape, Shuffle, Solved, Solver, Status, Step, Symmetry,
    Technique, UnknownKernel, Unrated, Variant, solve,
};
pub use io::{Compression, Input};
pub use jobs::*;
pub use pipeline::{Event, InvalidShard, Shard, Sink, SlowRecord};
pub use record::{Column, Counts, Description, Encoding, FieldMeaning, Layout, ReadOptions, UnknownEncoding};
