//! What an array's rows hold, and turning them into a column.

use std::io;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::UInt32Type;
use arrow_array::{ArrayRef, BooleanArray, FixedSizeListArray, LargeStringArray, make_array};
use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType, Field};
use gridmill_core::Shape;
use npyz::{DType, Endianness, NpyHeader, TypeChar};

use crate::error::Refusal;
use crate::formats::arrow::values::columnar::cells_as_text;
use crate::formats::arrow::values::numbers::side_of;
use crate::io::MAX_RECORD;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

const LONGEST_ROW: usize = MAX_RECORD / 8;

#[derive(Clone)]
pub(crate) struct RowType {
    pub shape: Vec<u64>,
    pub item_size: usize,
    kind: TypeChar,
    /// The type of an item, or of a string's characters.
    unit: DataType,
    is_big_endian: bool,
}

impl RowType {
    /// The type of an array's rows, and their number.
    pub fn of(header: &NpyHeader) -> io::Result<(RowType, u64)> {
        let refusal = |cause: &str| Refusal::Array(format!("{cause}; save it with an integer dtype"));
        let unread = || refusal(&format!("arrays of dtype {} are not read", header.dtype().descr()));
        let DType::Plain(item) = header.dtype() else { return Err(unread().into()) };
        if item.uses_pickled_array() {
            return Err(refusal("this array holds pickled objects, which are never loaded").into());
        }
        let (kind, item_size) = (item.type_char(), item.num_bytes().unwrap_or(usize::MAX));
        let unit = match (kind, item_size) {
            (TypeChar::Uint | TypeChar::Bool, 1) | (TypeChar::ByteStr, 1..) => DataType::UInt8,
            (TypeChar::Uint, 2) => DataType::UInt16,
            (TypeChar::Uint, 4) | (TypeChar::UnicodeStr, 1..) => DataType::UInt32,
            (TypeChar::Uint, 8) => DataType::UInt64,
            (TypeChar::Int, 1) => DataType::Int8,
            (TypeChar::Int, 2) => DataType::Int16,
            (TypeChar::Int, 4) => DataType::Int32,
            (TypeChar::Int, 8) => DataType::Int64,
            (TypeChar::Float, 4) => DataType::Float32,
            (TypeChar::Float, 8) => DataType::Float64,
            _ => return Err(unread().into()),
        };
        let is_big_endian = item.endianness() == Endianness::Big;
        let mut row = RowType { shape: header.shape().to_vec(), item_size, kind, unit, is_big_endian };
        let is_one_row = match row.shape[..] {
            [] => true,
            [cells] => !row.holds_text() && side_of(cells as usize).is_some(),
            [rows, columns] => !row.holds_text() && rows == columns && Shape::of_side(rows as usize).is_ok(),
            _ => false,
        };
        let rows = if is_one_row { 1 } else { row.shape.remove(0) };
        if row.len() > LONGEST_ROW {
            let cause =
                format!("the rows of an array of shape {:?} and dtype {item} are too large", header.shape());
            return Err(Refusal::Array(cause).into());
        }
        Ok((row, rows))
    }

    pub fn items(&self) -> usize {
        self.shape.iter().fold(1, |items, &side| items.saturating_mul(side as usize))
    }

    /// The bytes of a row.
    pub fn len(&self) -> usize {
        self.items().saturating_mul(self.item_size)
    }

    /// About the bytes of its text.
    pub fn text_len(&self) -> usize {
        if self.holds_cells() { self.items() } else { self.len() }
    }

    pub fn holds_text(&self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    /// Whether the rows are numbers, as many as a grid has cells.
    pub fn holds_cells(&self) -> bool {
        side_of(self.items()).is_some() && !self.holds_text() && self.kind != TypeChar::Bool
    }

    pub fn column(&self, rows: usize, bytes: Vec<u8>, token_offset: u8) -> Result<ArrayRef, ArrowError> {
        let items = self.items_of(bytes)?;
        if self.items() == 1 {
            return Ok(items);
        }
        let item = Arc::new(Field::new_list_field(items.data_type().clone(), true));
        let lists: ArrayRef =
            Arc::new(FixedSizeListArray::try_new_with_length(item, self.items() as i32, items, None, rows)?);
        if !self.holds_cells() {
            return Ok(lists);
        }
        Ok(Arc::new(LargeStringArray::try_from_binary(cells_as_text(&lists, token_offset)?)?))
    }

    fn items_of(&self, mut bytes: Vec<u8>) -> Result<ArrayRef, ArrowError> {
        let unit_size = self.unit.primitive_width().unwrap_or(1);
        if self.is_big_endian != cfg!(target_endian = "big") {
            bytes.chunks_mut(unit_size).for_each(<[u8]>::reverse);
        }
        if self.kind == TypeChar::Bool {
            return Ok(Arc::new(bytes.iter().map(|&byte| Some(byte != 0)).collect::<BooleanArray>()));
        }
        let strings = |texts: Vec<String>| {
            LargeStringArray::from_iter_values(texts.iter().map(|text| text.trim_end_matches('\0')))
        };
        if self.kind == TypeChar::ByteStr {
            let texts = bytes.chunks(self.item_size).map(|text| str::from_utf8(text).map(String::from));
            return Ok(Arc::new(strings(texts.collect::<Result<_, _>>()?)));
        }
        let data = ArrayData::builder(self.unit.clone())
            .len(bytes.len() / unit_size)
            .add_buffer(Buffer::from_vec(bytes));
        let units = make_array(data.align_buffers(true).build()?);
        if self.kind != TypeChar::UnicodeStr {
            return Ok(units);
        }
        let text =
            |codes: &[u32]| codes.iter().map(|&code| char::from_u32(code).unwrap_or('\u{FFFD}')).collect();
        Ok(Arc::new(strings(
            units
                .as_primitive::<UInt32Type>()
                .values()
                .chunks(self.item_size / unit_size)
                .map(text)
                .collect(),
        )))
    }
}
