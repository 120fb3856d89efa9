//! Writing a column of grids. They never repeat and have no order, so they get no dictionary and no bounds.
//!
//! A grid has few symbols, in no pattern. Searching it for matches takes most of any codec's time and saves little,
//! while Huffman's code saves over half. The `parquet` crate has no setting for that.

use std::cell::RefCell;
use std::io;

use arrow_array::{Array, ArrayRef};
use bytes::Bytes;
use parquet::basic::Compression as Codec;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::pages::{ClosedPages, Pages, add_levels};
use crate::formats::arrow::values::columnar::Texts;

/// A page ends once it has this many bytes, or this many rows.
const PAGE_BYTES: usize = 120 << 10;
const PAGE_ROWS: usize = 8192;

/// A page starts with a bit for each row and a few lengths. This much room is left for them before its values.
const ROOM_FOR_LEVELS: usize = PAGE_ROWS / 8 + 64;

/// At this level zstd skips most of its search, yet still finds long matches such as a repeated prompt.
const LEVEL_FOR_TEXT: i32 = -12;

/// At this level zstd hardly searches at all.
const LEVEL_FOR_BARE_GRIDS: i32 = -10_000;

thread_local! {
    /// Setting up a compressor takes as long as compressing a small page, so each thread keeps one.
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
}

fn compress(page: &[u8], level: i32) -> io::Result<Vec<u8>> {
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.set_parameter(CParameter::CompressionLevel(level))?;
        compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        compressor.set_parameter(CParameter::MinMatch(7))?;
        compressor.set_parameter(CParameter::HashLog(8))?;
        compressor.compress(page)
    })
}

/// The page that a row group's columns of grids compressed last. A column of solutions mostly has the same pages as the
/// column of labels before it, and each of those is compressed only once.
#[derive(Default)]
pub(super) struct LastPage {
    /// The page, with the room that was left before it.
    buffer: Vec<u8>,
    start: usize,
    compressed: Bytes,
}

pub(super) struct GridPages {
    pages: Pages,
    /// The number of cells in a grid.
    cells: usize,
    /// Whether each row of the current page has a value.
    are_present: Vec<bool>,
    /// The room for the current page's levels, and then its values, each after its length.
    page: Vec<u8>,
    /// Whether a value of the current page has more bytes than a grid has cells.
    has_text: bool,
}

impl GridPages {
    pub fn new(column: ColumnDescPtr, cells: usize) -> GridPages {
        let pages = Pages::new(column, Codec::ZSTD(Default::default()));
        GridPages { pages, cells, are_present: Vec::new(), page: vec![0; ROOM_FOR_LEVELS], has_text: false }
    }

    pub fn write(&mut self, array: &ArrayRef, last: &mut LastPage) -> Result<()> {
        let texts = Texts::new(array, 0)?;
        let nulls = array.nulls();
        for row in 0..array.len() {
            let is_present = nulls.is_none_or(|nulls| nulls.is_valid(row));
            self.are_present.push(is_present);
            if is_present {
                let text = texts.get(row);
                self.page.extend_from_slice(&(text.len() as u32).to_le_bytes());
                self.page.extend_from_slice(text);
                self.has_text |= text.len() > self.cells;
            }
            if self.page.len() >= PAGE_BYTES || self.are_present.len() == PAGE_ROWS {
                self.finish_page(last)?;
            }
        }
        Ok(())
    }

    fn finish_page(&mut self, last: &mut LastPage) -> Result<()> {
        let mut levels = Vec::new();
        add_levels(&self.pages.column, self.are_present.iter().copied(), &mut levels);
        let start = ROOM_FOR_LEVELS - levels.len();
        self.page[start..ROOM_FOR_LEVELS].copy_from_slice(&levels);
        let size = self.page.len() - start;
        if self.page[start..] != last.buffer[last.start..] {
            let level = if self.has_text { LEVEL_FOR_TEXT } else { LEVEL_FOR_BARE_GRIDS };
            last.compressed = compress(&self.page[start..], level)?.into();
            last.start = start;
            std::mem::swap(&mut self.page, &mut last.buffer);
        }
        self.pages.add_data(size, last.compressed.clone(), self.are_present.len());
        self.page.resize(ROOM_FOR_LEVELS, 0);
        self.are_present.clear();
        self.has_text = false;
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        self.pages.size() + self.page.len() + self.are_present.len()
    }

    pub fn close(mut self, last: &mut LastPage) -> Result<ClosedPages> {
        if !self.are_present.is_empty() {
            self.finish_page(last)?;
        }
        self.pages.close()
    }
}
