//! A pandas index that is stored as a range. Once rows are dropped or repeated, only a column can keep it.

use arrow_schema::{DataType, Field, Schema};
use serde_json::{Value, json};

const METADATA_KEY: &str = "pandas";

/// What pandas calls the column of an index that has no name.
const UNNAMED: &str = "__index_level_0__";

pub(super) struct RangeIndex {
    start: i64,
    step: i64,
    name: Option<String>,
    metadata: Value,
}

impl RangeIndex {
    /// The range index in a file's metadata. An index that only numbers the rows from 0 is not worth keeping.
    pub fn of(types: &Schema) -> Option<RangeIndex> {
        let metadata: Value = serde_json::from_str(types.metadata().get(METADATA_KEY)?).ok()?;
        let range = metadata.pointer("/index_columns/0").filter(|index| index["kind"] == "range")?;
        let start = range["start"].as_i64()?;
        let step = range["step"].as_i64()?;
        let name = range["name"].as_str().map(String::from);
        if start == 0 && step == 1 && name.is_none() {
            return None;
        }
        Some(RangeIndex { start, step, name, metadata })
    }

    /// The index's label for a row, which is counted from 0.
    pub fn label(&self, row: i64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(row))
    }

    /// Adds a last column to some types, and marks it as the index for pandas.
    pub fn add_to(mut self, types: Schema) -> Schema {
        let name = self.name.as_deref().filter(|name| types.index_of(name).is_err()).unwrap_or(UNNAMED);
        self.metadata["index_columns"] = json!([name]);
        if let Some(columns) = self.metadata["columns"].as_array_mut() {
            columns.push(json!({
                "name": self.name,
                "field_name": name,
                "pandas_type": "int64",
                "numpy_type": "int64",
                "metadata": null,
            }));
        }
        let mut metadata = types.metadata().clone();
        metadata.insert(METADATA_KEY.to_string(), self.metadata.to_string());
        let fields = types.fields().iter().cloned().chain([Field::new(name, DataType::Int64, true).into()]);
        Schema::new_with_metadata(fields.collect::<Vec<_>>(), metadata)
    }
}
