//! Grids on their way back to Python.

use std::sync::Arc;

use arrow_array::{ArrayRef, GenericStringArray, OffsetSizeTrait};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use gridmill::Grid;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3_arrow::PyArray;

/// Rows of 81 bytes, as characters or as numbers. A row with no grid is all zero bytes.
#[pyclass(module = "gridmill._native")]
pub struct Grids {
    cells: Vec<u8>,
    present: Vec<bool>,
    as_text: bool,
}

/// Fills some of the rows, one after another.
#[derive(Default)]
pub struct GridWriter<'a> {
    cells: &'a mut [[u8; 81]],
    present: &'a mut [bool],
    next: usize,
    as_text: bool,
}

impl GridWriter<'_> {
    #[inline]
    pub fn push(&mut self, grid: Option<&Grid>) {
        if let Some(grid) = grid {
            match &mut self.cells[self.next] {
                cells if self.as_text => grid.write_ascii(cells),
                cells => *cells = *grid.cells(),
            }
            self.present[self.next] = true;
        }
        self.next += 1;
    }
}

impl Grids {
    pub fn new(rows: usize, as_text: bool) -> PyResult<Grids> {
        // `vec!` gets zeroed pages for free, but aborts the interpreter if there are too few.
        let bytes = rows.saturating_mul(81);
        let mut trial = Vec::<u8>::new();
        trial
            .try_reserve_exact(bytes)
            .map_err(|_| PyMemoryError::new_err(format!("no room for {rows} grids")))?;
        drop(std::hint::black_box(trial));
        Ok(Grids { cells: vec![0; bytes], present: vec![false; rows], as_text })
    }

    /// A writer for each run of `rows` rows.
    pub fn writers(&mut self, rows: usize) -> impl Iterator<Item = GridWriter<'_>> {
        let (as_text, rows) = (self.as_text, rows.max(1));
        let parts = self.cells.as_chunks_mut().0.chunks_mut(rows).zip(self.present.chunks_mut(rows));
        parts.map(move |(cells, present)| GridWriter { cells, present, next: 0, as_text })
    }

    /// Skips Arrow's validation, which adds about 7% to a call on easy puzzles.
    #[allow(unsafe_code)]
    fn take_strings<Offset: OffsetSizeTrait>(&mut self) -> ArrayRef {
        let (cells, present) = (std::mem::take(&mut self.cells), std::mem::take(&mut self.present));
        assert_eq!(cells.len(), 81 * present.len());
        let offsets = OffsetBuffer::<Offset>::from_repeated_length(81, present.len());
        let nulls = present.contains(&false).then(|| NullBuffer::from(present));
        // SAFETY: the offsets end at the end of `cells`, and `nulls` has a bit for each row. Every byte
        // is ASCII, since only `GridWriter::push` writes over the zeros.
        Arc::new(unsafe { GenericStringArray::new_unchecked(offsets, cells.into(), nulls) })
    }
}

#[pymethods]
impl Grids {
    /// Hands over the cells as a flat array, without copying.
    fn take_numpy<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        self.present.clear();
        std::mem::take(&mut self.cells).into_pyarray(py)
    }

    /// Hands over the rows as Arrow strings, without copying. Over 2 GiB they are always `large`.
    fn take_arrow(&mut self, large: bool) -> PyArray {
        let is_large = large || i32::try_from(self.cells.len()).is_err();
        PyArray::from_array_ref(if is_large {
            self.take_strings::<i64>()
        } else {
            self.take_strings::<i32>()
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
