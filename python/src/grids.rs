//! Grids on their way back to Python.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{GenericStringArray, OffsetSizeTrait, StringViewArray};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3_arrow::{PyArray, PyChunkedArray};

use crate::memory;

/// The most bytes that Arrow's 32-bit offsets reach.
const LONGEST_CHUNK: usize = i32::MAX as usize;

/// Rows of equal width: a character for each cell, or a number.
#[pyclass(module = "gridmill._native")]
pub struct Grids {
    cells: Vec<u8>,
    is_present: Vec<bool>,
    /// What is added to each number, if they are numbers.
    token_offset: Option<u8>,
    #[pyo3(get)]
    width: usize,
    #[pyo3(get)]
    side: usize,
}

impl Grids {
    pub fn like(first: &gridmill::Grids, rows: usize, token_offset: Option<u8>) -> PyResult<Grids> {
        let cells = memory::with_room(rows.saturating_mul(first.width()))
            .ok_or_else(|| PyMemoryError::new_err(format!("no room for {rows} grids")))?;
        Ok(Grids {
            cells,
            is_present: Vec::new(),
            token_offset,
            width: first.width(),
            side: first.shape().side(),
        })
    }

    pub fn append(&mut self, grids: &gridmill::Grids, rows: Range<usize>) {
        let (cells, is_present) = (
            &grids.cells()[rows.start * self.width..rows.end * self.width],
            &grids.is_present()[rows.clone()],
        );
        self.is_present.extend_from_slice(is_present);
        match self.token_offset {
            None => grids.write_text(rows, &mut self.cells),
            Some(0) => self.cells.extend_from_slice(cells),
            Some(offset) => {
                for (row, &is_present) in cells.chunks_exact(self.width).zip(is_present) {
                    self.cells.extend(row.iter().map(|digit| digit + offset * u8::from(is_present)));
                }
            }
        }
    }

    /// Skips Arrow's validation, which adds about 7% to a call on easy puzzles.
    #[allow(unsafe_code)]
    fn strings<Offset: OffsetSizeTrait>(
        &self,
        text: arrow_buffer::Buffer,
        is_present: &[bool],
    ) -> GenericStringArray<Offset> {
        assert!(self.token_offset.is_none() && text.len() == self.width * is_present.len());
        let offsets = OffsetBuffer::<Offset>::from_repeated_length(self.width, is_present.len());
        let nulls = is_present.contains(&false).then(|| NullBuffer::from(is_present));
        // SAFETY: the offsets end at the end of `text`, `nulls` has a bit for each row, and `write_text` writes ASCII.
        unsafe { GenericStringArray::new_unchecked(offsets, text, nulls) }
    }
}

#[pymethods]
impl Grids {
    /// No rows.
    #[new]
    fn new(side: usize) -> Grids {
        Grids { cells: Vec::new(), is_present: Vec::new(), token_offset: None, width: side * side, side }
    }

    fn is_present<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &self.is_present)
    }

    /// Hands over the numbers as a flat array, without copying.
    fn take_numpy<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        std::mem::take(&mut self.cells).into_pyarray(py)
    }

    /// Hands over the text without copying, as `string_view`, as `string` if it is short enough, or else as
    /// `large_string`. Views of over 2 GiB come in several chunks.
    fn take_arrow<'py>(&mut self, py: Python<'py>, arrow_type: &str) -> PyResult<Bound<'py, PyAny>> {
        let text = arrow_buffer::Buffer::from_vec(std::mem::take(&mut self.cells));
        let step = LONGEST_CHUNK / self.width;
        let view = |(index, rows): (usize, &[bool])| {
            let part = text.slice_with_length(index * step * self.width, rows.len() * self.width);
            Arc::new(StringViewArray::from(&self.strings::<i32>(part, rows))) as _
        };
        let array = match (arrow_type, text.len() <= LONGEST_CHUNK) {
            ("string_view", false) => {
                let chunks = PyChunkedArray::from_array_refs(
                    self.is_present.chunks(step).enumerate().map(view).collect(),
                )?;
                return Ok(Bound::new(py, chunks)?.into_any());
            }
            ("string_view", true) => view((0, &self.is_present)),
            ("large_string", _) | (_, false) => Arc::new(self.strings::<i64>(text, &self.is_present)) as _,
            _ => Arc::new(self.strings::<i32>(text, &self.is_present)) as _,
        };
        Ok(Bound::new(py, PyArray::from_array_ref(array))?.into_any())
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let text =
            str::from_utf8(&self.cells).map_err(|_| PyTypeError::new_err("these grids are numbers"))?;
        PyList::new(
            py,
            self.is_present
                .iter()
                .enumerate()
                .map(|(row, is_present)| is_present.then(|| &text[row * self.width..][..self.width])),
        )
    }
}
