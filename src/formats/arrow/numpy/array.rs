//! Getting at the bytes of one array's rows.

use std::cmp::Ordering;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use gridmill_core::Shape;
use gridmill_core::grid::relations::has_conflict_in_lines;
use npyz::{NpyHeader, Order};

use super::row::RowType;
use crate::error::Refusal;
use crate::formats::arrow::values::columnar::Texts;
use crate::formats::arrow::values::numbers::read_cells;
use crate::io::{FileRange, MAX_RECORD, Reader};
use crate::record::ReadOptions;

pub(crate) struct Array<'a> {
    pub rows: u64,
    pub row: RowType,
    storage: Storage<'a>,
}

pub(crate) enum Storage<'a> {
    /// A stream, and the bytes of the array that have been read from it.
    Stream(Reader<'a>, u64),
    RowByRow(FileRange),
    /// Fortran order, in which each cell's values lie together.
    CellByCell(FileRange),
}

/// Some rows. A worker reads them, unless they come from a stream.
pub(crate) enum Block {
    Read(Vec<u8>),
    RowByRow(FileRange),
    CellByCell { file: FileRange, rows: Range<u64>, all_rows: u64 },
}

fn corrupt(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("the NumPy array is truncated or corrupt: {cause}"))
}

impl<'a> Array<'a> {
    /// `storage` starts with the array's header.
    pub fn open(mut storage: Storage<'a>, options: &ReadOptions) -> io::Result<Array<'a>> {
        let reader: &mut dyn Read = match &mut storage {
            Storage::Stream(reader, _) => reader,
            Storage::RowByRow(file) | Storage::CellByCell(file) => file,
        };
        let header = NpyHeader::from_reader(reader.take(MAX_RECORD as u64)).map_err(corrupt)?;
        let (row, rows) = RowType::of(&header)?;
        let storage = match storage {
            _ if header.order() != Order::Fortran || row.items() <= 1 => storage,
            Storage::Stream(mut reader, _) => Storage::CellByCell(FileRange::spooled(&mut reader)?),
            Storage::RowByRow(file) | Storage::CellByCell(file) => Storage::CellByCell(file),
        };
        // A byte more or less may have shifted every later row.
        if let Storage::RowByRow(file) | Storage::CellByCell(file) = &storage {
            match file.len().cmp(&rows.saturating_mul(row.len() as u64)) {
                Ordering::Less => return Err(corrupt("the file ends before its last row")),
                Ordering::Greater => return Err(more_data()),
                Ordering::Equal => {}
            }
        }
        let mut array = Array { rows, row, storage };
        if array.rows == 1 && header.shape() == [16, 16] {
            array.tell_one_from_sixteen(options)?;
        }
        Ok(array)
    }

    /// Sixteen rows of sixteen numbers are one large grid, or as many small ones.
    fn tell_one_from_sixteen(&mut self, options: &ReadOptions) -> io::Result<()> {
        let bytes = self.block(0..1)?.read(&self.row)?;
        let text =
            self.row.column(1, bytes.clone(), options.token_offset).and_then(|row| Texts::new(&row, 0));
        let numbers = read_cells(text.map_err(corrupt)?.get(0));
        let cells: Vec<u8> =
            numbers.into_iter().map(|number| number.unwrap_or(0).clamp(0, 16) as u8).collect();
        let are_small = match (options.named_shape(), Shape::of_side(16)) {
            (Some(shape), _) => shape == Shape::TINY,
            _ if cells.iter().any(|&digit| digit > 4) => false,
            (None, large) if large.is_ok_and(|large| has_conflict_in_lines(large, &cells)) => true,
            _ => return Err(Refusal::AmbiguousSize(4, 16).into()),
        };
        self.storage = Storage::Stream(Box::new(Cursor::new(bytes)), 0);
        if are_small {
            self.rows = self.row.shape.remove(0);
        }
        Ok(())
    }

    /// Takes a flat array of numbers for a column, and not for one grid.
    pub fn make_column(&mut self) {
        self.rows = self.row.shape.remove(0);
    }

    /// The first rows, which stay in the array.
    pub fn peek(&mut self, rows: u64) -> io::Result<Block> {
        let bytes = self.block(0..rows)?.read(&self.row)?;
        if let Storage::Stream(reader, position) = &mut self.storage {
            let rest = std::mem::replace(reader, Box::new(io::empty()));
            (*reader, *position) = (Box::new(Cursor::new(bytes.clone()).chain(rest)), 0);
        }
        Ok(Block::Read(bytes))
    }

    /// Rows must be asked for in order.
    pub fn block(&mut self, rows: Range<u64>) -> io::Result<Block> {
        let [start, end] = [rows.start, rows.end].map(|row| row.saturating_mul(self.row.len() as u64));
        match &mut self.storage {
            Storage::Stream(reader, position) => {
                io::copy(&mut reader.take(start - *position), &mut io::sink())?;
                *position = end;
                let mut bytes = vec![0; (end - start) as usize];
                reader.read_exact(&mut bytes).map_err(corrupt)?;
                if rows.end == self.rows && reader.read(&mut [0])? > 0 {
                    return Err(more_data());
                }
                Ok(Block::Read(bytes))
            }
            Storage::RowByRow(file) => Ok(Block::RowByRow(bytes_of(file, start..end))),
            Storage::CellByCell(file) => {
                Ok(Block::CellByCell { file: file.clone(), rows, all_rows: self.rows })
            }
        }
    }
}

fn more_data() -> io::Error {
    Refusal::Array("more data follows the array; save each array to its own file".into()).into()
}

fn bytes_of(array: &FileRange, bytes: Range<u64>) -> FileRange {
    array.part(array.range.start + bytes.start..array.range.start + bytes.end)
}

impl Block {
    /// The items, row by row.
    pub fn read(self, row: &RowType) -> io::Result<Vec<u8>> {
        match self {
            Block::Read(bytes) => Ok(bytes),
            Block::RowByRow(mut file) => {
                let mut bytes = vec![0; file.len() as usize];
                file.read_exact(&mut bytes).map(|()| bytes)
            }
            Block::CellByCell { file, rows, all_rows } => read_cell_by_cell(&file, row, rows, all_rows),
        }
    }
}

fn read_cell_by_cell(
    file: &FileRange,
    row: &RowType,
    rows: Range<u64>,
    all_rows: u64,
) -> io::Result<Vec<u8>> {
    let (count, size, row_len) = ((rows.end - rows.start) as usize, row.item_size, row.len());
    let (mut bytes, mut values) = (vec![0; count * row.len()], vec![0; count * size]);
    for item in 0..row.items() {
        // The first index varies fastest, so the item's indices are weighed the other way round.
        let (mut rest, mut place) = (item as u64, 0);
        for &side in row.shape.iter().rev() {
            place = place * side + rest % side;
            rest /= side;
        }
        let offset =
            |row: u64| place.saturating_mul(all_rows).saturating_add(row).saturating_mul(size as u64);
        bytes_of(file, offset(rows.start)..offset(rows.end)).read_exact(&mut values)?;
        for (index, value) in values.chunks(size).enumerate() {
            bytes[index * row_len + item * size..][..size].copy_from_slice(value);
        }
    }
    Ok(bytes)
}
