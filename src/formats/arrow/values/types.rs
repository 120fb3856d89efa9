//! The Arrow types of columns: of JSON text, and of a column that several inputs have.

use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};

use super::nested::{children, with_children};

/// Arrow's standard mark for a column of text whose values are JSON.
const JSON_TEXT: (&str, &str) = ("ARROW:extension:name", "arrow.json");

pub(crate) fn is_json_text(field: &Field) -> bool {
    field.data_type().is_string() && field.extension_type_name() == Some(JSON_TEXT.1)
}

/// A column for values of a type, or for JSON values that have no one type.
pub(crate) fn field_for(name: &str, kind: Option<DataType>) -> Field {
    let Some(kind) = kind else {
        let marks = [
            (JSON_TEXT.0.to_string(), JSON_TEXT.1.to_string()),
            ("ARROW:extension:metadata".into(), String::new()),
        ];
        return Field::new(name, DataType::Utf8, true).with_metadata(std::collections::HashMap::from(marks));
    };
    Field::new(name, kind, true)
}

/// The type that holds the values of two others, if any does. Integers beside floats become floats, so whoever
/// converts them must check that none is too large for that.
pub(crate) fn widened(first: DataType, second: &DataType) -> Option<DataType> {
    let both = |is_such: fn(&DataType) -> bool| is_such(&first) && is_such(second);
    let is_int64 = |kind: &DataType| kind.is_integer() && *kind != DataType::UInt64;
    match (&first, second) {
        _ if first == *second || second.is_null() => Some(first),
        (DataType::Null, _) => Some(second.clone()),
        _ if both(is_int64) => Some(DataType::Int64),
        _ if both(DataType::is_integer) => None,
        _ if both(|kind| kind.is_integer() || kind.is_floating()) => Some(DataType::Float64),
        _ if both(DataType::is_string) => Some(DataType::Utf8),
        (DataType::Struct(own), DataType::Struct(others)) if own.len() == others.len() => {
            let field = |(own, other): (&FieldRef, &FieldRef)| {
                let kind = widened(own.data_type().clone(), other.data_type())
                    .filter(|_| own.name() == other.name())?;
                Some(Field::new(own.name(), kind, true))
            };
            own.iter().zip(others).map(field).collect::<Option<_>>().map(DataType::Struct)
        }
        _ => Some(DataType::new_list(widened(item(&first)?.clone(), item(second)?)?, true)),
    }
}

pub(crate) fn item(kind: &DataType) -> Option<&DataType> {
    match kind {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

/// A field with other types for the values inside its lists, structs and maps.
pub(crate) fn with_leaf_types(field: &Field, change: fn(&DataType) -> DataType) -> FieldRef {
    let kind = match (field.data_type(), children(field.data_type())) {
        // `arrow_cast` cannot change the members of a union.
        (union @ DataType::Union(..), _) => union.clone(),
        (leaf, inner) if inner.is_empty() => change(leaf),
        (outer, inner) => {
            with_children(outer, inner.iter().map(|child| with_leaf_types(child, change)).collect())
        }
    };
    Arc::new(field.clone().with_data_type(kind))
}
