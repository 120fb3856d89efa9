//! Arrow values as JSON, each of them exact.
//!
//! `arrow_json` writes most types. This file takes over those that it would change or refuse, and the lists of
//! integers that grids often are, which it writes slowly.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use arrow_array::cast::AsArray;
use arrow_array::temporal_conversions::as_datetime;
use arrow_array::types::{
    Float64Type, Int64Type, TimestampMicrosecondType, TimestampMillisecondType, TimestampNanosecondType,
    TimestampSecondType,
};
use arrow_array::{Array, ArrayRef, downcast_integer_array};
use arrow_cast::cast;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, TimeUnit};

use super::lists::list_items;
use super::types::item;
use crate::formats::output::values::write_string;

/// Bytes that are not text are written as this prefix and their hexadecimal digits, as in PostgreSQL.
const HEX_PREFIX: &str = "\\x";

/// Writes the values of one column.
pub(super) struct ExactJson {
    field: FieldRef,
    options: EncoderOptions,
    met_far_time: Arc<AtomicBool>,
}

impl ExactJson {
    pub fn new(kind: &DataType) -> ExactJson {
        let met_far_time = Arc::new(AtomicBool::new(false));
        let factory = Arc::new(Factory { met_far_time: Arc::clone(&met_far_time) });
        ExactJson {
            field: Arc::new(Field::new("", kind.clone(), true)),
            options: EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(factory),
            met_far_time,
        }
    }

    /// A function that writes the value in a row of an array.
    pub fn writer<'a>(&'a self, array: &'a ArrayRef) -> Result<impl FnMut(usize, &mut Vec<u8>), ArrowError> {
        let mut encoder = make_encoder(&self.field, array, &self.options)?;
        Ok(move |row, out: &mut Vec<u8>| write_or_null(&mut encoder, row, out))
    }

    /// Whether a date, a time or a duration was too far from zero to be shown as one, and was written as its number.
    pub fn met_far_time(&self) -> bool {
        self.met_far_time.load(Ordering::Relaxed)
    }
}

#[inline]
fn write_or_null(encoder: &mut NullableEncoder<'_>, row: usize, out: &mut Vec<u8>) {
    if encoder.is_null(row) { out.extend_from_slice(b"null") } else { encoder.encode(row, out) }
}

type WriteRow<'a> = Box<dyn FnMut(usize, &mut Vec<u8>) + 'a>;

/// Makes a closure one of `arrow_json`'s encoders.
struct Custom<'a>(WriteRow<'a>);

impl Encoder for Custom<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        (self.0)(row, out)
    }
}

#[derive(Debug)]
struct Factory {
    met_far_time: Arc<AtomicBool>,
}

impl EncoderFactory for Factory {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        options: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        use DataType::*;
        let write = match array.data_type() {
            Float16 | Float32 | Float64 => floats(field, array)?,
            Binary | LargeBinary | BinaryView | FixedSizeBinary(_) => bytes(array)?,
            Timestamp(..) | Date32 | Date64 | Time32(_) | Time64(_) | Duration(_) => self.times(array)?,
            Dictionary(..) => categories(field, array, options)?,
            Map(..) => maps(field, array, options)?,
            Union(..) => unions(field, array, options)?,
            _ => match integer_lists(array) {
                Some(write) => write,
                None => return Ok(None),
            },
        };
        Ok(Some(NullableEncoder::new(Box::new(Custom(write)), array.logical_nulls())))
    }
}

/// Gives nothing unless the array has lists of integers, none of which is null.
fn integer_lists(array: &dyn Array) -> Option<WriteRow<'_>> {
    fn writer<T: itoa::Integer + TryInto<u8>>(items: &[T], bounds: Vec<usize>) -> WriteRow<'_> {
        Box::new(move |row, out| write_integers(&items[bounds[row]..bounds[row + 1]], out))
    }
    if !item(array.data_type())?.is_integer() {
        return None;
    }
    let (items, bounds) = list_items(array)?;
    let items = items.as_ref();
    if items.null_count() > 0 {
        return None;
    }
    downcast_integer_array!(items => Some(writer(items.values(), bounds)), _ => None)
}

fn write_integers<T: itoa::Integer + TryInto<u8>>(integers: &[T], out: &mut Vec<u8>) {
    out.push(b'[');
    for &integer in integers {
        if let Ok(digit @ 0..=9) = integer.try_into() {
            out.extend([b'0' + digit, b',']);
        } else {
            out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
            out.push(b',');
        }
    }
    if !integers.is_empty() {
        out.pop();
    }
    out.push(b']');
}

/// JSON has no words for numbers that are not finite, so Python's words are used. gridmill can read them back.
fn floats<'a>(field: &'a FieldRef, array: &'a dyn Array) -> Result<WriteRow<'a>, ArrowError> {
    static PLAIN: LazyLock<EncoderOptions> = LazyLock::new(EncoderOptions::default);
    let mut finite = make_encoder(field, array, &PLAIN)?;
    let doubles = cast(array, &DataType::Float64)?.as_primitive::<Float64Type>().clone();
    Ok(Box::new(move |row, out| match doubles.value(row) {
        f64::INFINITY => out.extend_from_slice(b"Infinity"),
        f64::NEG_INFINITY => out.extend_from_slice(b"-Infinity"),
        number if number.is_nan() => out.extend_from_slice(b"NaN"),
        _ => finite.encode(row, out),
    }))
}

fn bytes(array: &dyn Array) -> Result<WriteRow<'static>, ArrowError> {
    let values = cast(array, &DataType::LargeBinary)?.as_binary::<i64>().clone();
    Ok(Box::new(move |row, out| write_bytes(values.value(row), out)))
}

/// Many programs store text as bytes, so text is written as it is, unless it could be taken for hexadecimal digits.
fn write_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    let is_printable = |character: char| !character.is_control() || "\t\r\n".contains(character);
    let is_text = |text: &str| text.chars().all(is_printable) && !text.starts_with(HEX_PREFIX);
    if str::from_utf8(bytes).is_ok_and(is_text) {
        return write_string(bytes, out);
    }
    let mut hex = Vec::from(HEX_PREFIX);
    for byte in bytes {
        // Writing to a vector cannot fail.
        let _ = write!(hex, "{byte:02x}");
    }
    write_string(&hex, out);
}

impl Factory {
    fn times<'a>(&self, array: &'a dyn Array) -> Result<WriteRow<'a>, ArrowError> {
        const OPTIONS: FormatOptions<'static> = FormatOptions::new().with_display_error(false);
        // What a formatter gives, without an error, for a duration that is too long.
        const INVALID: &str = "<invalid>";

        let numbers = cast(array, &DataType::Int64)?.as_primitive::<Int64Type>().clone();
        let as_text: Box<dyn Fn(usize, i64) -> Option<String> + 'a> = match *array.data_type() {
            DataType::Timestamp(unit, Some(_)) => Box::new(move |_, number| in_utc(unit, number)),
            // A date should have no time of day, but this type has room for one.
            DataType::Date64 => Box::new(|_, number| {
                let time = format!("{:?}", as_datetime::<TimestampMillisecondType>(number)?);
                Some(time.trim_end_matches("T00:00:00").into())
            }),
            _ => {
                let formatter = ArrayFormatter::try_new(array, &OPTIONS)?;
                Box::new(move |row, _| {
                    formatter.value(row).try_to_string().ok().filter(|text| text != INVALID)
                })
            }
        };
        let met_far_time = Arc::clone(&self.met_far_time);
        Ok(Box::new(move |row, out| match as_text(row, numbers.value(row)) {
            Some(text) => write_string(text.as_bytes(), out),
            None => {
                met_far_time.store(true, Ordering::Relaxed);
                out.extend_from_slice(itoa::Buffer::new().format(numbers.value(row)).as_bytes());
            }
        }))
    }
}

/// A time that has a zone is shown in UTC. A table of the named zones would slow down every start.
fn in_utc(unit: TimeUnit, number: i64) -> Option<String> {
    let time = match unit {
        TimeUnit::Second => as_datetime::<TimestampSecondType>(number),
        TimeUnit::Millisecond => as_datetime::<TimestampMillisecondType>(number),
        TimeUnit::Microsecond => as_datetime::<TimestampMicrosecondType>(number),
        TimeUnit::Nanosecond => as_datetime::<TimestampNanosecondType>(number),
    };
    Some(format!("{:?}Z", time?))
}

/// A category may itself be null, which `arrow_json` overlooks.
fn categories<'a>(
    field: &'a FieldRef,
    array: &'a dyn Array,
    options: &'a EncoderOptions,
) -> Result<WriteRow<'a>, ArrowError> {
    let array = array.as_any_dictionary();
    let mut values = make_encoder(field, array.values(), options)?;
    let keys = if array.values().is_empty() { Vec::new() } else { array.normalized_keys() };
    Ok(Box::new(move |row, out| values.encode(keys[row], out)))
}

/// A map is an object. A key that is not a string becomes one, as in `{"1": "a"}`.
fn maps<'a>(
    field: &'a FieldRef,
    array: &'a dyn Array,
    options: &'a EncoderOptions,
) -> Result<WriteRow<'a>, ArrowError> {
    let array = array.as_map();
    let mut keys = make_encoder(field, array.keys(), options)?;
    let mut values = make_encoder(field, array.values(), options)?;
    let mut key = Vec::new();
    Ok(Box::new(move |row, out| {
        let entries = array.value_offsets()[row] as usize..array.value_offsets()[row + 1] as usize;
        out.push(b'{');
        for entry in entries.clone() {
            if entry > entries.start {
                out.push(b',');
            }
            key.clear();
            write_or_null(&mut keys, entry, &mut key);
            if key.starts_with(b"\"") {
                out.extend_from_slice(&key);
            } else {
                write_string(&key, out);
            }
            out.push(b':');
            write_or_null(&mut values, entry, out);
        }
        out.push(b'}');
    }))
}

fn unions<'a>(
    field: &'a FieldRef,
    array: &'a dyn Array,
    options: &'a EncoderOptions,
) -> Result<WriteRow<'a>, ArrowError> {
    let array = array.as_union();
    let mut members = Vec::new();
    for (id, _) in array.fields().iter() {
        members.push((id, make_encoder(field, array.child(id), options)?));
    }
    Ok(Box::new(move |row, out| {
        if let Some((_, member)) = members.iter_mut().find(|(id, _)| *id == array.type_id(row)) {
            write_or_null(member, array.value_offset(row), out);
        }
    }))
}
