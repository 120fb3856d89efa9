//! Parquet's intervals, which are twelve bytes: months, days and milliseconds.
//!
//! The `parquet` crate drops the months as it reads, and cannot write Arrow's type that has all three. So it is shown
//! plain bytes in both directions, and this file converts them.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{IntervalMonthDayNano, IntervalMonthDayNanoType};
use arrow_array::{ArrayRef, FixedSizeBinaryArray, IntervalMonthDayNanoArray, RecordBatch};
use arrow_schema::{ArrowError, DataType, FieldRef, IntervalUnit};
use parquet::basic::{ConvertedType, Type as PhysicalType};
use parquet::errors::Result;
use parquet::file::metadata::{FileMetaData, ParquetMetaData};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use crate::formats::arrow::values::nested::{changed_rows, children, in_place_of};

const LEN: i32 = 12;
const NANOSECONDS_IN_MILLISECOND: i64 = 1_000_000;

/// Whether each of a file's leaf columns holds intervals.
#[derive(Clone)]
pub(super) struct Intervals(Arc<[bool]>);

impl Intervals {
    /// The intervals of a file that is being read, if there are any.
    pub fn in_file(leaves: &SchemaDescriptor) -> Option<Intervals> {
        Intervals::if_any(
            leaves.columns().iter().map(|leaf| leaf.converted_type() == ConvertedType::INTERVAL),
        )
    }

    /// The intervals of a file that is to hold some columns, if there are any.
    pub fn in_fields<'a>(fields: impl Iterator<Item = &'a FieldRef>) -> Option<Intervals> {
        let leaves = fields.flat_map(|field| leaf_types(field.data_type()));
        Intervals::if_any(leaves.map(|kind| kind == DataType::Interval(IntervalUnit::MonthDayNano)))
    }

    fn if_any(leaves: impl Iterator<Item = bool>) -> Option<Intervals> {
        let leaves: Arc<[bool]> = leaves.collect();
        leaves.contains(&true).then_some(Intervals(leaves))
    }

    /// A file's index, changed to say that the intervals are plain bytes.
    pub fn hidden_in(&self, index: &ParquetMetaData) -> Result<ParquetMetaData> {
        let file = index.file_metadata();
        let file = FileMetaData::new(
            file.version(),
            file.num_rows(),
            file.created_by().map(String::from),
            file.key_value_metadata().cloned(),
            Arc::new(self.marked_as(ConvertedType::NONE, file.schema_descr())?),
            file.column_orders().cloned(),
        );
        Ok(ParquetMetaData::new(file, index.row_groups().to_vec()))
    }

    /// A schema with another mark on the columns of intervals.
    pub fn marked_as(&self, mark: ConvertedType, schema: &SchemaDescriptor) -> Result<SchemaDescriptor> {
        marked(&schema.root_schema_ptr(), mark, &mut self.0.iter()).map(SchemaDescriptor::new)
    }

    /// Turns the bytes that were read in place of the intervals into intervals.
    pub fn restored_in(&self, rows: &RecordBatch) -> Result<RecordBatch, ArrowError> {
        let mut are_intervals = self.0.iter();
        changed_rows(rows, &mut |field, array| {
            let is_interval = children(array.data_type()).is_empty() && are_intervals.next() == Some(&true);
            if is_interval
                && let Some(bytes) = array.as_fixed_size_binary_opt()
                && bytes.value_length() == LEN
            {
                return Ok(Some(in_place_of(field, from_bytes(bytes))));
            }
            Ok(None)
        })
    }
}

/// The type of each leaf column that Parquet stores a type in.
fn leaf_types(kind: &DataType) -> Vec<DataType> {
    match kind {
        DataType::Dictionary(_, values) => leaf_types(values),
        DataType::RunEndEncoded(_, values) => leaf_types(values.data_type()),
        _ => match &children(kind)[..] {
            [] => vec![kind.clone()],
            inner => inner.iter().flat_map(|child| leaf_types(child.data_type())).collect(),
        },
    }
}

/// A node of a schema with a mark on its intervals. `leaves` says for each leaf in turn whether it holds intervals.
fn marked(node: &TypePtr, mark: ConvertedType, leaves: &mut std::slice::Iter<'_, bool>) -> Result<TypePtr> {
    let info = node.get_basic_info();
    if node.is_group() {
        let fields =
            node.get_fields().iter().map(|field| marked(field, mark, leaves)).collect::<Result<_>>()?;
        return Ok(Arc::new(Type::GroupType { basic_info: info.clone(), fields }));
    }
    if leaves.next() != Some(&true) {
        return Ok(Arc::clone(node));
    }
    let leaf = Type::primitive_type_builder(info.name(), PhysicalType::FIXED_LEN_BYTE_ARRAY)
        .with_length(LEN)
        .with_repetition(info.repetition())
        .with_id(info.has_id().then(|| info.id()))
        .with_converted_type(mark);
    leaf.build().map(Arc::new)
}

fn from_bytes(array: &FixedSizeBinaryArray) -> ArrayRef {
    let interval = |bytes: &[u8]| {
        let (parts, _) = bytes.as_chunks();
        let milliseconds = i64::from(u32::from_le_bytes(parts[2]));
        let [months, days] = [parts[0], parts[1]].map(i32::from_le_bytes);
        IntervalMonthDayNano::new(months, days, milliseconds * NANOSECONDS_IN_MILLISECOND)
    };
    Arc::new(array.iter().map(|bytes| bytes.map(interval)).collect::<IntervalMonthDayNanoArray>())
}

/// Intervals as Parquet stores them. Parquet cannot hold one that is negative or has a fraction of a millisecond,
/// and then this returns `None`.
pub(super) fn to_bytes(array: &ArrayRef) -> Option<ArrayRef> {
    let mut values = Vec::new();
    for interval in array.as_primitive::<IntervalMonthDayNanoType>() {
        let IntervalMonthDayNano { months, days, nanoseconds } = interval.unwrap_or_default();
        if nanoseconds % NANOSECONDS_IN_MILLISECOND != 0 {
            return None;
        }
        for part in [months.into(), days.into(), nanoseconds / NANOSECONDS_IN_MILLISECOND] {
            values.extend(u32::try_from(part).ok()?.to_le_bytes());
        }
    }
    Some(Arc::new(FixedSizeBinaryArray::new(LEN, values.into(), array.nulls().cloned())))
}
