//! Tensors that are stored with their dimensions in another order, as a transposed grid is.
//!
//! They are turned upright as they are read, so that everything else can take a tensor for a list of its cells.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, FixedSizeListArray, RecordBatch, UInt64Array};
use arrow_schema::{ArrowError, DataType, FieldRef};
use arrow_select::take::take;
use serde::{Deserialize, Serialize};

use super::nested::{Typed, changed_rows, has_inside};
use crate::error::Refusal;

const TENSOR: &str = "arrow.fixed_shape_tensor";
const METADATA_KEY: &str = "ARROW:extension:metadata";

/// A tensor's metadata. The shape and the names are in the stored order.
#[derive(Deserialize, Serialize)]
struct Dimensions {
    shape: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dim_names: Option<Vec<String>>,
    /// For each of the tensor's dimensions, the stored one that it is.
    #[serde(skip_serializing, alias = "permutations")]
    permutation: Vec<usize>,
}

impl Dimensions {
    /// A field's dimensions, if it holds tensors that are stored in another order than their own.
    fn if_permuted(field: &FieldRef) -> Option<Dimensions> {
        if field.extension_type_name() != Some(TENSOR) {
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
        let in_order = |names: &Vec<String>| self.permutation.iter().map(|&at| names[at].clone()).collect();
        Dimensions {
            shape: self.permutation.iter().map(|&at| self.shape[at]).collect(),
            dim_names: self.dim_names.as_ref().map(in_order),
            permutation: Vec::new(),
        }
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
    let DataType::FixedSizeList(item, size) = array.data_type() else { return Ok(None) };
    let items = *size as usize;
    if !dimensions.fit(items) {
        let cause = format!("the shape and permutation of '{}' do not fit its tensors", field.name());
        return Err(ArrowError::SchemaError(cause));
    }
    // With no rows, nothing bounds the size that the metadata claims, so the order is not worked out.
    let order: Vec<usize> = if array.is_empty() {
        Vec::new()
    } else {
        (0..items).map(|at| dimensions.stored_place(at)).collect()
    };
    let places = (0..array.len()).flat_map(|row| order.iter().map(move |place| (row * items + place) as u64));
    let values = take(array.as_fixed_size_list().values(), &UInt64Array::from_iter_values(places), None)?;
    let nulls = array.nulls().cloned();
    let tensors = FixedSizeListArray::try_new_with_length(item.clone(), *size, values, nulls, array.len())?;

    let mut metadata = field.metadata().clone();
    metadata.insert(METADATA_KEY.to_string(), serde_json::json!(dimensions.upright()).to_string());
    Ok(Some((Arc::new(field.as_ref().clone().with_metadata(metadata)), Arc::new(tensors))))
}
