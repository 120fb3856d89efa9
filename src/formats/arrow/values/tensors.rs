//! Tensors that are stored with their dimensions in another order, as a transposed grid is.
//!
//! They are turned upright as they are read, so that everything else can take a tensor for a list of its cells.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int32Type;
use arrow_array::{Array, ArrayRef, FixedSizeListArray, ListArray, RecordBatch, StructArray, UInt64Array};
use arrow_schema::{ArrowError, DataType, FieldRef};
use arrow_select::take::take;
use serde::{Deserialize, Serialize};

use super::nested::{Typed, changed_rows, has_inside};
use crate::error::Refusal;

const FIXED_SHAPE: &str = "arrow.fixed_shape_tensor";
/// Such a tensor is a struct of its `data` and its `shape`.
const VARIABLE_SHAPE: &str = "arrow.variable_shape_tensor";
const METADATA_KEY: &str = "ARROW:extension:metadata";

/// A tensor's metadata. The shape and the names are in the stored order.
#[derive(Clone, Deserialize, Serialize)]
struct Dimensions {
    /// It is empty if each tensor has its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shape: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dim_names: Option<Vec<String>>,
    /// The sides that all tensors of a variable shape share.
    #[serde(skip_serializing_if = "Option::is_none")]
    uniform_shape: Option<Vec<Option<usize>>>,
    /// For each of the tensor's dimensions, the stored one that it is.
    #[serde(skip_serializing, alias = "permutations")]
    permutation: Vec<usize>,
}

impl Dimensions {
    /// A field's dimensions, if it holds tensors that are stored in another order than their own.
    fn if_permuted(field: &FieldRef) -> Option<Dimensions> {
        if !matches!(field.extension_type_name(), Some(FIXED_SHAPE | VARIABLE_SHAPE)) {
            return None;
        }
        let dimensions: Dimensions = serde_json::from_str(field.extension_type_metadata()?).ok()?;
        let is_upright = dimensions.permutation.iter().copied().eq(0..dimensions.permutation.len());
        (!is_upright).then_some(dimensions)
    }

    /// Whether the dimensions agree with each other, and with tensors of so many items.
    fn fit(&self, items: usize) -> bool {
        let mut sorted = self.permutation.clone();
        sorted.sort_unstable();
        let is_permutation = sorted.into_iter().eq(0..self.shape.len());
        let has_all_names = self.dim_names.as_ref().is_none_or(|names| names.len() == self.shape.len());
        let product = self.shape.iter().try_fold(1usize, |product, &side| product.checked_mul(side));
        is_permutation && has_all_names && product == Some(items)
    }

    /// Where the item is stored that is at some place in the upright tensor.
    fn stored_place(&self, mut upright_place: usize) -> usize {
        let mut place = 0;
        for &dimension in self.permutation.iter().rev() {
            let stride: usize = self.shape[dimension + 1..].iter().product();
            place += upright_place % self.shape[dimension] * stride;
            upright_place /= self.shape[dimension];
        }
        place
    }

    fn upright(&self) -> Dimensions {
        Dimensions {
            shape: self.in_order(&self.shape),
            dim_names: self.dim_names.as_ref().map(|names| self.in_order(names)),
            uniform_shape: self.uniform_shape.as_ref().map(|sides| self.in_order(sides)),
            permutation: Vec::new(),
        }
    }

    /// Puts a value for each stored dimension into the tensor's own order.
    fn in_order<T: Clone>(&self, stored: &[T]) -> Vec<T> {
        self.permutation.iter().filter_map(|&at| stored.get(at).cloned()).collect()
    }
}

/// Turns all the tensors in some rows upright, so that none has a `permutation`.
pub(crate) fn with_upright_tensors(rows: RecordBatch) -> Result<RecordBatch, Refusal> {
    let is_permuted = |field: &FieldRef| Dimensions::if_permuted(field).is_some();
    if !rows.schema_ref().fields().iter().any(|field| has_inside(field, is_permuted)) {
        return Ok(rows);
    }
    changed_rows(&rows, &mut turn_upright).map_err(|error| Refusal::Unconvertible(error.to_string()))
}

fn turn_upright(field: &FieldRef, array: &ArrayRef) -> Result<Option<Typed>, ArrowError> {
    let Some(dimensions) = Dimensions::if_permuted(field) else { return Ok(None) };
    let upright = match array.data_type() {
        DataType::FixedSizeList(..) => upright_of_fixed_shape(array.as_fixed_size_list(), &dimensions)?,
        DataType::Struct(_) => upright_of_variable_shape(array.as_struct(), &dimensions)?,
        _ => None,
    };
    let Some(upright) = upright else {
        let cause = format!("the shape and permutation of '{}' do not fit its tensors", field.name());
        return Err(ArrowError::SchemaError(cause));
    };
    let mut metadata = field.metadata().clone();
    metadata.insert(METADATA_KEY.to_string(), serde_json::json!(dimensions.upright()).to_string());
    Ok(Some((Arc::new(field.as_ref().clone().with_metadata(metadata)), upright)))
}

/// Gives nothing if the dimensions do not fit the tensors.
fn upright_of_fixed_shape(
    array: &FixedSizeListArray,
    dimensions: &Dimensions,
) -> Result<Option<ArrayRef>, ArrowError> {
    let items = array.value_length() as usize;
    if !dimensions.fit(items) {
        return Ok(None);
    }
    // With no rows, nothing bounds the size that the metadata claims, so the order is not worked out.
    let order: Vec<usize> = if array.is_empty() {
        Vec::new()
    } else {
        (0..items).map(|at| dimensions.stored_place(at)).collect()
    };
    let places = (0..array.len()).flat_map(|row| order.iter().map(move |place| (row * items + place) as u64));
    Ok(Some(Arc::new(with_items_from(array, UInt64Array::from_iter_values(places))?)))
}

/// Gives nothing if the dimensions do not fit the tensors.
fn upright_of_variable_shape(
    array: &StructArray,
    dimensions: &Dimensions,
) -> Result<Option<ArrayRef>, ArrowError> {
    let [data, shapes] = array.columns() else { return Ok(None) };
    let (Some(data), Some(shapes)) = (data.as_list_opt::<i32>(), shapes.as_fixed_size_list_opt()) else {
        return Ok(None);
    };
    let Some(sides) = shapes.values().as_primitive_opt::<Int32Type>() else { return Ok(None) };
    let rank = dimensions.permutation.len();
    let of_one_item = Dimensions { shape: vec![1; rank], ..dimensions.clone() };
    if shapes.value_length() as usize != rank || !of_one_item.fit(1) {
        return Ok(None);
    }

    let mut places: Vec<u64> = (0..data.values().len() as u64).collect();
    for row in (0..array.len()).filter(|&row| array.is_valid(row)) {
        let shape = sides.values()[row * rank..][..rank].iter().map(|&side| side as usize).collect();
        let own = Dimensions { shape, ..dimensions.clone() };
        let start = data.value_offsets()[row] as usize;
        let items = data.value_length(row) as usize;
        if !own.fit(items) {
            return Ok(None);
        }
        for at in 0..items {
            places[start + at] = (start + own.stored_place(at)) as u64;
        }
    }
    let (item, offsets, values, nulls) = data.clone().into_parts();
    let data = ListArray::try_new(item, offsets, take(&values, &UInt64Array::from(places), None)?, nulls)?;
    let sides_of = |row: usize| dimensions.permutation.iter().map(move |at| (row * rank + at) as u64);
    let shapes = with_items_from(shapes, (0..array.len()).flat_map(sides_of).collect())?;
    let columns: Vec<ArrayRef> = vec![Arc::new(data), Arc::new(shapes)];
    Ok(Some(Arc::new(StructArray::try_new(array.fields().clone(), columns, array.nulls().cloned())?)))
}

/// Some lists, with each item taken from a given place among the items of them all.
fn with_items_from(
    lists: &FixedSizeListArray,
    places: UInt64Array,
) -> Result<FixedSizeListArray, ArrowError> {
    let (item, size, values, nulls) = lists.clone().into_parts();
    FixedSizeListArray::try_new_with_length(item, size, take(&values, &places, None)?, nulls, lists.len())
}
