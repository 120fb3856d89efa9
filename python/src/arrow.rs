//! Arrow columns of text or of lists of integers, read in place.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{Array, ArrayRef};
use arrow_schema::DataType;
use gridmill::{GridColumn, GridValue};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3_arrow::PyChunkedArray;

struct Chunks(Vec<(Range<usize>, ArrayRef)>);

/// The type that a column is read as, if it can hold grids.
fn plain_type(kind: &DataType) -> Option<DataType> {
    use DataType::*;
    match kind {
        Utf8 | LargeUtf8 | Utf8View => Some(kind.clone()),
        Null | Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => Some(LargeBinary),
        Dictionary(_, values) if values.is_string() || values.is_null() => Some(LargeUtf8),
        List(item) | LargeList(item) | FixedSizeList(item, _) => {
            let inner = item.data_type();
            let holds_cells =
                inner.is_integer() || inner.is_null() || inner.is_nested() && plain_type(inner).is_some();
            holds_cells.then(|| kind.clone())
        }
        _ => None,
    }
}

pub fn column(column: PyChunkedArray) -> PyResult<Arc<dyn GridColumn>> {
    let (arrays, field) = column.into_inner();
    let refuse = || {
        PyTypeError::new_err(format!(
            "expected a column of strings or of lists of integers, not of {}",
            field.data_type()
        ))
    };
    let (plain, mut chunks, mut rows) = (plain_type(field.data_type()).ok_or_else(refuse)?, Vec::new(), 0);
    for array in arrays {
        chunks.push((rows..rows + array.len(), arrow_cast::cast(&array, &plain).map_err(|_| refuse())?));
        rows += array.len();
    }
    Ok(Arc::new(Chunks(chunks)))
}

impl GridColumn for Chunks {
    fn rows(&self) -> usize {
        self.0.last().map_or(0, |(rows, _)| rows.end)
    }

    fn visit(&self, wanted: Range<usize>, visit: &mut dyn FnMut(GridValue<'_>)) {
        let first = self.0.partition_point(|(rows, _)| rows.end <= wanted.start);
        for (rows, array) in self.0[first..].iter().take_while(|(rows, _)| rows.start < wanted.end) {
            let start = wanted.start.max(rows.start);
            let part = array.slice(start - rows.start, wanted.end.min(rows.end) - start);
            let mut text = |text: Option<&str>| visit(GridValue::Text(text.unwrap_or_default().as_bytes()));
            match part.data_type() {
                DataType::Utf8 => part.as_string::<i32>().iter().for_each(&mut text),
                DataType::LargeUtf8 => part.as_string::<i64>().iter().for_each(&mut text),
                DataType::Utf8View => part.as_string_view().iter().for_each(&mut text),
                DataType::LargeBinary => part
                    .as_binary::<i64>()
                    .iter()
                    .for_each(|bytes| visit(GridValue::Text(bytes.unwrap_or_default()))),
                _ => visit_lists(&part, visit),
            }
        }
    }
}

fn visit_lists(lists: &ArrayRef, visit: &mut dyn FnMut(GridValue<'_>)) {
    let (mut values, mut bounds): (ArrayRef, Vec<usize>) = (Arc::clone(lists), (0..=lists.len()).collect());
    loop {
        let mut descend = |inner: &ArrayRef, offset: &dyn Fn(usize) -> usize| {
            let first = offset(0);
            bounds.iter_mut().for_each(|bound| *bound = offset(*bound) - first);
            inner.slice(first, offset(values.len()) - first)
        };
        values =
            match (values.as_list_opt::<i32>(), values.as_list_opt::<i64>(), values.as_fixed_size_list_opt())
            {
                (Some(list), ..) => descend(list.values(), &|index| list.offsets()[index] as usize),
                (_, Some(list), _) => descend(list.values(), &|index| list.offsets()[index] as usize),
                (.., Some(list)) => descend(list.values(), &|index| index * list.value_length() as usize),
                _ => break,
            };
    }
    let wide = arrow_cast::cast(&values, &DataType::Int64).expect("any integer can be cast, if only to null");
    let mut numbers = wide.as_primitive::<Int64Type>().values().to_vec();
    if let Some(nulls) = wide.logical_nulls() {
        let own = values.logical_nulls();
        for index in (0..numbers.len()).filter(|&index| nulls.is_null(index)) {
            numbers[index] =
                if own.as_ref().is_some_and(|own| own.is_null(index)) { GridValue::NULL } else { i64::MAX };
        }
    }
    for (row, bounds) in bounds.windows(2).enumerate() {
        visit(if lists.is_null(row) {
            GridValue::Text(b"")
        } else {
            GridValue::Numbers(&numbers[bounds[0]..bounds[1]])
        });
    }
}
