//! NumPy arrays of integers, read in place.

use std::ops::Range;
use std::sync::Arc;

use gridmill::{GridColumn, GridValue};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// An array's items, which stay where they are for as long as this refers to it.
struct Items<T> {
    _array: Py<PyAny>,
    start: *const T,
    rows: usize,
    width: usize,
}

// SAFETY: the items are only read, and `Py` may be sent and shared.
#[allow(unsafe_code)]
unsafe impl<T: Sync> Send for Items<T> {}
#[allow(unsafe_code)]
unsafe impl<T: Sync> Sync for Items<T> {}

impl<T> Items<T> {
    /// A copy would add a third to a call on easy puzzles.
    #[allow(unsafe_code)]
    fn of_rows(&self, rows: Range<usize>) -> std::slice::ChunksExact<'_, T> {
        // SAFETY: `items` has checked that the array is contiguous and aligned, and NumPy neither frees nor
        // moves the data of an array that is referred to.
        let all = unsafe { std::slice::from_raw_parts(self.start, self.rows * self.width) };
        all[rows.start * self.width..rows.end * self.width].chunks_exact(self.width)
    }
}

impl<T: Copy + Sync + TryInto<i64> + Into<i128>> GridColumn for Items<T> {
    fn rows(&self) -> usize {
        self.rows
    }

    fn visit(&self, rows: Range<usize>, visit: &mut dyn FnMut(GridValue<'_>)) {
        let mut bytes = vec![0; self.width];
        for row in self.of_rows(rows) {
            let mut high_bits = 0;
            for (byte, &number) in bytes.iter_mut().zip(row) {
                let bits = number.into() as u64;
                (*byte, high_bits) = (bits as u8, high_bits | bits >> 8);
            }
            if high_bits == 0 {
                visit(GridValue::Bytes(&bytes));
            } else {
                let number = |&number: &T| {
                    number.try_into().map_or(i64::MAX, |number: i64| number.max(GridValue::NULL + 1))
                };
                visit(GridValue::Numbers(&row.iter().map(number).collect::<Vec<i64>>()));
            }
        }
    }
}

struct Bytes(Items<u8>);

impl GridColumn for Bytes {
    fn rows(&self) -> usize {
        self.0.rows
    }

    fn visit(&self, rows: Range<usize>, visit: &mut dyn FnMut(GridValue<'_>)) {
        self.0.of_rows(rows).for_each(|row| visit(GridValue::Bytes(row)));
    }
}

fn items<T: Element>(object: &Bound<'_, PyAny>) -> Option<Items<T>> {
    let array =
        object.cast::<PyArray2<T>>().ok().filter(|array| array.is_c_contiguous() && array.shape()[1] > 0)?;
    let start = array.try_readonly().ok()?.as_slice().ok()?.as_ptr();
    Some(Items { _array: object.clone().unbind(), start, rows: array.shape()[0], width: array.shape()[1] })
}

/// The column, if the object is such an array with two dimensions.
pub fn column(object: &Bound<'_, PyAny>) -> Option<Arc<dyn GridColumn>> {
    fn wide<T: Element + Copy + TryInto<i64> + Into<i128> + 'static>(
        object: &Bound<'_, PyAny>,
    ) -> Option<Arc<dyn GridColumn>> {
        Some(Arc::new(items::<T>(object)?))
    }
    if let Some(bytes) = items::<u8>(object) {
        return Some(Arc::new(Bytes(bytes)));
    }
    [wide::<i64>, wide::<i32>, wide::<i8>, wide::<i16>, wide::<u16>, wide::<u32>, wide::<u64>]
        .iter()
        .find_map(|read| read(object))
}
