//! Finding the keys and the types of a JSON input, in a pass over all its records.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::columns::InputColumns;
use super::json_type::JsonType;
use crate::error::Refusal;
use crate::formats::arrow::values::types::field_for;
use crate::formats::output::values::FieldValue;
use crate::formats::{Encoded, Encoder, Rows};

/// The most keys that the sample may lack. With more, the keys are data, and a column for each would be nearly empty.
const MOST_LATE_KEYS: usize = 1000;

/// An encoder that writes nothing, and only notes the type of each field that it is shown.
#[derive(Default)]
pub(crate) struct TypeSurvey(Mutex<Types>);

#[derive(Default)]
struct Types {
    of_columns: BTreeMap<usize, JsonType>,
    of_late_keys: BTreeMap<String, JsonType>,
}

fn add<Key: Ord>(types: &mut BTreeMap<Key, JsonType>, key: Key, kind: JsonType) {
    types.entry(key).or_default().add(kind);
}

impl Encoder for TypeSurvey {
    fn encode(&self, rows: &Rows<'_>, _: &mut Encoded) -> Result<(), Refusal> {
        let mut found = Types::default();
        for row in rows.iter() {
            rows.input.fields(rows.source, row.record, &mut |field| {
                if field.is_nested {
                    return;
                }
                let kind = match field.value {
                    FieldValue::Json(json) => JsonType::of(json, 0),
                    FieldValue::Text(_) => JsonType::Text,
                };
                match field.column {
                    Some(column) => add(&mut found.of_columns, column, kind),
                    None => add(&mut found.of_late_keys, field.name.into(), kind),
                }
            });
        }
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for (column, kind) in found.of_columns {
            add(&mut all.of_columns, column, kind);
        }
        for (key, kind) in found.of_late_keys {
            add(&mut all.of_late_keys, key, kind);
        }
        if all.of_late_keys.len() > MOST_LATE_KEYS {
            return Err(Refusal::Unconvertible(format!(
                "later records have over {MOST_LATE_KEYS} keys that the first records lack, which is too \
                 many columns"
            )));
        }
        Ok(())
    }
}

impl TypeSurvey {
    /// Gives an input's columns the types that were found, and adds the keys that its sample lacks.
    pub fn apply_to(self, input: &mut InputColumns) {
        let Types { of_columns, of_late_keys } = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        for (column, kind) in of_columns {
            input.fields[column] = field_for(input.fields[column].name(), kind.to_arrow());
        }
        input.late = of_late_keys.into_iter().map(|(key, kind)| field_for(&key, kind.to_arrow())).collect();
        input.leave_out_nested();
        input.is_surveyed = true;
    }
}
