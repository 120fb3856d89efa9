//! Reading puzzles from NumPy arrays, Arrow columns and lists.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use gridmill::Grid;
use numpy::PyReadonlyArray2;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use pyo3_arrow::PyChunkedArray;

use crate::grids::Spelling;

/// Rows that any thread can read without the GIL.
pub trait Rows: Sync {
    fn len(&self) -> usize;

    /// Reads a row into `puzzle`, and says whether it was readable.
    fn get(&self, row: usize, puzzle: &mut Grid) -> bool;

    /// A model's answer, with what it garbled left blank.
    fn get_lossy(&self, row: usize) -> Grid;

    /// Reads some rows. One that is not readable becomes a puzzle that fails at once.
    fn batch(&self, range: Range<usize>) -> Batch {
        let stand_in = Grid::from_cells([1; 81]).unwrap_or_default();
        let mut puzzles = vec![Grid::EMPTY; range.len()];
        let read = |(row, puzzle): (usize, &mut Grid)| {
            let readable = self.get(row, puzzle);
            if !readable {
                *puzzle = stand_in;
            }
            readable
        };
        let readable = range.clone().zip(&mut puzzles).map(read).collect();
        Batch { range, puzzles, readable }
    }
}

pub struct Batch {
    pub range: Range<usize>,
    pub puzzles: Vec<Grid>,
    pub readable: Vec<bool>,
}

macro_rules! column {
    ($($variant:ident $number:ty),*) => {
        /// What the Python half passes: a contiguous array of shape (n, 81), a list, or an Arrow column.
        pub enum Column<'py> {
            $($variant(PyReadonlyArray2<'py, $number>),)*
            Text(Texts),
        }

        impl<'py> FromPyObject<'_, 'py> for Column<'py> {
            type Error = PyErr;

            fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                $(if let Ok(array) = object.extract() {
                    return Ok(Column::$variant(array));
                })*
                match object.cast::<PyList>() {
                    Ok(list) => Texts::of_list(&list),
                    Err(_) => Texts::of_arrow(object.extract()?),
                }
                .map(Column::Text)
            }
        }

        impl Column<'_> {
            pub fn rows(&self) -> PyResult<Box<dyn Rows + '_>> {
                Ok(match self {
                    $(Column::$variant(array) => Box::new(array.as_slice()?.as_chunks::<81>().0),)*
                    Column::Text(texts) => Box::new(texts),
                })
            }

            pub fn spelling(&self) -> Spelling {
                match self {
                    $(Column::$variant(_) => Spelling::Number(size_of::<$number>()),)*
                    Column::Text(_) => Spelling::Character,
                }
            }
        }
    };
}

column!(U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, U64 u64, I64 i64);

impl<T: Copy + Sync + TryInto<u8>> Rows for &[[T; 81]] {
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    #[inline]
    fn get(&self, row: usize, puzzle: &mut Grid) -> bool {
        let numbers = &self[row];
        let cells = std::array::from_fn(|cell| numbers[cell].try_into().unwrap_or(u8::MAX));
        Grid::from_cells(cells).map(|grid| *puzzle = grid).is_some()
    }

    fn get_lossy(&self, row: usize) -> Grid {
        let digit = |number: T| number.try_into().ok().filter(|&digit| digit <= 9).unwrap_or(0);
        Grid::from_cells(self[row].map(digit)).unwrap_or_default()
    }
}

/// Chunks of strings, each with the number of its first row.
pub struct Texts {
    chunks: Vec<(usize, ArrayRef)>,
    len: usize,
}

impl Texts {
    fn new(arrays: impl IntoIterator<Item = ArrayRef>) -> Texts {
        let mut texts = Texts { chunks: Vec::new(), len: 0 };
        for array in arrays {
            texts.len += array.len();
            texts.chunks.push((texts.len - array.len(), array));
        }
        texts
    }

    /// Anything but text, such as the None or NaN of a missing value, is a null.
    fn of_list(list: &Bound<'_, PyList>) -> PyResult<Texts> {
        let mut builder =
            arrow_array::builder::LargeBinaryBuilder::with_capacity(list.len(), 81 * list.len());
        for item in list {
            list.py().check_signals()?;
            match item.cast::<PyString>() {
                Ok(text) => builder.append_option(text.to_str().ok()),
                Err(_) => builder.append_option(item.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes())),
            }
        }
        Ok(Texts::new([std::sync::Arc::new(builder.finish()) as ArrayRef]))
    }

    fn of_arrow(column: PyChunkedArray) -> PyResult<Texts> {
        let (chunks, field) = column.into_inner();
        match field.data_type() {
            kind if kind.is_string() => Ok(Texts::new(chunks)),
            kind if kind.is_null()
                || matches!(kind, DataType::Dictionary(_, values) if values.is_string()) =>
            {
                let plain = chunks.iter().map(|chunk| arrow_cast::cast(chunk, &DataType::LargeUtf8));
                plain
                    .collect::<Result<Vec<_>, _>>()
                    .map(Texts::new)
                    .map_err(|error| PyValueError::new_err(error.to_string()))
            }
            kind => Err(PyTypeError::new_err(format!("expected a column of strings, not of {kind}"))),
        }
    }

    #[inline]
    fn text(&self, row: usize) -> Option<&[u8]> {
        let (first, chunk) = &self.chunks[self.chunks.partition_point(|&(first, _)| first <= row) - 1];
        let index = row - first;
        chunk.is_valid(index).then(|| match chunk.data_type() {
            DataType::Utf8 => chunk.as_string::<i32>().value(index).as_bytes(),
            DataType::LargeUtf8 => chunk.as_string::<i64>().value(index).as_bytes(),
            DataType::Utf8View => chunk.as_string_view().value(index).as_bytes(),
            _ => chunk.as_binary::<i64>().value(index),
        })
    }
}

impl Rows for &Texts {
    fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn get(&self, row: usize, puzzle: &mut Grid) -> bool {
        self.text(row).is_some_and(|text| puzzle.read_ascii(text).is_ok())
    }

    fn get_lossy(&self, row: usize) -> Grid {
        Grid::from_ascii_lossy(self.text(row).unwrap_or_default())
    }
}
