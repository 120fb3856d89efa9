//! Python lists, which are copied, since their items cannot be read without the GIL.

use std::ops::Range;
use std::sync::Arc;

use gridmill::{GridColumn, GridValue};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::memory;

struct Texts {
    bytes: Vec<u8>,
    /// Where each row starts, and where the last ends.
    bounds: Vec<usize>,
}

/// `spell` gives the text of an item that is neither text nor `None`, with the list that it is in.
pub fn column(list: &Bound<'_, PyList>, spell: &Bound<'_, PyAny>) -> PyResult<Arc<dyn GridColumn>> {
    let mut texts = Texts {
        bytes: memory::with_room(81 * list.len()).unwrap_or_default(),
        bounds: Vec::with_capacity(list.len() + 1),
    };
    texts.bounds.push(0);
    for (index, item) in list.iter().enumerate() {
        if index % 4096 == 4095 {
            list.py().check_signals()?;
        }
        if let Ok(text) = item.cast::<PyString>() {
            texts.bytes.extend_from_slice(text.to_string_lossy().as_bytes());
        } else if let Ok(bytes) = item.cast::<PyBytes>() {
            texts.bytes.extend_from_slice(bytes.as_bytes());
        } else if !item.is_none() {
            texts
                .bytes
                .extend_from_slice(spell.call1((item, list))?.cast::<PyString>()?.to_str()?.as_bytes());
        }
        texts.bounds.push(texts.bytes.len());
    }
    Ok(Arc::new(texts))
}

impl GridColumn for Texts {
    fn rows(&self) -> usize {
        self.bounds.len() - 1
    }

    fn visit(&self, rows: Range<usize>, visit: &mut dyn FnMut(GridValue<'_>)) {
        self.bounds[rows.start..=rows.end]
            .windows(2)
            .for_each(|bounds| visit(GridValue::Text(&self.bytes[bounds[0]..bounds[1]])));
    }
}
