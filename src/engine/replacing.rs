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
    } else if !format.may_replace(schema.layout) {
        Some(Loss::Format)
    } else if keeps == Keeps::EveryRecord && !has_room_for_results(schema, format) {
        Some(Loss::Puzzles)
    } else if source.top.titles + source.top.comments > 0 {
        Some(Loss::Remarks)
    } else {
        None
    }
}

/// The loss that shows only once the input has been read, if there is any.
pub(super) fn loss_after_reading(layout: Layout, malformed: u64, skipped: Skipped) -> Option<Loss> {
    if malformed > 0 && !layout.default_format().has_columns() {
        Some(Loss::Malformed)
    } else if skipped.titles + skipped.comments > 0 {
        Some(Loss::Remarks)
    } else {
        None
    }
}

/// Whether a job's results can be added to a record while its puzzle stays where it is.
fn has_room_for_results(schema: &Schema, format: Format) -> bool {
    // JSON output always has the puzzle under the key `puzzle`, so any other key would be lost.
    let has_usual_key = schema.puzzle().is_some_and(|at| schema.name_or_number(at.column) == "puzzle");
    format.has_one_header() || format.has_keys() && has_usual_key
}
