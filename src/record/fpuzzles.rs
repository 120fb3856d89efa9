//! f-puzzles objects whose keys have become the columns of a table.

use gridmill_core::text::bare;
use gridmill_core::variant::spelling::{FpuzzlesKey, is_fpuzzles_object};
use serde_json::{Map, Value};

use crate::detect::columns::sample::Sample;

/// The column `grid`, if it and the columns beside it are the keys of f-puzzles.
pub(crate) fn grid_column(sample: Sample<'_>) -> Option<usize> {
    let grid = sample.names.iter().position(|name| name == "grid")?;
    let is_fpuzzles = |row: &Vec<&[u8]>| {
        // A sample still has the doubled quotes of a table.
        let texts =
            row.iter().map(|field| String::from_utf8_lossy(bare(field)).replace("\"\"", "\"").into_bytes());
        row.get(grid).is_some_and(|cells| cells.contains(&b'{'))
            && is_fpuzzles_object(&as_object(sample.names.iter().map(String::as_str).zip(texts)))
    };
    sample.rows.iter().any(is_fpuzzles).then_some(grid)
}

/// The object that a record was, given the name and the text of each field. A column such as `id` is left out.
pub(crate) fn as_object<'a>(fields: impl Iterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut object = Map::new();
    for (name, text) in fields {
        let mut value =
            serde_json::from_slice(text.as_ref()).unwrap_or_else(|_| switch_or_text(text.as_ref()));
        // A list of objects under an unknown key is kept, so that the puzzle is refused for it.
        let is_key = FpuzzlesKey::named(name).is_some() || value[0].is_object();
        if is_key && !text.as_ref().is_empty() {
            drop_nulls(&mut value);
            object.insert(name.into(), value);
        }
    }
    Value::Object(object).to_string().into_bytes()
}

/// Spreadsheets and pandas write `TRUE` and `True`.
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
