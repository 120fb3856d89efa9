//! A folder such as `id=7` above a file that has a column `id` of its own. The output has one column for both.

use super::columns::InputColumns;
use crate::error::Refusal;
use crate::formats::{Decoder, Records};
use crate::record::RuleField;

/// A value from an input's path, and the input's own column of the same name.
pub(super) struct PathValue {
    column: usize,
    name: String,
    value: String,
}

impl PathValue {
    /// A record is under both its folder's rules and its own, so those are left out.
    pub fn all_of(input: &InputColumns) -> Vec<PathValue> {
        let mut values: Vec<PathValue> = Vec::new();
        // Of two folders with one name, the inner one counts.
        for (name, value) in input.constants.iter().rev() {
            if let Some(column) = input.schema.names.iter().position(|own| own.eq_ignore_ascii_case(name))
                && RuleField::named(name).is_none()
                && values.iter().all(|inner| inner.column != column)
            {
                values.push(PathValue {
                    column,
                    name: name.clone(),
                    value: value.clone().unwrap_or_default(),
                });
            }
        }
        values
    }

    /// Refuses a record that has another value.
    pub fn check(&self, input: &dyn Decoder, records: &Records, record: usize) -> Result<(), Refusal> {
        let mut own = String::new();
        input.fields(records, record, &mut |field| {
            if field.column == Some(self.column) {
                own = String::from_utf8_lossy(&field.value.as_text()).into_owned();
            }
        });
        if are_same(own.trim(), self.value.trim()) {
            return Ok(());
        }
        Err(Refusal::OtherValueInPath {
            name: self.name.escape_debug().to_string(),
            in_path: self.value.escape_debug().to_string(),
            in_record: own.escape_debug().to_string(),
        })
    }
}

/// Whether two texts are one value. Programs differ in how they write `1.0`, `True` and the `T` before a time.
fn are_same(a: &str, b: &str) -> bool {
    if let (Ok(a), Ok(b)) = (a.parse::<i128>(), b.parse::<i128>()) {
        return a == b;
    }
    let are_same_number = a.parse::<f64>().is_ok_and(|number| b.parse() == Ok(number));
    are_same_number || a.replace(' ', "T").eq_ignore_ascii_case(&b.replace(' ', "T"))
}
