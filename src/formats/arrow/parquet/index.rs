//! A pandas index that is stored as a range. Once rows are dropped or repeated, only a column can keep it.

use arrow_schema::{DataType, Field, Schema};
use serde_json::{Value, json};

const METADATA_KEY: &str = "pandas";

/// What pandas calls the column of an index that has no name.
const UNNAMED: &str = "__index_level_0__";

pub(crate) struct RangeIndex {
    start: i64,
    step: i64,
    name: Option<String>,
    metadata: Value,
}

impl RangeIndex {
    /// Gives nothing for an index that only numbers the rows from 0.
    pub fn of(types: &Schema) -> Option<RangeIndex> {
        let metadata: Value = serde_json::from_str(types.metadata().get(METADATA_KEY)?).ok()?;
        let range = metadata.pointer("/index_columns/0").filter(|index| index["kind"] == "range")?;
        let (start, step, name) =
            (range["start"].as_i64()?, range["step"].as_i64()?, range["name"].as_str().map(String::from));
        (start != 0 || step != 1 || name.is_some()).then_some(RangeIndex { start, step, name, metadata })
    }

    pub fn label(index: Option<&RangeIndex>, row: u64) -> i64 {
        index.map_or(row as i64, |index| index.start.wrapping_add(index.step.wrapping_mul(row as i64)))
    }

    /// The same types, with a last column that pandas takes for the index.
    pub fn add_to(mut self, types: Schema) -> Schema {
        let name = self.name.as_deref().filter(|name| types.index_of(name).is_err()).unwrap_or(UNNAMED);
        self.metadata["index_columns"] = json!([name]);
        if let Some(columns) = self.metadata["columns"].as_array_mut() {
            columns.push(json!({"name": self.name, "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": null}));
        }
        let mut metadata = types.metadata().clone();
        metadata.insert(METADATA_KEY.to_string(), self.metadata.to_string());
        let fields = types.fields().iter().cloned().chain([Field::new(name, DataType::Int64, true).into()]);
        Schema::new_with_metadata(fields.collect::<Vec<_>>(), metadata)
    }
}
