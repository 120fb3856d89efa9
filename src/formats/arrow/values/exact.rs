//! Giving an input's values the type of the output's column, which merging may have widened. No value may change.

use arrow_array::cast::AsArray;
use arrow_array::types::{Int64Type, UInt64Type};
use arrow_array::{Array, ArrayRef, BinaryArray, StringArray, make_array};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, Field, FieldRef};

use super::floats::{LARGEST_INTEGER, fits_float, is_decimal};
use super::nested::{children, has_inside};
use super::rewrite::from_json;
use super::types::item;
use crate::error::Refusal;
use crate::record::json::members_by_key;

/// Casts an array to a column's type, and refuses it if any value would change.
pub(crate) fn cast_exactly(array: &ArrayRef, column: &Field) -> Result<ArrayRef, Refusal> {
    if let Some(number) = changed_in_array(array, column.data_type()) {
        return Err(no_float(&number, column));
    }
    let options = CastOptions { safe: false, ..CastOptions::default() };
    cast_with_options(array, column.data_type(), &options).map_err(|error| failed(error, column))
}

/// Makes a column of some texts. They are the values themselves if the column holds strings, and otherwise JSON.
pub(crate) fn from_texts(texts: BinaryArray, column: &Field) -> Result<ArrayRef, Refusal> {
    let kind = column.data_type();
    if kind.is_string() {
        let strings = StringArray::try_from_binary(texts).map_err(|error| failed(error, column))?;
        return arrow_cast::cast(&strings, kind).map_err(|error| failed(error, column));
    }
    if has_inside(&FieldRef::new(column.clone()), |field| field.data_type().is_floating())
        && let Some(number) = texts.iter().flatten().find_map(|json| changed_in_json(json, kind))
    {
        return Err(no_float(&number, column));
    }
    from_json(kind, texts.iter().map(Option::unwrap_or_default)).map_err(|error| failed(error, column))
}

fn no_float(number: &str, column: &Field) -> Refusal {
    let cause =
        format!("the number {number} would change among another input's floats; write CSV or JSON instead");
    Refusal::InexactValue { column: column.name().clone(), cause }
}

fn failed(error: ArrowError, column: &Field) -> Refusal {
    let cause = format!("a value does not fit the column's type ({error})");
    Refusal::InexactValue { column: column.name().clone(), cause }
}

/// The first integer in a JSON value that would change in a column of some type. A decimal that would change has
/// already made its column JSON text.
fn changed_in_json(json: &[u8], wanted: &DataType) -> Option<String> {
    if wanted.is_floating() {
        return (!is_decimal(json) && !fits_float(json)).then(|| String::from_utf8_lossy(json).into());
    }
    let mut changed = None;
    if wanted.is_nested() {
        members_by_key(json, |key, value| {
            let inner = match wanted {
                DataType::Struct(fields) => {
                    fields.iter().find(|field| field.name().as_bytes() == key).map(|field| field.data_type())
                }
                _ => item(wanted),
            };
            if changed.is_none()
                && let Some(inner) = inner
            {
                changed = changed_in_json(value, inner);
            }
        });
    }
    changed
}

/// The first integer in an array that a cast to some type would change, by making it a float.
fn changed_in_array(array: &dyn Array, wanted: &DataType) -> Option<String> {
    if array.data_type() == wanted {
        return None;
    }
    match array.data_type() {
        DataType::Int64 if wanted.is_floating() => {
            let mut integers = array.as_primitive::<Int64Type>().iter().flatten();
            integers
                .find(|integer| integer.unsigned_abs() > LARGEST_INTEGER)
                .map(|integer| integer.to_string())
        }
        DataType::UInt64 if wanted.is_floating() => {
            let mut integers = array.as_primitive::<UInt64Type>().iter().flatten();
            integers.find(|&integer| integer > LARGEST_INTEGER).map(|integer| integer.to_string())
        }
        _ => {
            let data = array.to_data();
            let mut inner = data.child_data().iter().zip(children(wanted));
            inner.find_map(|(child, field)| changed_in_array(&make_array(child.clone()), field.data_type()))
        }
    }
}
