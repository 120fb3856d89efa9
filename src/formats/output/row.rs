//! One row of the output: a record with the job's values for it.

use gridmill_core::{Reasons, Status};

use crate::error::Fault;
use crate::record::{Brief, ResultColumn, ResultSchema, Row, Value, Values};

#[derive(Clone, Copy)]
pub(crate) struct OutputRow<'a> {
    /// The record's index in its batch.
    pub record: usize,
    pub row: &'a Row,
    /// The record as it was in the input.
    pub bytes: &'a [u8],
    pub puzzle: Result<&'a [u8], &'a Fault>,
    pub(super) columns: &'a [Values<'a>],
    pub(super) remarks: &'a [String],
    /// Where the row's values are in the columns.
    pub(super) index: usize,
}

impl<'a> OutputRow<'a> {
    #[inline(always)]
    pub fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.columns.iter().map(move |column| column.get(self.index, self.puzzle.is_err()))
    }

    #[inline(always)]
    pub fn value(self, column: usize) -> Value<'a> {
        self.columns[column].get(self.index, self.puzzle.is_err())
    }

    /// Whether the formats without column names write a puzzle for this row, and not just a solution or a status.
    pub fn holds_puzzle(self, results: &ResultSchema) -> bool {
        if self.puzzle.is_err() {
            return false;
        }
        let is_grid = |value: Value<'_>| matches!(value, Value::Grid(_) | Value::Variant(..));
        results.repeats_record || (results.gives_puzzles && self.values().any(is_grid))
    }

    /// The row's values, if they are just a grid and a status. Formats have a quick path for such rows.
    #[inline(always)]
    pub fn grid_and_status(self) -> Option<(&'a [u8], Status)> {
        match self.columns {
            [Values::Grids(grids), Values::Statuses(statuses)] if self.puzzle.is_ok() => {
                Some((grids[self.index]?, statuses[self.index]))
            }
            _ => None,
        }
    }

    /// The values that the formats without column names show, followed by the job's remark.
    #[inline(always)]
    pub fn brief_values(self, columns: &[ResultColumn]) -> impl Iterator<Item = Value<'a>> {
        let values = self.values().zip(columns).filter_map(|(value, column)| shown(value, column.brief));
        let remark = self.remarks.get(self.index).filter(|remark| !remark.is_empty());
        values.chain(remark.map(|remark| Value::Text(remark)))
    }
}

/// What a format without column names shows for a value, if it shows anything.
#[inline(always)]
fn shown(value: Value<'_>, brief: Brief) -> Option<Value<'_>> {
    let is_shown = match (value, brief) {
        (Value::Null, Brief::ShownOr(word)) => return Some(Value::Text(word)),
        (_, Brief::ShownOr(_)) => true,
        (Value::Null, _) | (_, Brief::Hidden) => false,
        (Value::Reasons(reasons), _) => reasons != Reasons::default(),
        (Value::Status(status), _) => brief.shows(status),
        _ => true,
    };
    is_shown.then_some(value)
}
