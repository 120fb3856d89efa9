//! The Arrow types of columns: of JSON text, and of a column that several inputs have.

use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef, Fields};

use super::nested::{children, with_children};

/// The name of Arrow's standard extension type for a column of text whose values are JSON.
const JSON_TEXT: &str = "arrow.json";

pub(crate) fn is_json_text(field: &Field) -> bool {
    field.data_type().is_string() && field.extension_type_name() == Some(JSON_TEXT)
}

/// A column for values of a type, or for JSON values that have no one type.
pub(crate) fn field_for(name: &str, kind: Option<DataType>) -> Field {
    let Some(kind) = kind else {
        let marks = [
            ("ARROW:extension:name".to_string(), JSON_TEXT.to_string()),
            ("ARROW:extension:metadata".into(), String::new()),
        ];
        return Field::new(name, DataType::Utf8, true).with_metadata(std::collections::HashMap::from(marks));
    };
    Field::new(name, kind, true)
}

/// The type that holds the values of two others, if any does. Integers beside floats become floats, so whoever
/// converts them must check that none is too large for that.
pub(crate) fn widened(first: &DataType, second: &DataType) -> Option<DataType> {
    let both = |test: fn(&DataType) -> bool| test(first) && test(second);
    if first == second || second.is_null() {
        Some(first.clone())
    } else if first.is_null() {
        Some(second.clone())
    } else if both(DataType::is_integer) {
        // No integer type holds both the negative numbers and the largest unsigned ones.
        both(|kind| *kind != DataType::UInt64).then_some(DataType::Int64)
    } else if both(|kind| kind.is_integer() || kind.is_floating()) {
        Some(DataType::Float64)
    } else if both(DataType::is_string) {
        Some(DataType::Utf8)
    } else if let (DataType::Struct(first), DataType::Struct(second)) = (first, second) {
        widened_struct(first, second)
    } else {
        Some(DataType::new_list(widened(item(first)?, item(second)?)?, true))
    }
}

/// The struct that holds the values of two others, if they have the same names in the same order.
fn widened_struct(first: &Fields, second: &Fields) -> Option<DataType> {
    if first.len() != second.len() {
        return None;
    }
    let mut fields = Vec::new();
    for (own, other) in first.iter().zip(second) {
        if own.name() != other.name() {
            return None;
        }
        fields.push(Field::new(own.name(), widened(own.data_type(), other.data_type())?, true));
    }
    Some(DataType::Struct(fields.into()))
}

/// The type of a list's items.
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
    let inner = children(field.data_type());
    let kind = if let DataType::Union(..) = field.data_type() {
        // `arrow_cast` cannot change the members of a union.
        field.data_type().clone()
    } else if inner.is_empty() {
        change(field.data_type())
    } else {
        with_children(field.data_type(), inner.iter().map(|child| with_leaf_types(child, change)).collect())
    };
    Arc::new(field.clone().with_data_type(kind))
}
