//! The items of a column of lists, whichever kind of list it has.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};

/// The items of a column of lists, and the bounds of the rows among them: where each starts, and where the last ends.
pub(crate) fn list_items(lists: &dyn Array) -> Option<(&ArrayRef, Vec<usize>)> {
    if let Some(lists) = lists.as_list_opt::<i32>() {
        Some((lists.values(), lists.offsets().iter().map(|&offset| offset as usize).collect()))
    } else if let Some(lists) = lists.as_list_opt::<i64>() {
        Some((lists.values(), lists.offsets().iter().map(|&offset| offset as usize).collect()))
    } else {
        let lists = lists.as_fixed_size_list_opt()?;
        Some((lists.values(), (0..=lists.len()).map(|row| row * lists.value_length() as usize).collect()))
    }
}

/// The innermost items of a column of nested lists, and the bounds of the rows among them.
pub(crate) fn leaves(lists: &ArrayRef) -> (ArrayRef, Vec<usize>) {
    let mut items = Arc::clone(lists);
    let mut bounds: Vec<usize> = (0..=lists.len()).collect();
    while let Some((inner, starts)) = list_items(&items) {
        bounds.iter_mut().for_each(|bound| *bound = starts[*bound] - starts[0]);
        items = inner.slice(starts[0], starts[items.len()] - starts[0]);
    }
    (items, bounds)
}
