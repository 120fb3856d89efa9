//! Whether an output may take the place of its input. It must hold all that the input held.

use crate::error::Loss;
use crate::formats::{Format, Source};
use crate::jobs::Keeps;
use crate::pipeline::Skipped;
use crate::record::{Layout, Schema};

/// The loss that can be told once the input is open, if there is any.
pub(super) fn loss_before_reading(keeps: Keeps, source: &Source<'_>, format: Format) -> Option<Loss> {
    let schema = source.decoder.schema();
    if keeps == Keeps::Less {
        Some(Loss::Records)
    } else if source.member.is_some() || source.is_part {
        Some(Loss::Container)
    } else if !is_same_format(schema.layout, format) {
        Some(Loss::Format)
    } else if keeps == Keeps::EveryRecord && !has_room_for_results(schema) {
        Some(Loss::Puzzles)
    } else if source.top.titles + source.top.comments > 0 {
        Some(Loss::Remarks)
    } else {
        None
    }
}

/// The loss that shows only once the input has been read, if there is any.
pub(super) fn loss_after_reading(layout: Layout, malformed: u64, skipped: Skipped) -> Option<Loss> {
    if malformed > 0 && matches!(layout, Layout::Lines | Layout::Grid | Layout::Npy) {
        Some(Loss::Malformed)
    } else if skipped.titles + skipped.comments > 0 {
        Some(Loss::Remarks)
    } else {
        None
    }
}

fn is_same_format(layout: Layout, format: Format) -> bool {
    matches!(
        (layout, format),
        (Layout::Lines, Format::Lines)
            | (Layout::Grid, Format::Grid)
            | (Layout::Csv, Format::Csv | Format::Tsv)
            | (Layout::Jsonl, Format::Jsonl)
            | (Layout::Json, Format::Json)
            | (Layout::Parquet, Format::Parquet)
            | (Layout::Npy, Format::Npy)
    )
}

/// Whether a job's results can be added to a record while its puzzle stays where it is.
fn has_room_for_results(schema: &Schema) -> bool {
    match schema.layout {
        Layout::Csv | Layout::Parquet => true,
        // JSON output always has the puzzle under the key `puzzle`, so any other key would be lost.
        Layout::Jsonl | Layout::Json => {
            schema.puzzle().is_some_and(|at| schema.name_or_number(at.column) == "puzzle")
        }
        _ => false,
    }
}
