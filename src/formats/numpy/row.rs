//! What an array's rows hold, and spelling one as a field of a table.

use std::io::{self, Write};

use npyz::{DType, Endianness, NpyHeader, TypeChar};

use crate::formats::numbers::{FRACTION, side_of, whole, write_cells};
use crate::io::{MAX_RECORD, refusal};
use crate::puzzle::{MOST_CELLS, Shape};

#[derive(Clone)]
pub(super) struct RowType {
    pub shape: Vec<u64>,
    pub items: usize,
    pub item_size: usize,
    kind: TypeChar,
    is_big_endian: bool,
    /// The rows are grids, and not lists of some other kind.
    pub holds_cells: bool,
}

impl RowType {
    /// The type of an array's rows, and their number.
    pub fn of(header: &NpyHeader) -> io::Result<(RowType, u64)> {
        let readable = [
            TypeChar::Int,
            TypeChar::Uint,
            TypeChar::Float,
            TypeChar::Bool,
            TypeChar::ByteStr,
            TypeChar::UnicodeStr,
        ];
        let item = match header.dtype() {
            DType::Plain(item) if item.uses_pickled_array() => {
                return Err(refusal(
                    "this array holds pickled objects, which are never loaded; save it with an integer dtype",
                ));
            }
            DType::Plain(item)
                if readable.contains(&item.type_char())
                    && (item.type_char() != TypeChar::Float || [4, 8].contains(&item.size_field())) =>
            {
                item
            }
            other => {
                return Err(refusal(format!(
                    "arrays of dtype {} are not read; save it with an integer dtype",
                    other.descr()
                )));
            }
        };
        let is_text = matches!(item.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr);
        let (rows, shape) = match header.shape() {
            one @ [] => (1, one),
            one @ &[rows, columns]
                if rows == columns && !is_text && Shape::of_side(rows as usize).is_ok() =>
            {
                (1, one)
            }
            one @ &[cells] if !is_text && side_of(cells as usize).is_some() => (1, one),
            [rows, shape @ ..] => (*rows, shape),
        };
        let item_size = item.num_bytes().unwrap_or(usize::MAX);
        let items = shape.iter().fold(1usize, |items, &side| items.saturating_mul(side as usize));
        if items.saturating_mul(item_size) > MAX_RECORD / 8 || item_size == 0 || !is_text && item_size > 8 {
            return Err(refusal(format!(
                "the rows of an array of shape {:?} and dtype {item} are too large",
                header.shape()
            )));
        }
        let (kind, is_big_endian) = (item.type_char(), item.endianness() == Endianness::Big);
        let holds_cells = side_of(items).is_some() && !is_text && kind != TypeChar::Bool;
        Ok((RowType { shape: shape.to_vec(), items, item_size, kind, is_big_endian, holds_cells }, rows))
    }

    /// The bytes of a row.
    pub fn len(&self) -> usize {
        self.items * self.item_size
    }

    /// About the bytes of its field.
    pub fn text_len(&self) -> usize {
        if self.holds_cells { self.items } else { self.len() }
    }

    pub fn holds_text(&self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    /// Whether its fields are valid JSON as they are.
    pub fn is_json(&self) -> bool {
        self.items == 1 && !self.holds_text()
    }

    /// Writes one of a block's rows as a field.
    #[inline]
    pub fn write_field(
        &self,
        block: &[u8],
        row: usize,
        token_offset: u8,
        room: &mut [i64; MOST_CELLS],
        out: &mut Vec<u8>,
    ) {
        let bytes = &block[row * self.len()..][..self.len()];
        if self.holds_cells {
            let numbers = &mut room[..self.items];
            match (self.kind, self.item_size, self.is_big_endian) {
                (TypeChar::Uint, 1, _) => return write_cells(bytes, token_offset, out),
                (TypeChar::Int, 1, _) if bytes.is_ascii() => return write_cells(bytes, token_offset, out),
                (TypeChar::Int, 4, false) => convert(bytes, numbers, |item| i32::from_le_bytes(item).into()),
                (TypeChar::Int, 8, false) => convert(bytes, numbers, i64::from_le_bytes),
                (TypeChar::Float, 4, false) => {
                    convert(bytes, numbers, |item| whole(f32::from_le_bytes(item).into()))
                }
                (TypeChar::Float, 8, false) => {
                    convert(bytes, numbers, |item| whole(f64::from_le_bytes(item)))
                }
                _ => numbers
                    .iter_mut()
                    .zip(bytes.chunks(self.item_size))
                    .for_each(|(number, item)| *number = self.whole_number(item)),
            }
            return write_cells(numbers, token_offset, out);
        }
        let items: Vec<String> = bytes.chunks(self.item_size).map(|item| self.text(item)).collect();
        // Writing to a vector cannot fail.
        let _ = match &items[..] {
            [number] if self.is_json() => write!(out, "{number}"),
            [text] => write!(out, "\"{}\"", text.replace('"', "\"\"")),
            _ => write!(out, "\"[{}]\"", items.join(", ").replace('"', "\"\"")),
        };
    }

    fn bits(&self, item: &[u8]) -> u64 {
        let add = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { item.iter().fold(0, add) } else { item.iter().rfold(0, add) }
    }

    fn float(&self, item: &[u8]) -> f64 {
        if item.len() == 4 {
            f32::from_bits(self.bits(item) as u32).into()
        } else {
            f64::from_bits(self.bits(item))
        }
    }

    pub fn whole_number(&self, item: &[u8]) -> i64 {
        let unused_bits = 64 - 8 * item.len();
        match self.kind {
            TypeChar::Int => (self.bits(item) << unused_bits) as i64 >> unused_bits,
            TypeChar::Float => whole(self.float(item)),
            _ => self.bits(item).try_into().unwrap_or(FRACTION),
        }
    }

    fn text(&self, item: &[u8]) -> String {
        let text: String = match self.kind {
            TypeChar::Bool => (item[0] != 0).to_string(),
            TypeChar::Uint => self.bits(item).to_string(),
            TypeChar::Float if item.len() == 4 => {
                serde_json::to_string(&(self.float(item) as f32)).unwrap_or_default()
            }
            TypeChar::Float => serde_json::json!(self.float(item)).to_string(),
            TypeChar::ByteStr => String::from_utf8_lossy(item).into(),
            TypeChar::UnicodeStr => item
                .chunks(4)
                .map(|code| char::from_u32(self.bits(code) as u32).unwrap_or('\u{FFFD}'))
                .collect(),
            _ => self.whole_number(item).to_string(),
        };
        text.trim_end_matches('\0').into()
    }
}

#[inline(always)]
fn convert<const SIZE: usize>(items: &[u8], numbers: &mut [i64], number_of: impl Fn([u8; SIZE]) -> i64) {
    numbers.iter_mut().zip(items.as_chunks().0).for_each(|(number, &item)| *number = number_of(item));
}
