//! Whether an output may take the place of its input. It must hold all that the input held.

use crate::formats::{Format, Source};
use crate::jobs::Task;
use crate::record::Layout;

/// Why an input must not be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Loss {
    /// The job writes only some records.
    #[error("only some of its records are written")]
    Records,
    /// The job writes other puzzles, or results, in place of the puzzles.
    #[error("its puzzles would give way to the results")]
    Puzzles,
    /// The output has another format.
    #[error("the output has another format")]
    Format,
    /// The records are one part of an archive or a document.
    #[error("the records are only one part of it")]
    Container,
    /// It has titles or comments.
    #[error("its titles and comments would be lost")]
    Remarks,
    /// The output has no room for what a malformed record held.
    #[error("the text of its malformed records would be lost")]
    Malformed,
}

/// What can be told once the input is open.
pub(super) fn foreseen(
    task: &Task,
    source: &Source<'_>,
    format: Option<Format>,
    extracts: bool,
) -> Option<Loss> {
    let schema = source.decoder.schema();
    let is_same_format = match (schema.layout, format) {
        (Layout::Lines | Layout::Csv | Layout::Grid, None) => true,
        (Layout::Lines, Some(Format::Lines)) | (Layout::Grid, Some(Format::Grid)) => true,
        (Layout::Csv, Some(Format::Csv | Format::Tsv)) | (Layout::Parquet, Some(Format::Parquet)) => true,
        (Layout::Jsonl, Some(Format::Jsonl)) | (Layout::Npy, Some(Format::Npy)) => true,
        _ => false,
    };
    let keeps_puzzles = match schema.layout {
        _ if matches!(task, Task::Dedup(_)) => true,
        Layout::Csv | Layout::Parquet => true,
        Layout::Jsonl => schema.puzzle_column().as_deref() == Some("puzzle") && !extracts,
        _ => false,
    };
    match task {
        Task::Check(options) if !options.all => Some(Loss::Records),
        Task::Solve(options) if !options.keep.is_empty() => Some(Loss::Records),
        Task::Shuffle(_) => Some(Loss::Puzzles),
        _ if source.member.is_some() => Some(Loss::Container),
        _ if !is_same_format => Some(Loss::Format),
        _ if !keeps_puzzles => Some(Loss::Puzzles),
        _ if source.top.titles > 0 && !matches!(task, Task::Dedup(_)) => Some(Loss::Remarks),
        _ => None,
    }
}
