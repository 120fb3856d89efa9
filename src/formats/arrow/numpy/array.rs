//! Getting at the bytes of one array's rows.

use std::cmp::Ordering;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use gridmill_core::Shape;
use gridmill_core::grid::relations::has_conflict_in_lines;
use npyz::{NpyHeader, Order};

use super::row::RowType;
use crate::error::Refusal;
use crate::io::{FileRange, MAX_RECORD, Reader};
use crate::record::ReadOptions;

pub(crate) struct Array<'a> {
    pub rows: u64,
    pub row: RowType,
    storage: Storage<'a>,
}

/// Where an array's bytes are, and in what order.
pub(crate) enum Storage<'a> {
    /// A stream, and how many bytes of the array have been read from it.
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
        let (row, rows) = RowType::of(&header, options.named_shape())?;
        if header.order() == Order::Fortran && row.items() > 1 {
            storage = match storage {
                Storage::Stream(mut reader, _) => Storage::CellByCell(FileRange::spooled(&mut reader)?),
                Storage::RowByRow(file) | Storage::CellByCell(file) => Storage::CellByCell(file),
            };
        }
        // The length must be exact, since a byte that was added or lost may have shifted every later row.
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

    /// An array of shape (16, 16) is either one 16x16 grid or sixteen 4x4 grids. This reads it and settles which.
    fn tell_one_from_sixteen(&mut self, options: &ReadOptions) -> io::Result<()> {
        let bytes = self.block(0..1)?.read(&self.row)?;
        let numbers = self.row.whole_numbers(bytes.clone()).map_err(corrupt)?;
        let digit = |number: i64| (number - i64::from(options.token_offset)).clamp(0, 16) as u8;
        let cells: Vec<u8> = numbers.into_iter().map(|number| number.map_or(0, digit)).collect();
        let are_small = match options.named_shape() {
            Some(shape) => shape == Shape::TINY,
            None => are_sixteen_small_grids(&cells)?,
        };
        self.storage = Storage::Stream(Box::new(Cursor::new(bytes)), 0);
        if are_small {
            self.rows = self.row.shape.remove(0);
        }
        Ok(())
    }

    /// Reads a flat array of numbers as a column with one number in each row, and not as one grid.
    pub fn make_column(&mut self) {
        self.rows = self.row.shape.remove(0);
    }

    /// The first rows, which stay in the array.
    pub fn peek(&mut self, rows: u64) -> io::Result<Block> {
        let bytes = self.block(0..rows)?.read(&self.row)?;
        if let Storage::Stream(reader, position) = &mut self.storage {
            let rest = std::mem::replace(reader, Box::new(io::empty()));
            *reader = Box::new(Cursor::new(bytes.clone()).chain(rest));
            *position = 0;
        }
        Ok(Block::Read(bytes))
    }

    /// Some of the array's rows. Rows must be asked for in order, since a stream cannot go back.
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

/// Whether 256 cells are sixteen 4x4 grids, and not one 16x16 grid. Cells that could be either are refused.
fn are_sixteen_small_grids(cells: &[u8]) -> Result<bool, Refusal> {
    if cells.iter().any(|&digit| digit > 4) {
        Ok(false)
    } else if Shape::of_side(16).is_ok_and(|large| has_conflict_in_lines(large, cells)) {
        Ok(true)
    } else {
        Err(Refusal::AmbiguousSize(4, 16))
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
                file.read_exact(&mut bytes)?;
                Ok(bytes)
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
    let count = (rows.end - rows.start) as usize;
    let size = row.item_size;
    let row_len = row.len();
    let mut bytes = vec![0; count * row_len];
    let mut values = vec![0; count * size];
    for item in 0..row.items() {
        let place = fortran_place(item as u64, &row.shape);
        let offset =
            |row: u64| place.saturating_mul(all_rows).saturating_add(row).saturating_mul(size as u64);
        bytes_of(file, offset(rows.start)..offset(rows.end)).read_exact(&mut values)?;
        for (index, value) in values.chunks(size).enumerate() {
            bytes[index * row_len + item * size..][..size].copy_from_slice(value);
        }
    }
    Ok(bytes)
}

/// Where Fortran order puts the item that C order has at some place. In Fortran order, the first index varies fastest.
fn fortran_place(c_place: u64, shape: &[u64]) -> u64 {
    let mut rest = c_place;
    let mut place = 0;
    for &side in shape.iter().rev() {
        place = place * side + rest % side;
        rest /= side;
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixteen_rows_are_small_grids_only_if_they_cannot_be_one_large_grid() {
        let mut cells = [0; 256];
        cells[0] = 1;
        assert!(are_sixteen_small_grids(&cells).is_err());
        cells[16] = 1;
        assert!(matches!(are_sixteen_small_grids(&cells), Ok(true)));
        cells[1] = 5;
        assert!(matches!(are_sixteen_small_grids(&cells), Ok(false)));
    }
}
