//! The types to read a file as. By default the `parquet` crate changes two kinds of time, and fails on some categories.

use std::sync::Arc;

use arrow_cast::base64::{BASE64_STANDARD, Engine};
use arrow_schema::{DataType, FieldRef, Schema, TimeUnit};
use parquet::arrow::ARROW_SCHEMA_META_KEY;
use parquet::arrow::arrow_reader::ArrowReaderMetadata;
use parquet::basic::Type;

use super::storable::keeps_categories;
use crate::formats::arrow::values::nested::{children, with_children};

/// The types to read a file as, if they are not the crate's own choice.
pub(super) fn with_values_intact(metadata: &ArrowReaderMetadata) -> Option<Schema> {
    let types = metadata.schema();
    let written = written_types(metadata);
    let mut leaves = metadata.parquet_schema().columns().iter().map(|leaf| leaf.physical_type());
    let mut fields = Vec::new();
    for (column, field) in types.fields().iter().enumerate() {
        let written_field = written.as_ref().and_then(|types| types.fields().get(column));
        fields.push(intact(field, written_field, &mut leaves));
    }
    let intact_types = Schema::new_with_metadata(fields, types.metadata().clone());
    if intact_types == **types { None } else { Some(intact_types) }
}

/// One field as it is to be read. It takes the stored types of its own leaves from `leaves`.
fn intact(field: &FieldRef, written: Option<&FieldRef>, leaves: &mut dyn Iterator<Item = Type>) -> FieldRef {
    let written = written.map(|field| field.data_type());
    let inner = children(field.data_type());
    let stored = if inner.is_empty() { leaves.next() } else { None };
    let kind = match (field.data_type(), written) {
        // In nanoseconds, a year such as 9999 would wrap around.
        (DataType::Timestamp(_, zone), None) if stored == Some(Type::INT96) => {
            DataType::Timestamp(TimeUnit::Microsecond, zone.clone())
        }
        // Seconds are stored in another unit, and then the zone is dropped.
        (DataType::Timestamp(unit, Some(_)), Some(DataType::Timestamp(_, zone @ Some(_)))) => {
            DataType::Timestamp(*unit, zone.clone())
        }
        (DataType::Dictionary(_, values), _) if !keeps_categories(values) => DataType::clone(values),
        (kind, _) => {
            let written = written.map(children).unwrap_or_default();
            let inner =
                inner.iter().enumerate().map(|(index, child)| intact(child, written.get(index), leaves));
            with_children(kind, inner.collect())
        }
    };
    Arc::new(field.as_ref().clone().with_data_type(kind))
}

/// The Arrow types that the file's writer had, if it says.
fn written_types(metadata: &ArrowReaderMetadata) -> Option<Schema> {
    let entries = metadata.metadata().file_metadata().key_value_metadata()?;
    let encoded = entries.iter().find(|entry| entry.key == ARROW_SCHEMA_META_KEY)?.value.as_ref()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(encoded).ok()?).ok()
}
