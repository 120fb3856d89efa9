//! One array's rows, as fields of a table.

use std::io::{self, Read, Write};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::formats::numbers::{FRACTION, side_of, write_cells};
use crate::io::{FileRange, MAX_RECORD, Reader, refusal};
use crate::puzzle::relations::has_conflict_in_lines;
use crate::puzzle::{MOST_CELLS, Shape};
use crate::record::ReadOptions;

pub(super) struct Array<'a> {
    pub rows: u64,
    /// The shape of one row.
    pub shape: Vec<u64>,
    kind: TypeChar,
    item_size: usize,
    is_big_endian: bool,
    storage: Storage<'a>,
    /// The items of the rows that were read last, row by row, and how many each has.
    block: Vec<u8>,
    items: usize,
    /// Its rows are grids, and not lists of some other kind.
    pub holds_cells: bool,
}

enum Storage<'a> {
    RowByRow(Reader<'a>),
    /// Fortran order, in which each cell's values lie together.
    CellByCell {
        file: FileRange,
        next_row: u64,
    },
}

fn corrupt(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the NumPy array is truncated or corrupt: {cause}"))
}

impl<'a> Array<'a> {
    pub fn open(mut reader: Reader<'a>, options: &ReadOptions) -> io::Result<Array<'a>> {
        let header = NpyHeader::from_reader(reader.by_ref().take(MAX_RECORD as u64)).map_err(corrupt)?;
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
        let storage = match header.order() {
            Order::Fortran if items > 1 => {
                Storage::CellByCell { file: FileRange::spooled(&mut reader)?, next_row: 0 }
            }
            _ => Storage::RowByRow(reader),
        };
        let (kind, is_big_endian) = (item.type_char(), item.endianness() == Endianness::Big);
        let mut array = Array {
            rows,
            shape: shape.to_vec(),
            kind,
            item_size,
            is_big_endian,
            storage,
            block: Vec::new(),
            items,
            holds_cells: side_of(items).is_some() && !is_text && kind != TypeChar::Bool,
        };
        if array.rows == 1 && header.shape() == [16, 16] {
            array.tell_one_from_sixteen(options)?;
        }
        Ok(array)
    }

    /// Sixteen rows of sixteen numbers are one large grid, or as many small ones.
    fn tell_one_from_sixteen(&mut self, options: &ReadOptions) -> io::Result<()> {
        self.read_rows(1)?;
        self.finish()?;
        let digit = |item: &[u8]| {
            self.whole_number(item).saturating_sub(options.token_offset.into()).clamp(0, 16) as u8
        };
        let cells: Vec<u8> = self.block.chunks(self.item_size).map(digit).collect();
        let are_small = match (options.named_shape(), Shape::of_side(16)) {
            (Some(shape), _) => shape == Shape::TINY,
            _ if cells.iter().any(|&digit| digit > 4) => false,
            (None, large) if large.is_ok_and(|large| has_conflict_in_lines(large, &cells)) => true,
            _ => {
                return Err(refusal(
                    "the size is ambiguous: this is 16 puzzles of 4x4 (--size 4), or 1 of 16x16 (--size 16)",
                ));
            }
        };
        self.storage = Storage::RowByRow(Box::new(io::Cursor::new(std::mem::take(&mut self.block))));
        if are_small {
            (self.rows, self.items, self.shape) = (16, 16, vec![16]);
        }
        Ok(())
    }

    pub fn items(&self) -> usize {
        self.items
    }

    /// Takes a flat array of numbers for a column, and not for one grid.
    pub fn make_column(&mut self) {
        (self.rows, self.items, self.holds_cells) = (self.items as u64, 1, false);
        self.shape.clear();
    }

    pub fn holds_text(&self) -> bool {
        matches!(self.kind, TypeChar::ByteStr | TypeChar::UnicodeStr)
    }

    /// Whether its fields are valid JSON as they are.
    pub fn is_json(&self) -> bool {
        self.items == 1 && !self.holds_text()
    }

    pub fn read_rows(&mut self, count: usize) -> io::Result<()> {
        let size = self.item_size;
        self.block.resize(count * self.items * size, 0);
        let (file, next_row) = match &mut self.storage {
            Storage::RowByRow(reader) => return reader.read_exact(&mut self.block).map_err(corrupt),
            Storage::CellByCell { file, next_row } => (file, next_row),
        };
        let mut values = vec![0; count * size];
        for item in 0..self.items {
            // The first index varies fastest, so the item's indices are weighed the other way round.
            let (mut rest, mut place) = (item as u64, 0);
            for &side in self.shape.iter().rev() {
                (place, rest) = (place * side + rest % side, rest / side);
            }
            let start = place.saturating_mul(self.rows).saturating_add(*next_row).saturating_mul(size as u64);
            file.part(start..file.range.end).read_exact(&mut values).map_err(corrupt)?;
            for (row, value) in values.chunks(size).enumerate() {
                self.block[(row * self.items + item) * size..][..size].copy_from_slice(value);
            }
        }
        *next_row += count as u64;
        Ok(())
    }

    /// Fails if anything follows the rows, as when several arrays were saved to one file.
    pub fn finish(&mut self) -> io::Result<()> {
        let has_more = match &mut self.storage {
            Storage::RowByRow(reader) => reader.read(&mut [0])? > 0,
            Storage::CellByCell { file, .. } => file.len() > self.rows * (self.items * self.item_size) as u64,
        };
        if has_more {
            Err(refusal("more data follows the array; save each array to its own file"))
        } else {
            Ok(())
        }
    }

    /// Writes one of the rows that were read last as a field.
    #[inline]
    pub fn write_field(&self, row: usize, token_offset: u8, room: &mut [i64; MOST_CELLS], out: &mut Vec<u8>) {
        let bytes = &self.block[row * self.items * self.item_size..][..self.items * self.item_size];
        if self.holds_cells {
            let numbers = &mut room[..self.items];
            match (self.kind, self.item_size, self.is_big_endian) {
                (TypeChar::Uint, 1, _) => {
                    numbers.iter_mut().zip(bytes).for_each(|(number, &byte)| *number = byte.into())
                }
                (TypeChar::Int, 1, _) => {
                    numbers.iter_mut().zip(bytes).for_each(|(number, &byte)| *number = (byte as i8).into())
                }
                (TypeChar::Int, 4, false) => {
                    numbers
                        .iter_mut()
                        .zip(bytes.as_chunks().0)
                        .for_each(|(number, &item)| *number = i32::from_le_bytes(item).into());
                }
                (TypeChar::Int, 8, false) => {
                    numbers
                        .iter_mut()
                        .zip(bytes.as_chunks().0)
                        .for_each(|(number, &item)| *number = i64::from_le_bytes(item));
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

    fn whole_number(&self, item: &[u8]) -> i64 {
        let unused_bits = 64 - 8 * item.len();
        match self.kind {
            TypeChar::Int => (self.bits(item) << unused_bits) as i64 >> unused_bits,
            TypeChar::Float if self.float(item).fract() == 0.0 => self.float(item) as i64,
            TypeChar::Float => FRACTION,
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
