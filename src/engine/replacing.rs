//! Whether an output may take the place of its input. It must hold all that the input held.

use crate::error::Loss;
use crate::formats::{Format, Source};
use crate::jobs::Task;
use crate::pipeline::Skipped;
use crate::record::Layout;

/// What can be told once the input is open.
pub(super) fn foreseen(task: &Task, source: &Source<'_>, format: Format) -> Option<Loss> {
    let schema = source.decoder.schema();
    let is_same_format = matches!(
        (schema.layout, format),
        (Layout::Lines, Format::Lines)
            | (Layout::Grid, Format::Grid)
            | (Layout::Csv, Format::Csv | Format::Tsv)
            | (Layout::Jsonl, Format::Jsonl)
            | (Layout::Json, Format::Json)
            | (Layout::Parquet, Format::Parquet)
            | (Layout::Npy, Format::Npy)
    );
    let keeps_puzzles = match schema.layout {
        Layout::Csv | Layout::Parquet => true,
        // JSON output has the puzzle under this key, and not under its own.
        Layout::Jsonl | Layout::Json => {
            schema.puzzle().is_some_and(|at| schema.name_or_number(at.column) == "puzzle")
        }
        _ => false,
    };
    match task {
        Task::Check(options) if !options.all => Some(Loss::Records),
        Task::Solve(options) if !options.keep.is_empty() => Some(Loss::Records),
        Task::Shuffle(_) => Some(Loss::Puzzles),
        _ if source.member.is_some() || source.is_part => Some(Loss::Container),
        _ if !is_same_format => Some(Loss::Format),
        Task::Dedup(_) => None,
        _ if !keeps_puzzles => Some(Loss::Puzzles),
        _ if source.top.titles + source.top.comments > 0 => Some(Loss::Remarks),
        _ => None,
    }
}

/// What shows only once it has been read.
pub(super) fn found(task: &Task, layout: Layout, malformed: u64, skipped: Skipped) -> Option<Loss> {
    if malformed > 0 && matches!(layout, Layout::Lines | Layout::Grid | Layout::Npy) {
        Some(Loss::Malformed)
    } else if skipped.titles + skipped.comments > 0 && !matches!(task, Task::Dedup(_)) {
        Some(Loss::Remarks)
    } else {
        None
    }
}
