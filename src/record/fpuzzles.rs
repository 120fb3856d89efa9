//! f-puzzles objects whose keys have become the columns of a table.

use gridmill_core::variant::spelling::FpuzzlesKey;
use serde_json::{Map, Value};

/// The object that a record was, given the name and the text of each field. A column such as `id` is left out.
pub(crate) fn fpuzzles_object<'a>(fields: impl Iterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut object = Map::new();
    for (name, text) in fields {
        let text = text.as_ref();
        let mut value = serde_json::from_slice(text).unwrap_or_else(|_| switch_or_text(text));
        // A list of objects under an unknown key is kept, so that the puzzle is refused for it.
        let is_key = FpuzzlesKey::named(name).is_some() || value[0].is_object();
        if is_key && !text.is_empty() {
            drop_nulls(&mut value);
            object.insert(name.into(), value);
        }
    }
    Value::Object(object).to_string().into_bytes()
}

/// Reads a text that is not JSON. Spreadsheets and pandas write a switch as `TRUE` or `True`.
fn switch_or_text(text: &[u8]) -> Value {
    let text = String::from_utf8_lossy(text);
    text.to_lowercase().parse::<bool>().map_or_else(|_| text.into(), Value::Bool)
}

/// A table gives each object every key that any has, with null for those that it lacked.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}
