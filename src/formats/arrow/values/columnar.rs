//! Arrow columns as text, for the grammar of cells and for the text formats.

use std::cell::OnceCell;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type};
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BinaryArray, BinaryViewArray, GenericBinaryArray, LargeBinaryArray,
    OffsetSizeTrait, RecordBatch,
};
use arrow_buffer::OffsetBuffer;
use arrow_cast::cast;
use arrow_schema::{ArrowError, DataType};

use super::exact_json::ExactJson;
use super::lists::leaves;
use super::numbers::{NULL, whole, write_cells};
use super::types::{is_json_text, item};
use crate::error::Refusal;
use crate::formats::output::values::FieldValue;
use crate::io::count_lines;
use crate::record::json::{json_text, validate};

/// Whether a column holds strings or bytes, perhaps as categories.
pub(crate) fn is_text(kind: &DataType) -> bool {
    match kind {
        DataType::Dictionary(_, values) => is_text(values),
        _ => kind.is_string() || kind.is_binary(),
    }
}

/// Whether a column holds lists of numbers, flat or nested.
pub(crate) fn is_numbers(kind: &DataType) -> bool {
    item(kind).is_some_and(|item| item.is_integer() || item.is_floating() || is_numbers(item))
}

/// Some rows, and their values as text for the output, which are worked out when first asked for.
pub(crate) struct Columnar {
    pub batch: RecordBatch,
    /// For each column, its texts or the reason why it has no exact ones.
    shown: Vec<OnceCell<Result<Texts, String>>>,
    /// For each column, whether its strings are marked as JSON.
    hold_json: Vec<bool>,
}

impl Columnar {
    pub fn new(batch: RecordBatch) -> Columnar {
        let shown = batch.columns().iter().map(|_| OnceCell::new()).collect();
        let hold_json = batch.schema_ref().fields().iter().map(|field| is_json_text(field)).collect();
        Columnar { batch, shown, hold_json }
    }

    /// Refuses a column that has a value with no exact text.
    pub fn require_text(&self, column: usize) -> Result<(), Refusal> {
        let Err(cause) = self.shown(column) else { return Ok(()) };
        let column = self.batch.schema_ref().field(column).name().clone();
        Err(Refusal::InexactValue { column, cause: cause.clone() })
    }

    #[inline]
    fn shown(&self, column: usize) -> &Result<Texts, String> {
        self.shown[column].get_or_init(|| for_output(self.batch.column(column)))
    }

    /// A whole column for an output of plain text.
    pub fn texts(&self, column: usize) -> Texts {
        let field = self.batch.schema_ref().field(column);
        if field.data_type().is_string()
            && !self.hold_json[column]
            && let Ok(strings) = self.shown(column)
        {
            return strings.clone();
        }
        let write = |row, out: &mut Vec<u8>| out.extend_from_slice(&self.value(column, row).as_text());
        Texts::Large(written(self.batch.num_rows(), 0, write))
    }

    /// One value for the output: a string as it is, and anything else as JSON. In a column that `require_text`
    /// refuses, every value is null.
    #[inline]
    pub fn value(&self, column: usize, row: usize) -> FieldValue<'_> {
        let Ok(shown) = self.shown(column) else { return FieldValue::Json(b"null") };
        let field = self.batch.schema_ref().field(column);
        let text = shown.get(row);
        let is_string =
            matches!(field.data_type(), DataType::Utf8 | DataType::LargeUtf8 | DataType::Utf8View);
        if !is_string || (self.hold_json[column] && count_lines(text) == 0 && validate(text).is_ok()) {
            FieldValue::Json(text)
        } else if text.is_empty() && self.batch.column(column).is_null(row) {
            FieldValue::Json(b"null")
        } else {
            FieldValue::Text(text.into())
        }
    }
}

/// A column's texts for an output, or why they would not be exact.
fn for_output(array: &ArrayRef) -> Result<Texts, String> {
    if array.data_type().is_string() {
        return Texts::new(array, 0).map_err(|error| error.to_string());
    }
    let json = ExactJson::new(array.data_type());
    let texts = written(array.len(), 0, json.writer(array).map_err(|error| error.to_string())?);
    if json.met_far_time() {
        return Err(
            "a date, a time or a duration is outside the range that text can show; write Arrow instead"
                .into(),
        );
    }
    Ok(Texts::Large(texts))
}

/// A text for each row of a column. The text of a null is empty.
#[derive(Clone)]
pub(crate) enum Texts {
    Small(BinaryArray),
    Large(LargeBinaryArray),
    Views(BinaryViewArray),
    /// The column is not needed, so all its texts are empty.
    Unread,
}

impl Texts {
    #[inline(always)]
    pub fn get(&self, row: usize) -> &[u8] {
        match self {
            Texts::Small(array) if array.is_valid(row) => array.value(row),
            Texts::Large(array) if array.is_valid(row) => array.value(row),
            Texts::Views(array) if array.is_valid(row) => array.value(row),
            _ => b"",
        }
    }

    /// Whether all the column's bytes pass a test, which is given as many of them at once as lie together.
    #[inline]
    pub fn all_bytes(&self, test: impl Fn(&[u8]) -> bool) -> bool {
        fn joined<O: OffsetSizeTrait>(array: &GenericBinaryArray<O>) -> &[u8] {
            let offsets = array.value_offsets();
            &array.value_data()[offsets[0].as_usize()..offsets[array.len()].as_usize()]
        }
        match self {
            Texts::Small(array) => test(joined(array)),
            Texts::Large(array) => test(joined(array)),
            Texts::Views(array) => array.iter().flatten().all(test),
            Texts::Unread => true,
        }
    }

    /// Each value as text that the grammar of cells can read. For example, a list of digits becomes a run of them.
    pub fn new(array: &ArrayRef, token_offset: u8) -> Result<Texts, ArrowError> {
        Ok(match array.data_type() {
            DataType::Utf8 => Texts::Small(array.as_string::<i32>().clone().into()),
            DataType::LargeUtf8 => Texts::Large(array.as_string::<i64>().clone().into()),
            DataType::Utf8View => Texts::Views(array.as_string_view().clone().to_binary_view()),
            kind if is_text(kind) => Texts::Large(cast(array, &DataType::LargeBinary)?.as_binary().clone()),
            kind if is_numbers(kind) => Texts::Large(cells_as_text(array, token_offset)?),
            _ => {
                let json = Texts::json(array)?;
                Texts::Large(written(array.len(), 0, |row, out| {
                    // pandas has NaN for a missing value.
                    if json.get(row) != b"NaN" {
                        out.extend_from_slice(&json_text(json.get(row)));
                    }
                }))
            }
        })
    }

    /// Each value as JSON.
    pub fn json(array: &ArrayRef) -> Result<Texts, ArrowError> {
        let json = ExactJson::new(array.data_type());
        let write = json.writer(array)?;
        Ok(Texts::Large(written(array.len(), 0, write)))
    }
}

/// A column with the text that `write` gives for each row. `bytes` is about the size of all the texts.
fn written(rows: usize, bytes: usize, mut write: impl FnMut(usize, &mut Vec<u8>)) -> LargeBinaryArray {
    let mut text = Vec::with_capacity(bytes);
    let mut ends = vec![0; rows + 1];
    for row in 0..rows {
        write(row, &mut text);
        ends[row + 1] = text.len() as i64;
    }
    LargeBinaryArray::new(OffsetBuffer::new(ends.into()), text.into(), None)
}

/// Each row of a column of lists of numbers as the text of a grid.
pub(crate) fn cells_as_text(lists: &ArrayRef, token_offset: u8) -> Result<LargeBinaryArray, ArrowError> {
    fn values<T: ArrowPrimitiveType>(items: &ArrayRef) -> &[T::Native] {
        items.as_primitive::<T>().values()
    }
    let (items, bounds) = leaves(lists);
    let text = ListsAsText { lists, bounds, token_offset };
    // The usual types are read as they are, and any others are first cast to floats.
    if items.null_count() == 0 {
        match items.data_type() {
            DataType::UInt8 => return Ok(text.of(values::<UInt8Type>(&items), i64::from)),
            DataType::Int8 => return Ok(text.of(values::<Int8Type>(&items), i64::from)),
            DataType::Int16 => return Ok(text.of(values::<Int16Type>(&items), i64::from)),
            DataType::Int32 => return Ok(text.of(values::<Int32Type>(&items), i64::from)),
            DataType::Int64 => return Ok(text.of(values::<Int64Type>(&items), |number| number.max(NULL + 1))),
            DataType::Float32 => {
                return Ok(text.of(values::<Float32Type>(&items), |float| whole(float.into())));
            }
            _ => {}
        }
    }
    let floats = cast(&items, &DataType::Float64)?;
    let number = |float: Option<f64>| float.map_or(NULL, whole);
    let numbers: Vec<i64> = floats.as_primitive::<Float64Type>().iter().map(number).collect();
    Ok(text.of(&numbers, |number| number))
}

struct ListsAsText<'a> {
    lists: &'a ArrayRef,
    bounds: Vec<usize>,
    token_offset: u8,
}

impl ListsAsText<'_> {
    fn of<T: Copy>(&self, items: &[T], number: impl Fn(T) -> i64 + Copy) -> LargeBinaryArray {
        let nulls = self.lists.nulls();
        written(self.lists.len(), items.len(), |row, out| {
            if nulls.is_none_or(|nulls| nulls.is_valid(row)) {
                write_cells(&items[self.bounds[row]..self.bounds[row + 1]], number, self.token_offset, out);
            }
        })
    }
}
