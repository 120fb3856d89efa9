//! Python lists, which are copied, since their items cannot be read without the GIL.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, LargeBinaryArray};
use arrow_buffer::OffsetBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::memory;

/// Copies a list into an Arrow column. For an item that is neither text nor `None`, it calls `spell(item, list)` to
/// get the text.
pub fn column(list: &Bound<'_, PyList>, spell: &Bound<'_, PyAny>) -> PyResult<ArrayRef> {
    let mut bytes = memory::with_room(81 * list.len()).unwrap_or_default();
    let mut bounds = Vec::with_capacity(list.len() + 1);
    bounds.push(0);
    for (index, item) in list.iter().enumerate() {
        if index % 4096 == 4095 {
            list.py().check_signals()?;
        }
        if let Ok(text) = item.cast::<PyString>() {
            bytes.extend_from_slice(text.to_string_lossy().as_bytes());
        } else if let Ok(text) = item.cast::<PyBytes>() {
            bytes.extend_from_slice(text.as_bytes());
        } else if !item.is_none() {
            let text = spell.call1((item, list))?;
            bytes.extend_from_slice(text.cast::<PyString>()?.to_str()?.as_bytes());
        }
        bounds.push(bytes.len() as i64);
    }
    Ok(Arc::new(LargeBinaryArray::new(OffsetBuffer::new(bounds.into()), bytes.into(), None)))
}

/// The bytes of the longest row, in a column that was made from a list.
pub fn longest(column: &ArrayRef) -> Option<usize> {
    column.as_binary_opt::<i64>()?.offsets().lengths().max()
}
