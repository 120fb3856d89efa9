//! NumPy arrays of integers, read in place.

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_array::types::{
    Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{ArrayRef, ArrowPrimitiveType, FixedSizeListArray, PrimitiveArray};
use arrow_buffer::Buffer;
use arrow_schema::Field;
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// Wraps an array of `T` as an Arrow column of lists. It is not copied, since a copy would make a call on easy
/// puzzles a third slower.
#[allow(unsafe_code)]
fn lists<T: ArrowPrimitiveType<Native: Element>>(object: &Bound<'_, PyAny>) -> Option<ArrayRef> {
    let array = object.cast::<PyArray2<T::Native>>().ok().filter(|array| array.is_c_contiguous())?;
    let readable = array.try_readonly().ok()?;
    let owner = Arc::new(AssertUnwindSafe(object.clone().unbind()));
    let items = readable.as_slice().ok()?;
    // SAFETY: these are the array's own bytes, which NumPy neither frees nor moves while `owner` refers to it.
    let bytes =
        unsafe { Buffer::from_custom_allocation(NonNull::from(items).cast(), size_of_val(items), owner) };
    let field = Field::new_list_field(T::DATA_TYPE, true);
    let cells = PrimitiveArray::<T>::new(bytes.into(), None);
    let width = array.shape()[1].try_into().ok()?;
    let lists = FixedSizeListArray::try_new(field.into(), width, Arc::new(cells), None).ok()?;
    Some(Arc::new(lists))
}

/// An Arrow column with a list for each row, if the object is a contiguous array of integers with two dimensions.
pub fn column(object: &Bound<'_, PyAny>) -> Option<ArrayRef> {
    let signed = [lists::<Int64Type>, lists::<Int32Type>, lists::<Int8Type>, lists::<Int16Type>];
    let unsigned = [lists::<UInt8Type>, lists::<UInt16Type>, lists::<UInt32Type>, lists::<UInt64Type>];
    signed.iter().chain(&unsigned).find_map(|read| read(object))
}
