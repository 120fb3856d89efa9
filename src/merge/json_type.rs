//! The type that holds some JSON values exactly.

use arrow_schema::{DataType, Field};

use crate::formats::arrow::values::floats::{fits_float, is_decimal};
use crate::record::json::members_by_key;

/// A value that is nested more deeply stays JSON text.
const DEEPEST: usize = 16;

/// An object with more keys is taken for a map and not for a record, so it stays JSON text.
const MOST_KEYS: usize = 256;

#[derive(Default)]
pub(super) enum JsonType {
    #[default]
    Null,
    Boolean,
    Text,
    /// Integers that a float holds too.
    SmallInteger,
    /// Integers of 64 bits, of which a float would change some.
    LargeInteger,
    Float,
    List(Box<JsonType>),
    Object(Vec<(String, JsonType)>),
    /// No one type holds the values, so they stay JSON text.
    Mixed,
}

impl JsonType {
    /// The type of a valid value that lies `depth` lists and objects deep.
    pub fn of(json: &[u8], depth: usize) -> JsonType {
        match json.first() {
            None | Some(b'n') => JsonType::Null,
            Some(b't' | b'f') => JsonType::Boolean,
            Some(b'"') => JsonType::Text,
            Some(b'[' | b'{') if depth == DEEPEST => JsonType::Mixed,
            Some(b'[') => {
                let mut items = JsonType::Null;
                members_by_key(json, |_, item| items.add(JsonType::of(item, depth + 1)));
                JsonType::List(Box::new(items))
            }
            Some(b'{') => JsonType::of_object(json, depth),
            Some(_) => JsonType::of_number(json),
        }
    }

    fn of_object(json: &[u8], depth: usize) -> JsonType {
        let mut members: Vec<(String, JsonType)> = Vec::new();
        let mut is_record = true;
        members_by_key(json, |key, value| {
            is_record &= members.len() < MOST_KEYS && members.iter().all(|(name, _)| name.as_bytes() != key);
            if is_record {
                members.push((String::from_utf8_lossy(key).into(), JsonType::of(value, depth + 1)));
            }
        });
        if is_record && !members.is_empty() { JsonType::Object(members) } else { JsonType::Mixed }
    }

    fn of_number(json: &[u8]) -> JsonType {
        let is_integer = str::from_utf8(json).is_ok_and(|text| text.parse::<i64>().is_ok());
        if is_integer {
            if fits_float(json) { JsonType::SmallInteger } else { JsonType::LargeInteger }
        } else if is_decimal(json) && fits_float(json) {
            JsonType::Float
        } else {
            JsonType::Mixed
        }
    }

    /// Widens this type, so that it holds another's values too.
    pub fn add(&mut self, other: JsonType) {
        use JsonType::*;
        match (&mut *self, other) {
            (_, Null) | (Boolean, Boolean) | (Text, Text) => {}
            (SmallInteger | LargeInteger | Float, SmallInteger) => {}
            (Null, other) | (SmallInteger | LargeInteger, other @ LargeInteger) => *self = other,
            (SmallInteger | Float, Float) => *self = Float,
            (List(own), List(other)) => own.add(*other),
            (Object(own), Object(others)) if have_same_keys(own, &others) => {
                for ((_, own), (_, other)) in own.iter_mut().zip(others) {
                    own.add(other);
                }
            }
            _ => *self = Mixed,
        }
    }

    /// Arrow's type for the values, if it has one for all that is inside them.
    pub fn to_arrow(&self) -> Option<DataType> {
        let field = |(name, kind): &(String, JsonType)| Some(Field::new(name, kind.to_arrow()?, true));
        Some(match self {
            JsonType::Null => DataType::Null,
            JsonType::Boolean => DataType::Boolean,
            JsonType::Text => DataType::Utf8,
            JsonType::SmallInteger | JsonType::LargeInteger => DataType::Int64,
            JsonType::Float => DataType::Float64,
            JsonType::List(items) => DataType::new_list(items.to_arrow()?, true),
            JsonType::Object(members) => DataType::Struct(members.iter().map(field).collect::<Option<_>>()?),
            JsonType::Mixed => return None,
        })
    }
}

fn have_same_keys(first: &[(String, JsonType)], second: &[(String, JsonType)]) -> bool {
    first.iter().map(|(key, _)| key).eq(second.iter().map(|(key, _)| key))
}
