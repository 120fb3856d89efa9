//! Arrow columns as text for the cell parser and the text formats, and back.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, Int64Type};
use arrow_array::{Array, ArrayRef, BinaryArray, Int64Array, RecordBatch, make_array};
use arrow_cast::cast;
use arrow_json::writer::{EncoderOptions, make_encoder};
use arrow_schema::{ArrowError, DataType, FieldRef};

use crate::formats::decode::{FieldValue, json_text};
use crate::formats::numbers::{FRACTION, NULL, write_cells};
use crate::puzzle::Spelling;

pub(super) fn is_text(kind: &DataType) -> bool {
    use DataType::*;
    match kind {
        Dictionary(_, values) => is_text(values),
        _ => matches!(
            kind,
            Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView | FixedSizeBinary(_)
        ),
    }
}

fn item(kind: &DataType) -> Option<&DataType> {
    match kind {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            Some(item.data_type())
        }
        _ => None,
    }
}

/// Whether a column holds lists of numbers, flat or nested.
pub(super) fn is_numbers(kind: &DataType) -> bool {
    item(kind).is_some_and(|item| item.is_integer() || item.is_floating() || is_numbers(item))
}

/// Whether one of a column's values could be a whole grid.
pub(super) fn may_hold_grids(kind: &DataType) -> bool {
    is_text(kind) || item(kind).is_some()
}

/// Some rows, and their values as text for the output, which are worked out when first asked for.
pub(super) struct Columnar {
    pub batch: RecordBatch,
    shown: OnceCell<Vec<Texts>>,
}

impl Columnar {
    pub fn new(batch: RecordBatch) -> Columnar {
        Columnar { batch, shown: OnceCell::new() }
    }

    /// A string as it is, and any other value as JSON.
    pub fn value(&self, column: usize, row: usize) -> FieldValue<'_> {
        let show = |(field, array): (&FieldRef, &ArrayRef)| match array.data_type().is_string() {
            true => Texts::new(field, array, 0),
            false => Texts::json(field, array),
        };
        let columns = || self.batch.schema_ref().fields().iter().zip(self.batch.columns());
        let shown = self
            .shown
            .get_or_init(|| columns().map(|column| show(column).unwrap_or(Texts::Unread)).collect());
        match &shown[column] {
            texts @ Texts::Borrowed(array) if array.is_valid(row) => FieldValue::Text(texts.get(row).into()),
            texts @ Texts::Written { .. } => FieldValue::Json(texts.get(row)),
            _ => FieldValue::Json(b"null"),
        }
    }
}

/// A value for each row. Those that are null are empty.
pub(super) enum Texts {
    Borrowed(BinaryArray),
    Written { bytes: Vec<u8>, ends: Vec<usize> },
    Unread,
}

impl Texts {
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Texts::Borrowed(array) if array.is_valid(row) => array.value(row),
            Texts::Written { bytes, ends } => {
                &bytes[row.checked_sub(1).map_or(0, |above| ends[above])..ends[row]]
            }
            _ => b"",
        }
    }

    fn written(rows: usize, mut write: impl FnMut(usize, &mut Vec<u8>)) -> Texts {
        let mut bytes = Vec::new();
        let ends = (0..rows).map(|row| {
            write(row, &mut bytes);
            bytes.len()
        });
        let ends = ends.collect();
        Texts::Written { bytes, ends }
    }

    /// Each value as the cell parser takes it.
    pub fn new(field: &FieldRef, array: &ArrayRef, token_offset: u8) -> Result<Texts, ArrowError> {
        if is_text(array.data_type()) {
            return Ok(Texts::Borrowed(cast(array, &DataType::Binary)?.as_binary().clone()));
        }
        if is_numbers(array.data_type()) {
            let (numbers, spans) = numbers(array)?;
            return Ok(Texts::written(array.len(), |row, out| {
                if array.is_valid(row) {
                    write_cells(&numbers[spans[row].clone()], token_offset, out);
                }
            }));
        }
        let json = Texts::json(field, array)?;
        Ok(Texts::written(array.len(), |row, out| out.extend_from_slice(&json_text(json.get(row)))))
    }

    pub fn json(field: &FieldRef, array: &ArrayRef) -> Result<Texts, ArrowError> {
        let options = EncoderOptions::default().with_explicit_nulls(true);
        let field = &in_utc(field);
        let array = cast(array, field.data_type())?;
        let mut encoder = make_encoder(field, &array, &options)?;
        Ok(Texts::written(array.len(), |row, out| match encoder.is_null(row) {
            true => out.extend_from_slice(b"null"),
            false => encoder.encode(row, out),
        }))
    }
}

/// A field with its times shown in UTC. A table of the named zones would slow down every start.
fn in_utc(field: &FieldRef) -> FieldRef {
    let kind = match field.data_type() {
        DataType::Timestamp(unit, Some(_)) => DataType::Timestamp(*unit, Some("+00:00".into())),
        DataType::List(item) => DataType::List(in_utc(item)),
        DataType::LargeList(item) => DataType::LargeList(in_utc(item)),
        DataType::FixedSizeList(item, size) => DataType::FixedSizeList(in_utc(item), *size),
        DataType::Map(entries, is_sorted) => DataType::Map(in_utc(entries), *is_sorted),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(in_utc).collect()),
        _ => return Arc::clone(field),
    };
    Arc::new(field.as_ref().clone().with_data_type(kind))
}

/// The innermost values of lists, and each row's span among them.
fn leaves(array: &ArrayRef) -> (ArrayRef, Vec<Range<usize>>) {
    let mut offsets: Vec<usize> = (0..=array.len()).collect();
    let mut values = Arc::clone(array);
    loop {
        let step = |offsets: &mut Vec<usize>, inner: &dyn Fn(usize) -> usize| {
            offsets.iter_mut().for_each(|offset| *offset = inner(*offset))
        };
        values = if let Some(list) = values.as_list_opt::<i32>() {
            step(&mut offsets, &|index| list.offsets()[index] as usize);
            Arc::clone(list.values())
        } else if let Some(list) = values.as_list_opt::<i64>() {
            step(&mut offsets, &|index| list.offsets()[index] as usize);
            Arc::clone(list.values())
        } else if let Some(list) = values.as_fixed_size_list_opt() {
            step(&mut offsets, &|index| index * list.value_length() as usize);
            Arc::clone(list.values())
        } else {
            return (values, offsets.windows(2).map(|pair| pair[0]..pair[1]).collect());
        };
    }
}

fn numbers(array: &ArrayRef) -> Result<(Vec<i64>, Vec<Range<usize>>), ArrowError> {
    let (values, spans) = leaves(array);
    let whole = cast(&values, &DataType::Int64)?;
    let mut numbers = whole.as_primitive::<Int64Type>().values().to_vec();
    if values.data_type().is_floating() {
        let floats = cast(&values, &DataType::Float64)?;
        let floats = floats.as_primitive::<Float64Type>().values();
        numbers
            .iter_mut()
            .zip(floats)
            .filter(|(_, float)| float.fract() != 0.0)
            .for_each(|(number, _)| *number = FRACTION);
    }
    if whole.null_count() > 0 {
        for index in (0..numbers.len()).filter(|&index| whole.is_null(index)) {
            numbers[index] = if values.is_null(index) { NULL } else { FRACTION };
        }
    }
    Ok((numbers, spans))
}

/// A column with new texts in the rows that have one, and of the same type.
pub(super) fn with_texts(
    array: &ArrayRef,
    texts: &[Option<Vec<u8>>],
    spelling: &Spelling,
    token_offset: u8,
) -> Result<ArrayRef, ArrowError> {
    if is_numbers(array.data_type()) {
        return with_cells(array, texts, spelling, token_offset);
    }
    let new = match item(array.data_type()) {
        Some(_) => from_json(array.data_type(), texts)?,
        None => {
            let bytes: BinaryArray =
                texts.iter().map(|text| text.as_ref().filter(|text| !text.is_empty())).collect();
            let text =
                if is_text(array.data_type()) { Arc::new(bytes) } else { cast(&bytes, &DataType::Utf8)? };
            cast(&text, array.data_type())?
        }
    };
    let picks: Vec<(usize, usize)> =
        texts.iter().enumerate().map(|(row, text)| (text.is_some().into(), row)).collect();
    arrow_select::interleave::interleave(&[array, &new], &picks)
}

/// Lists of anything other than numbers, such as of a grid's nine rows as text.
fn from_json(kind: &DataType, texts: &[Option<Vec<u8>>]) -> Result<ArrayRef, ArrowError> {
    let field = arrow_schema::Field::new("", kind.clone(), true);
    let mut decoder =
        arrow_json::ReaderBuilder::new_with_field(field).with_batch_size(texts.len() + 1).build_decoder()?;
    for text in texts {
        decoder.decode(text.as_deref().filter(|text| !text.is_empty()).unwrap_or(b"null"))?;
        decoder.decode(b"\n")?;
    }
    let batch = decoder.flush()?.ok_or_else(|| ArrowError::JsonError("no rows".into()))?;
    Ok(Arc::clone(batch.column(0)))
}

fn with_cells(
    array: &ArrayRef,
    texts: &[Option<Vec<u8>>],
    spelling: &Spelling,
    token_offset: u8,
) -> Result<ArrayRef, ArrowError> {
    let (mut numbers, spans) = numbers(array)?;
    let (offset, notation) = (i64::from(token_offset), &spelling.notation);
    let token = |digit: u8| i64::from(notation.number_of(digit)) + offset;
    for (text, span) in texts.iter().zip(spans).filter(|(_, span)| span.len() == notation.cells()) {
        let Some(grid) = text.as_ref().and_then(|text| spelling.read(text).ok()) else { continue };
        let cells = &mut numbers[span];
        let blank = cells.iter().copied().find(|&number| number < token(1)).unwrap_or(offset);
        cells
            .iter_mut()
            .zip(grid.cells())
            .for_each(|(cell, &digit)| *cell = if digit == 0 { blank } else { token(digit) });
    }
    let values: Int64Array =
        numbers.into_iter().map(|number| (number != NULL && number != FRACTION).then_some(number)).collect();
    with_leaves(array, &values)
}

fn with_leaves(array: &ArrayRef, values: &Int64Array) -> Result<ArrayRef, ArrowError> {
    if item(array.data_type()).is_none() {
        return cast(values, array.data_type());
    }
    let data = array.to_data();
    let inner = with_leaves(&make_array(data.child_data()[0].clone()), values)?;
    Ok(make_array(data.into_builder().child_data(vec![inner.to_data()]).build()?))
}
