//! Single values of f-puzzles' JSON.

use serde_json::Value;

use crate::variant::fault::Problem;
use crate::variant::geometry::Geometry;
use crate::variant::spelling::arguments;

/// A missing list is an empty one.
pub(super) fn list(value: &Value) -> Result<&[Value], Problem> {
    if value.is_null() { Ok(&[]) } else { value.as_array().map(Vec::as_slice).ok_or(Problem::Arguments) }
}

/// It may be a string, and is missing if that is empty.
pub(super) fn number(value: &Value) -> Result<Option<i32>, Problem> {
    match value {
        Value::Null => Ok(None),
        Value::String(text) if text.trim().is_empty() => Ok(None),
        Value::String(text) => arguments::number(text.trim().as_bytes()).map(Some),
        other => arguments::number(other.to_string().as_bytes()).map(Some),
    }
}

/// The row and the column of `R10C4`, from 0. They may lie outside the grid.
pub(super) fn place(value: &Value) -> Result<(i32, i32), Problem> {
    let parts = value.as_str().and_then(|text| text.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let (row, column) = parts.ok_or(Problem::Arguments)?;
    Ok((arguments::number(row.as_bytes())? - 1, arguments::number(column.as_bytes())? - 1))
}

pub(super) fn cell(value: &Value, grid: Geometry) -> Result<u8, Problem> {
    let (row, column) = place(value)?;
    grid.cell(row, column).ok_or(Problem::Outside)
}

pub(super) fn cells(value: &Value, grid: Geometry) -> Result<Vec<u8>, Problem> {
    list(value)?.iter().map(|own| cell(own, grid)).collect()
}
