//! Grids on their way back to Python.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, GenericStringArray, OffsetSizeTrait, StringViewArray};
use arrow_buffer::{Buffer, NullBuffer, OffsetBuffer};
use arrow_data::ByteView;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3_arrow::PyArray;

use crate::memory;

/// The most bytes that Arrow's 32-bit offsets reach.
const LONGEST_CHUNK: usize = i32::MAX as usize;

/// A column of grids, with one byte for each cell. The bytes are either characters or numbers.
#[pyclass(module = "gridmill._native")]
pub struct Grids {
    cells: Vec<u8>,
    is_present: Vec<bool>,
    /// Where each row starts, and where the last one ends. This stays empty while every row has `width` cells.
    #[pyo3(get)]
    bounds: Vec<usize>,
    /// The first bytes of each text, which Arrow's string views repeat. They are copied while the text is still in
    /// the processor's cache.
    prefixes: Vec<[u8; 4]>,
    /// What is added to each cell if the cells are numbers, or `None` if they are characters.
    token_offset: Option<u8>,
    #[pyo3(get)]
    width: usize,
    #[pyo3(get)]
    side: usize,
}

impl Grids {
    /// An empty column with room for `rows` grids of the size that `first` has.
    pub fn like(first: &gridmill::Grids, rows: usize, token_offset: Option<u8>) -> PyResult<Grids> {
        let cells = memory::with_room(rows.saturating_mul(first.width()))
            .ok_or_else(|| PyMemoryError::new_err(format!("there is not enough memory for {rows} grids")))?;
        Ok(Grids {
            cells,
            is_present: Vec::new(),
            bounds: Vec::new(),
            prefixes: Vec::new(),
            token_offset,
            width: first.width(),
            side: first.shape().side(),
        })
    }

    pub fn append(&mut self, grids: &gridmill::Grids, rows: Range<usize>) {
        if self.token_offset.is_none() && grids.writes_numbers() {
            return self.append_numbers_as_text(grids, rows);
        }
        let bounds = &grids.bounds()[rows.start..=rows.end];
        let start = self.cells.len();
        let cells = grids.cells();
        let is_present = &grids.is_present()[rows.clone()];
        let own_bounds = bounds.iter().map(|bound| start + bound - bounds[0]);
        let has_other_width = |row: &[usize]| row[1] - row[0] != self.width;
        if !self.bounds.is_empty() || bounds.windows(2).any(has_other_width) {
            // Any earlier rows that have no bounds yet are all of the usual width.
            self.bounds.extend((self.bounds.len()..=self.is_present.len()).map(|row| row * self.width));
            self.bounds.extend(own_bounds.clone().skip(1));
        }
        self.is_present.extend_from_slice(is_present);
        match self.token_offset {
            None => {
                grids.write_text(rows, &mut self.cells);
                self.prefixes.extend(
                    own_bounds
                        .take(is_present.len())
                        .filter_map(|start| self.cells[start..].first_chunk::<4>()),
                );
            }
            Some(0) => self.cells.extend_from_slice(&cells[bounds[0]..bounds[is_present.len()]]),
            Some(offset) => {
                for (row, &is_present) in bounds.windows(2).zip(is_present) {
                    self.cells.extend(
                        cells[row[0]..row[1]].iter().map(|digit| digit + offset * u8::from(is_present)),
                    );
                }
            }
        }
    }

    /// Such texts differ in length, so each row gets its bounds.
    fn append_numbers_as_text(&mut self, grids: &gridmill::Grids, rows: Range<usize>) {
        self.bounds.extend((self.bounds.len()..=self.is_present.len()).map(|row| row * self.width));
        for row in rows {
            grids.write_text(row..row + 1, &mut self.cells);
            self.bounds.push(self.cells.len());
            self.is_present.push(grids.is_present()[row]);
        }
    }

    fn texts(&self) -> PyResult<impl ExactSizeIterator<Item = Option<&str>>> {
        let text =
            str::from_utf8(&self.cells).map_err(|_| PyTypeError::new_err("these grids are numbers"))?;
        let start = |row: usize| self.bounds.get(row).copied().unwrap_or(row * self.width);
        Ok(self
            .is_present
            .iter()
            .enumerate()
            .map(move |(row, is_present)| is_present.then(|| &text[start(row)..start(row + 1)])))
    }

    fn nulls(&self) -> Option<NullBuffer> {
        self.is_present.contains(&false).then(|| NullBuffer::from(&self.is_present[..]))
    }

    /// Makes an Arrow array of strings. It skips Arrow's validation, which would add about 7% to a call on easy puzzles.
    #[allow(unsafe_code)]
    fn strings<Offset: OffsetSizeTrait>(&self, text: Buffer) -> PyResult<ArrayRef> {
        if !self.bounds.is_empty() {
            return Ok(Arc::new(self.texts()?.collect::<GenericStringArray<Offset>>()));
        }
        assert!(self.token_offset.is_none() && text.len() == self.width * self.is_present.len());
        let offsets = OffsetBuffer::<Offset>::from_repeated_length(self.width, self.is_present.len());
        // SAFETY: the offsets end at the end of `text`, there is a bit for each row, and `write_text` writes ASCII.
        Ok(Arc::new(unsafe { GenericStringArray::new_unchecked(offsets, text, self.nulls()) }))
    }

    /// Makes an Arrow array of string views, without validation. The offset in a view has 32 bits, so a long text is
    /// cut into parts.
    #[allow(unsafe_code)]
    fn views(&self, text: Buffer) -> ArrayRef {
        assert!(
            self.prefixes.len() == self.is_present.len() && text.len() == self.width * self.prefixes.len()
        );
        let mut views = Vec::with_capacity(self.prefixes.len());
        let mut parts = Vec::new();
        for prefixes in self.prefixes.chunks(LONGEST_CHUNK / self.width) {
            let view = |(row, prefix): (usize, &[u8; 4])| {
                let view = ByteView::new(self.width as u32, prefix).with_buffer_index(parts.len() as u32);
                view.with_offset((row * self.width) as u32).as_u128()
            };
            let start = views.len() * self.width;
            views.extend(prefixes.iter().enumerate().map(view));
            parts.push(text.slice_with_length(start, prefixes.len() * self.width));
        }
        // SAFETY: each view is of a row in its part, with that row's prefix. No grid is short enough to be inlined.
        Arc::new(unsafe { StringViewArray::new_unchecked(views.into(), parts.into(), self.nulls()) })
    }
}

#[pymethods]
impl Grids {
    /// A column with no rows.
    #[new]
    fn new(side: usize) -> Grids {
        Grids {
            cells: Vec::new(),
            is_present: Vec::new(),
            bounds: Vec::new(),
            prefixes: Vec::new(),
            token_offset: None,
            width: side * side,
            side,
        }
    }

    fn is_present<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_slice(py, &self.is_present)
    }

    /// Hands over the numbers as a flat array, without copying.
    fn take_numpy<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        std::mem::take(&mut self.cells).into_pyarray(py)
    }

    /// Hands over the text without copying, as `string_view`, as `string` if it is short enough, or else as
    /// `large_string`.
    fn take_arrow(&mut self, arrow_type: &str) -> PyResult<PyArray> {
        let is_short = self.cells.len() <= LONGEST_CHUNK;
        let has_one_width = self.bounds.is_empty();
        let text =
            if has_one_width { Buffer::from_vec(std::mem::take(&mut self.cells)) } else { Buffer::default() };
        Ok(PyArray::from_array_ref(match (arrow_type, is_short) {
            ("string_view", _) if has_one_width => self.views(text),
            ("string_view", _) => Arc::new(self.texts()?.collect::<StringViewArray>()),
            ("large_string", _) | (_, false) => self.strings::<i64>(text)?,
            _ => self.strings::<i32>(text)?,
        }))
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.texts()?)
    }
}
