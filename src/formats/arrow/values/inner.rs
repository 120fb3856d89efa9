//! The column at a path inside another.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, UInt64Array, make_array};
use arrow_schema::ArrowError;
use arrow_select::interleave::interleave;
use arrow_select::take::take;

use super::lists::list_items;
use crate::record::json::index_in;

/// One step into a column of structs or lists.
struct Step {
    /// Which of the outer column's children holds the values.
    child: usize,
    values: ArrayRef,
    /// Each row's place among the values. It is null for a row that has no such value.
    places: UInt64Array,
}

impl Step {
    fn new(outer: &ArrayRef, step: &str) -> Result<Step, ArrowError> {
        let places = |place: &dyn Fn(usize) -> Option<usize>| {
            let place_of = |row: usize| if outer.is_valid(row) { Some(place(row)? as u64) } else { None };
            (0..outer.len()).map(place_of).collect()
        };
        if let Some((values, starts)) = list_items(outer) {
            let places = places(&|row| Some(starts[row] + index_in(starts[row + 1] - starts[row], step)?));
            return Ok(Step { child: 0, values: Arc::clone(values), places });
        }
        let missing = || ArrowError::SchemaError(format!("there is no field '{step}'"));
        let structs = outer.as_struct_opt().ok_or_else(missing)?;
        let (child, _) = structs.fields().find(step).ok_or_else(missing)?;
        Ok(Step { child, values: Arc::clone(structs.column(child)), places: places(&Some) })
    }
}

/// The values at a path inside a column, such as those at `-1`, `content` in a column of chats.
pub(crate) fn inner(outer: &ArrayRef, steps: &[String]) -> Result<ArrayRef, ArrowError> {
    let [first, later @ ..] = steps else { return Ok(Arc::clone(outer)) };
    let Step { values, places, .. } = Step::new(outer, first)?;
    inner(&take(&values, &places, None)?, later)
}

/// The outer column, with other values at the path.
pub(crate) fn with_inner(outer: &ArrayRef, steps: &[String], new: ArrayRef) -> Result<ArrayRef, ArrowError> {
    let [first, later @ ..] = steps else { return Ok(new) };
    let Step { child, values, places } = Step::new(outer, first)?;
    let changed = with_inner(&take(&values, &places, None)?, later, new)?;
    // For each value: the array that it is taken from, which is 0 for the old and 1 for the new, and its index there.
    let mut picks: Vec<(usize, usize)> = (0..values.len()).map(|place| (0, place)).collect();
    for (row, place) in places.iter().enumerate() {
        if let Some(place) = place {
            picks[place as usize] = (1, row);
        }
    }
    with_child(outer, child, &interleave(&[&values, &changed], &picks)?)
}

/// A column with another array in place of one of its children.
pub(super) fn with_child(outer: &ArrayRef, child: usize, values: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    let data = outer.to_data();
    let mut children = data.child_data().to_vec();
    children[child] = values.to_data();
    Ok(make_array(data.into_builder().child_data(children).build()?))
}
