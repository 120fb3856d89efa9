//! The Arrow types of columns: of JSON values, and of a column that several inputs have.

use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};

use crate::record::json::members_by_key;

/// Arrow's standard mark for a column of text whose values are JSON.
const JSON_TEXT: (&str, &str) = ("ARROW:extension:name", "arrow.json");
/// Past these, a value stays JSON text. An object with more keys is a map, and no record.
const DEEPEST: usize = 16;
const MOST_KEYS: usize = 256;

pub(super) fn is_json_text(field: &Field) -> bool {
    field.data_type().is_string() && field.extension_type_name() == Some(JSON_TEXT.1)
}

/// A column for values of a type, or for JSON values that have no one type.
pub(super) fn field_for(name: &str, kind: Option<DataType>) -> Field {
    let Some(kind) = kind else {
        let marks = [
            (JSON_TEXT.0.to_string(), JSON_TEXT.1.to_string()),
            ("ARROW:extension:metadata".into(), String::new()),
        ];
        return Field::new(name, DataType::Utf8, true).with_metadata(std::collections::HashMap::from(marks));
    };
    Field::new(name, kind, true)
}

/// The type that holds a valid JSON value exactly, if any does.
pub(super) fn type_of_json(json: &[u8], depth: usize) -> Option<DataType> {
    let number = || str::from_utf8(json).ok();
    match json.first()? {
        b'n' => Some(DataType::Null),
        b't' | b'f' => Some(DataType::Boolean),
        b'"' => Some(DataType::Utf8),
        b'[' | b'{' if depth == DEEPEST => None,
        b'[' => {
            let mut items = Some(DataType::Null);
            members_by_key(json, |_, item| {
                items = items.take().and_then(|all| widened(all, &type_of_json(item, depth + 1)?))
            });
            Some(DataType::new_list(items?, true))
        }
        b'{' => {
            let mut fields: Vec<Option<Field>> = Vec::new();
            members_by_key(json, |key, value| {
                let is_new = fields.len() < MOST_KEYS
                    && fields.iter().flatten().all(|field| field.name().as_bytes() != key);
                let kind = type_of_json(value, depth + 1).filter(|_| is_new);
                fields.push(kind.map(|kind| Field::new(String::from_utf8_lossy(key), kind, true)));
            });
            let fields: Vec<Field> = fields.into_iter().collect::<Option<_>>()?;
            (!fields.is_empty()).then(|| DataType::Struct(fields.into()))
        }
        _ if json.iter().any(|byte| b".eE".contains(byte)) => {
            number()?.parse::<f64>().ok()?.is_finite().then_some(DataType::Float64)
        }
        _ => number()?.parse::<i64>().ok().map(|_| DataType::Int64),
    }
}

/// The type that holds the values of two others, if any does.
pub(super) fn widened(first: DataType, second: &DataType) -> Option<DataType> {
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

pub(super) fn item(kind: &DataType) -> Option<&DataType> {
    match kind {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

/// The same field, with other types for the values inside its lists and structs.
pub(super) fn with_leaf_types(field: &Field, change: fn(&DataType) -> DataType) -> FieldRef {
    let inner = |field: &FieldRef| with_leaf_types(field, change);
    let kind = match field.data_type() {
        DataType::List(item) => DataType::List(inner(item)),
        DataType::LargeList(item) => DataType::LargeList(inner(item)),
        DataType::FixedSizeList(item, size) => DataType::FixedSizeList(inner(item), *size),
        DataType::Map(entries, is_sorted) => DataType::Map(inner(entries), *is_sorted),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(inner).collect()),
        leaf => change(leaf),
    };
    Arc::new(field.clone().with_data_type(kind))
}
