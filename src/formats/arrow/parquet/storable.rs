//! Putting a column into types that Parquet has. Otherwise the `parquet` crate would store times in seconds as
//! plain integers, cut a date's hours off in silence, and panic on a union.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Date64Type, TimestampMillisecondType, TimestampSecondType};
use arrow_array::{ArrayRef, new_empty_array};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, IntervalUnit, Schema, TimeUnit};
use parquet::arrow::ArrowSchemaConverter;

use super::intervals::to_bytes;
use crate::error::Refusal;
use crate::formats::arrow::values::nested::{Typed, changed, has_inside, in_place_of};
use crate::formats::arrow::values::types::field_for;

const MILLISECONDS_IN_DAY: i64 = 86_400_000;

/// A column that Parquet has no type for, such as one of unions, becomes JSON text.
pub(super) fn or_json_text(field: &Field) -> Field {
    let is_unstorable =
        |field: &FieldRef| matches!(field.data_type(), DataType::Union(..) | DataType::FixedSizeBinary(0));
    let field = Arc::new(field.clone());
    let has_type = !has_inside(&field, is_unstorable)
        && ArrowSchemaConverter::new().convert(&Schema::new([Arc::clone(&field)])).is_ok();
    if has_type { Field::clone(&field) } else { field_for(field.name(), None) }
}

/// Whether the `parquet` crate can write and read categories of some type. Others are taken as plain values.
pub(super) fn keeps_categories(values: &DataType) -> bool {
    values.is_string() || values.is_integer() || matches!(values, DataType::Binary | DataType::LargeBinary)
}

/// The field that `storable` turns a column into.
pub(super) fn stored_field(field: &FieldRef) -> Result<FieldRef, ArrowError> {
    let (stored, _) = changed(field, &new_empty_array(field.data_type()), &mut store)?;
    Ok(stored)
}

/// Converts a column to types that Parquet has, without changing any value.
pub(super) fn storable(field: &FieldRef, array: &ArrayRef) -> Result<ArrayRef, Refusal> {
    match changed(field, array, &mut store) {
        Ok((_, array)) => Ok(array),
        Err(ArrowError::CastError(cause)) => {
            Err(Refusal::InexactValue { column: field.name().clone(), cause })
        }
        Err(error) => Err(error.into()),
    }
}

/// What is stored in place of one array, if Parquet lacks the array's own type.
fn store(field: &FieldRef, array: &ArrayRef) -> Result<Option<Typed>, ArrowError> {
    let refusal = |cause: &str| ArrowError::CastError(format!("{cause}; write Arrow instead"));
    let cast = |kind: &DataType| {
        cast_with_options(array, kind, &CastOptions { safe: false, ..CastOptions::default() })
            .map_err(|_| refusal("a date or a time is outside the range that Parquet has"))
    };
    let stored = match array.data_type() {
        DataType::Timestamp(TimeUnit::Second, zone) => in_milliseconds(array, zone)
            .ok_or_else(|| refusal("a time is outside the range that Parquet has"))?,
        DataType::Time32(TimeUnit::Second) => cast(&DataType::Time32(TimeUnit::Millisecond))?,
        DataType::Date64 if !are_whole_days(array) => {
            return Err(refusal("a date has a time of day, or is outside the range that Parquet has"));
        }
        DataType::Date64 => cast(&DataType::Date32)?,
        DataType::Interval(IntervalUnit::MonthDayNano) => to_bytes(array)
            .ok_or_else(|| refusal("an interval is negative, too long or too fine for Parquet"))?,
        DataType::Dictionary(_, values) if !keeps_categories(values) => {
            let (field, values) = in_place_of(field, cast(values)?);
            return changed(&field, &values, &mut store).map(Some);
        }
        _ => return Ok(None),
    };
    Ok(Some(in_place_of(field, stored)))
}

fn in_milliseconds(seconds: &ArrayRef, zone: &Option<Arc<str>>) -> Option<ArrayRef> {
    let times = seconds.as_primitive::<TimestampSecondType>();
    let times =
        times.try_unary::<_, TimestampMillisecondType, _>(|time| time.checked_mul(1000).ok_or(())).ok()?;
    Some(Arc::new(times.with_timezone_opt(zone.clone())))
}

fn are_whole_days(dates: &ArrayRef) -> bool {
    let is_day =
        |date: i64| date % MILLISECONDS_IN_DAY == 0 && i32::try_from(date / MILLISECONDS_IN_DAY).is_ok();
    dates.as_primitive::<Date64Type>().iter().flatten().all(is_day)
}
