//! Grids on their way back to Python.

use std::sync::Arc;

use arrow_array::{GenericStringArray, OffsetSizeTrait, StringViewArray};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use gridmill::Grid;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3_arrow::PyArray;

use crate::memory;

/// How a cell is written.
#[derive(Clone, Copy, Default)]
pub enum Spelling {
    #[default]
    Character,
    /// An integer of this many bytes.
    Number(usize),
}

impl Spelling {
    fn row_bytes(self) -> usize {
        match self {
            Spelling::Character => 81,
            Spelling::Number(width) => 81 * width,
        }
    }
}

/// Rows of 81 cells. A row with no grid is all zero bytes.
#[pyclass(module = "gridmill._native")]
pub struct Grids {
    cells: Vec<u8>,
    present: Vec<bool>,
    spelling: Spelling,
}

/// Fills some of the rows, one after another.
#[derive(Default)]
pub struct GridWriter<'a> {
    cells: &'a mut [u8],
    present: &'a mut [bool],
    next: usize,
    spelling: Spelling,
}

impl GridWriter<'_> {
    #[inline]
    pub fn push(&mut self, grid: Option<&Grid>) {
        if let Some(grid) = grid {
            let row = &mut self.cells[self.next * self.spelling.row_bytes()..];
            match self.spelling {
                Spelling::Character => grid.write_ascii(&mut row.as_chunks_mut().0[0]),
                Spelling::Number(1) => row[..81].copy_from_slice(grid.cells()),
                Spelling::Number(2) => widen(grid, row, u16::to_ne_bytes),
                Spelling::Number(4) => widen(grid, row, u32::to_ne_bytes),
                Spelling::Number(_) => widen(grid, row, u64::to_ne_bytes),
            }
            self.present[self.next] = true;
        }
        self.next += 1;
    }
}

#[inline]
fn widen<T: From<u8>, const WIDTH: usize>(grid: &Grid, row: &mut [u8], bytes_of: fn(T) -> [u8; WIDTH]) {
    for (number, &digit) in row.as_chunks_mut().0[..81].iter_mut().zip(grid.cells()) {
        *number = bytes_of(digit.into());
    }
}

impl Grids {
    pub fn new(rows: usize, spelling: Spelling) -> PyResult<Grids> {
        let cells = memory::zeroed(rows.saturating_mul(spelling.row_bytes()))
            .ok_or_else(|| PyMemoryError::new_err(format!("no room for {rows} grids")))?;
        Ok(Grids { cells, present: vec![false; rows], spelling })
    }

    /// A writer for each run of `rows` rows.
    pub fn writers(&mut self, rows: usize) -> impl Iterator<Item = GridWriter<'_>> {
        let (spelling, rows) = (self.spelling, rows.max(1));
        let bytes = rows.saturating_mul(spelling.row_bytes());
        let parts = self.cells.chunks_mut(bytes).zip(self.present.chunks_mut(rows));
        parts.map(move |(cells, present)| GridWriter { cells, present, next: 0, spelling })
    }

    /// Skips Arrow's validation, which adds about 7% to a call on easy puzzles.
    #[allow(unsafe_code)]
    fn take_strings<Offset: OffsetSizeTrait>(&mut self) -> GenericStringArray<Offset> {
        let (cells, present) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.present));
        assert_eq!(cells.len(), 81 * present.len());
        let offsets = OffsetBuffer::<Offset>::from_repeated_length(81, present.len());
        let nulls = present.contains(&false).then(|| NullBuffer::from(present));
        // SAFETY: the offsets end at the end of `cells`, and `nulls` has a bit for each row. Every byte
        // is ASCII, since only `GridWriter::push` writes over the zeros.
        unsafe { GenericStringArray::new_unchecked(offsets, cells.into(), nulls) }
    }
}

#[pymethods]
impl Grids {
    /// Hands over the cells' bytes as a flat array, without copying.
    fn take_numpy<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.present.clear();
        std::mem::take(&mut self.cells).into_pyarray(py)
    }

    /// Hands over the rows as Arrow strings, without copying: of the named type if it is one for
    /// strings, but over 2 GiB always as `large_string`.
    fn take_arrow(&mut self, arrow_type: &str) -> PyArray {
        let is_small = i32::try_from(self.cells.len()).is_ok();
        PyArray::from_array_ref(match arrow_type {
            "string_view" if is_small => Arc::new(StringViewArray::from(&self.take_strings::<i32>())),
            name if is_small && name != "large_string" => Arc::new(self.take_strings::<i32>()),
            _ => Arc::new(self.take_strings::<i64>()),
        })
    }

    fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for (cells, present) in self.cells.chunks(81).zip(&self.present) {
            py.check_signals()?;
            list.append(std::str::from_utf8(cells).ok().filter(|_| *present))?;
        }
        Ok(list)
    }
}
