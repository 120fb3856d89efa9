//! Writing a column of grids. They never repeat and have no order, so they get no dictionary and no bounds.
//!
//! A grid has few symbols, in no pattern. Searching it for matches takes most of any codec's time and saves little,
//! while Huffman's code saves over half. The `parquet` crate has no setting for that.

use std::cell::RefCell;
use std::io;

use arrow_array::{Array, ArrayRef};
use parquet::basic::Compression as Codec;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch};

use super::pages::{ClosedPages, Pages, add_levels};
use crate::formats::arrow::values::columnar::Texts;

/// A page ends once its values have this many bytes.
const PAGE: usize = 120 << 10;

/// At this level zstd skips most of its search, yet still finds long matches such as a repeated prompt.
const LEVEL: i32 = -12;

thread_local! {
    /// Setting up a compressor takes as long as compressing a small page, so each thread keeps one.
    static COMPRESSOR: RefCell<Option<PageCompressor>> = const { RefCell::new(None) };
}

/// A codec's context, with the buffer in which a page is put together.
struct PageCompressor {
    context: Compressor<'static>,
    page: Vec<u8>,
}

impl PageCompressor {
    fn new() -> io::Result<PageCompressor> {
        let mut context = Compressor::new(LEVEL)?;
        context.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        context.set_parameter(CParameter::MinMatch(7))?;
        context.set_parameter(CParameter::HashLog(8))?;
        Ok(PageCompressor { context, page: Vec::new() })
    }
}

pub(super) struct GridPages {
    pages: Pages,
    /// Whether each row of the current page has a value.
    are_present: Vec<bool>,
    /// The current page's values, each after its length.
    values: Vec<u8>,
}

impl GridPages {
    pub fn new(column: ColumnDescPtr) -> GridPages {
        let pages = Pages::new(column, Codec::ZSTD(Default::default()));
        GridPages { pages, are_present: Vec::new(), values: Vec::new() }
    }

    pub fn write(&mut self, array: &ArrayRef) -> Result<()> {
        let texts = Texts::new(array, 0)?;
        let nulls = array.nulls();
        for row in 0..array.len() {
            let is_present = nulls.is_none_or(|nulls| nulls.is_valid(row));
            self.are_present.push(is_present);
            if is_present {
                let text = texts.get(row);
                self.values.extend_from_slice(&(text.len() as u32).to_le_bytes());
                self.values.extend_from_slice(text);
            }
            if self.values.len() >= PAGE {
                self.finish_page()?;
            }
        }
        Ok(())
    }

    fn finish_page(&mut self) -> Result<()> {
        let mut compressor = COMPRESSOR.take().map_or_else(PageCompressor::new, Ok)?;
        let PageCompressor { context, page } = &mut compressor;
        page.clear();
        add_levels(&self.pages.column, self.are_present.iter().copied(), page);
        page.append(&mut self.values);
        self.pages.add_data(page.len(), context.compress(page)?, self.are_present.len())?;
        COMPRESSOR.set(Some(compressor));
        self.are_present.clear();
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        self.pages.size() + self.values.len() + self.are_present.len()
    }

    pub fn close(mut self) -> Result<ClosedPages> {
        if !self.are_present.is_empty() {
            self.finish_page()?;
        }
        self.pages.close()
    }
}
