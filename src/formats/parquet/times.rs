//! The two kinds of time that the `parquet` crate would change by default.

use arrow_cast::base64::{BASE64_STANDARD, Engine};
use arrow_schema::{DataType, Field, Schema, TimeUnit};
use parquet::arrow::ARROW_SCHEMA_META_KEY;
use parquet::arrow::arrow_reader::ArrowReaderMetadata;
use parquet::basic::Type;

/// The types to read a file as, if they are not the crate's own choice.
pub(super) fn with_times_intact(metadata: &ArrowReaderMetadata) -> Option<Schema> {
    let (types, stored) = (metadata.schema(), metadata.parquet_schema().root_schema().get_fields());
    let written = written_types(metadata);
    let mut fields: Vec<Field> = types.fields().iter().map(|field| Field::clone(field)).collect();
    for (column, (field, stored)) in fields.iter_mut().zip(stored).enumerate() {
        let written =
            written.as_ref().and_then(|types| types.fields().get(column)).map(|field| field.data_type());
        match (field.data_type().clone(), written) {
            // In nanoseconds, a year such as 9999 would wrap around.
            (DataType::Timestamp(_, zone), None) if stored.get_physical_type() == Type::INT96 => {
                field.set_data_type(DataType::Timestamp(TimeUnit::Microsecond, zone));
            }
            // Seconds are stored in another unit, and then the zone is dropped.
            (DataType::Timestamp(unit, Some(_)), Some(DataType::Timestamp(_, zone @ Some(_)))) => {
                field.set_data_type(DataType::Timestamp(unit, zone.clone()));
            }
            _ => {}
        }
    }
    Some(Schema::new_with_metadata(fields, types.metadata().clone())).filter(|changed| *changed != **types)
}

/// The Arrow types that the file's writer had, if it says.
fn written_types(metadata: &ArrowReaderMetadata) -> Option<Schema> {
    let entries = metadata.metadata().file_metadata().key_value_metadata()?;
    let encoded = entries.iter().find(|entry| entry.key == ARROW_SCHEMA_META_KEY)?.value.as_ref()?;
    arrow_ipc::convert::try_schema_from_ipc_buffer(&BASE64_STANDARD.decode(encoded).ok()?).ok()
}
