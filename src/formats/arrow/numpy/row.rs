//! What an array's rows hold, and turning them into a column.

use std::io;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float64Type, UInt32Type};
use arrow_array::{ArrayRef, BooleanArray, FixedSizeListArray, LargeStringArray, make_array};
use arrow_buffer::Buffer;
use arrow_data::ArrayData;
use arrow_schema::{ArrowError, DataType, Field};
use gridmill_core::Shape;
use npyz::{DType, Endianness, NpyHeader, TypeChar};

use crate::error::Refusal;
use crate::formats::arrow::values::columnar::cells_as_text;
use crate::formats::arrow::values::numbers::{FRACTION, side_of, whole};
use crate::io::MAX_RECORD;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

const LONGEST_ROW: usize = MAX_RECORD / 8;

/// The shape and the type of one row of an array.
#[derive(Clone)]
pub(crate) struct RowType {
    pub shape: Vec<u64>,
    pub item_size: usize,
    kind: TypeChar,
    /// The type of an item, or of a string's characters.
    unit: DataType,
    is_big_endian: bool,
    /// The size that the options name, if they do.
    named: Option<Shape>,
}

impl RowType {
    /// The type of an array's rows, and their number.
    pub fn of(header: &NpyHeader, named: Option<Shape>) -> io::Result<(RowType, u64)> {
        let refusal = |cause: &str| Refusal::Array(format!("{cause}; save it with an integer dtype"));
        let unread = || refusal(&format!("arrays of dtype {} are not read", header.dtype().descr()));
        let DType::Plain(item) = header.dtype() else { return Err(unread().into()) };
        if item.uses_pickled_array() {
            return Err(refusal("this array holds pickled objects, which are never loaded").into());
        }
        let kind = item.type_char();
        let item_size = item.num_bytes().unwrap_or(usize::MAX);
        let unit = unit_type(kind, item_size).ok_or_else(unread)?;
        let is_big_endian = item.endianness() == Endianness::Big;
        let mut row = RowType { shape: header.shape().to_vec(), item_size, kind, unit, is_big_endian, named };
        let rows = if row.is_one_record() { 1 } else { row.shape.remove(0) };
        if row.len() > LONGEST_ROW {
            let cause =
                format!("the rows of an array of shape {:?} and dtype {item} are too large", header.shape());
            return Err(Refusal::Array(cause).into());
        }
        Ok((row, rows))
    }

    /// Whether an array with this shape is a single value or a single grid, as one of shape (81,) or (9, 9) is.
    fn is_one_record(&self) -> bool {
        match self.shape[..] {
            [] => true,
            [cells] => !self.holds_text() && self.is_size_of_grid(cells as usize),
            // Unless the options say otherwise, these are thirty-six 6x6 puzzles.
            [36, 36] => self.named.is_some_and(|shape| shape.side() == 36),
            [rows, columns] => !self.holds_text() && rows == columns && self.is_size_of_grid(self.items()),
            _ => false,
        }
    }

    fn is_size_of_grid(&self, cells: usize) -> bool {
        side_of(cells).is_some() || self.named.is_some_and(|shape| shape.cells() == cells)
    }

    /// How many numbers or strings a row has.
    pub fn items(&self) -> usize {
        self.shape.iter().fold(1, |items, &side| items.saturating_mul(side as usize))
    }

    /// The bytes of a row.
    pub fn len(&self) -> usize {
        self.items().saturating_mul(self.item_size)
    }

    /// About how many bytes a row would have as text.
    pub fn text_len(&self) -> usize {
        if self.holds_cells() { self.items() } else { self.len() }
    }

    pub fn holds_text(&self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    /// Whether the rows are numbers, as many as a grid has cells.
    pub fn holds_cells(&self) -> bool {
        self.is_size_of_grid(self.items()) && !self.holds_text() && self.kind != TypeChar::Bool
    }

    /// The numbers in some rows of cells, with `None` for each that is not whole. Other rows have no numbers.
    pub fn whole_numbers(&self, bytes: Vec<u8>) -> Result<Vec<Option<i64>>, ArrowError> {
        if !self.holds_cells() {
            return Ok(Vec::new());
        }
        let floats = arrow_cast::cast(&self.items_of(bytes)?, &DataType::Float64)?;
        let numbers = floats.as_primitive::<Float64Type>().values().iter().map(|&float| whole(float));
        Ok(numbers.map(|number| (number != FRACTION).then_some(number)).collect())
    }

    /// The bytes of some rows as an Arrow column. A row of cells becomes the text of a grid.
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

    /// The items of some rows as one flat array.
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
        let codes = units.as_primitive::<UInt32Type>().values();
        Ok(Arc::new(strings(codes.chunks(self.item_size / unit_size).map(text).collect())))
    }
}

/// The Arrow type for an item of some NumPy type, or for a character if the item is a string.
fn unit_type(kind: TypeChar, item_size: usize) -> Option<DataType> {
    Some(match (kind, item_size) {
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
        _ => return None,
    })
}
