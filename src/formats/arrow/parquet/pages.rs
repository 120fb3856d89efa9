//! Writing the pages of one column of a row group, for the columns that gridmill encodes itself.

use bytes::Bytes;
use parquet::basic::{Compression as Codec, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

pub(super) struct Pages {
    pub column: ColumnDescPtr,
    codec: Codec,
    written: TrackedWrite<Vec<u8>>,
    uncompressed_size: usize,
    /// The dictionary comes first, so this is where the data starts.
    dictionary_size: usize,
    rows: usize,
}

/// A column's finished pages, and what the file's index is to say of them.
pub(super) struct ClosedPages {
    pub bytes: Bytes,
    pub index_entry: ColumnCloseResult,
}

impl Pages {
    pub fn new(column: ColumnDescPtr, codec: Codec) -> Pages {
        let written = TrackedWrite::new(Vec::new());
        Pages { column, codec, written, uncompressed_size: 0, dictionary_size: 0, rows: 0 }
    }

    pub fn size(&self) -> usize {
        self.written.bytes_written()
    }

    fn encoding(&self) -> Encoding {
        if self.dictionary_size > 0 { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN }
    }

    fn add(&mut self, page: Page, size: usize) -> Result<()> {
        let PageWriteSpec { uncompressed_size, .. } =
            SerializedPageWriter::new(&mut self.written).write_page(CompressedPage::new(page, size))?;
        self.uncompressed_size += uncompressed_size;
        Ok(())
    }

    pub fn add_dictionary(&mut self, page: Vec<u8>, values: usize) -> Result<()> {
        let size = page.len();
        let page = Page::DictionaryPage {
            buf: page.into(),
            num_values: values as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        self.add(page, size)?;
        self.dictionary_size = self.size();
        Ok(())
    }

    /// Adds a page of values. `size` is the page's size before any compression.
    pub fn add_data(&mut self, size: usize, page: Vec<u8>, rows: usize) -> Result<()> {
        self.rows += rows;
        let page = Page::DataPage {
            buf: page.into(),
            num_values: rows as u32,
            encoding: self.encoding(),
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.add(page, size)
    }

    pub fn close(self) -> Result<ClosedPages> {
        let metadata = ColumnChunkMetaData::builder(self.column.clone())
            .set_compression(self.codec)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, self.encoding()])
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(self.size() as i64)
            .set_total_uncompressed_size(self.uncompressed_size as i64)
            .set_dictionary_page_offset((self.dictionary_size > 0).then_some(0))
            .set_data_page_offset(self.dictionary_size as i64)
            .build()?;
        let index_entry = ColumnCloseResult {
            bytes_written: self.size() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(ClosedPages { bytes: self.written.into_inner()?.into(), index_entry })
    }
}

/// A data page starts by saying which rows have values, if any may be null.
pub(super) fn add_levels(
    column: &ColumnDescPtr,
    are_present: impl Iterator<Item = bool>,
    page: &mut Vec<u8>,
) {
    if column.max_def_level() > 0 {
        let levels = bit_packed(are_present.map(u32::from), 1);
        page.extend((levels.len() as u32).to_le_bytes());
        page.extend(levels);
    }
}

/// Numbers in Parquet's hybrid encoding, as bit-packed runs alone.
pub(super) fn bit_packed(numbers: impl Iterator<Item = u32>, width: u32) -> Vec<u8> {
    /// With so many groups of eight, a run's header is one byte.
    const GROUPS_IN_A_RUN: usize = 63;
    let numbers: Vec<u32> = numbers.collect();
    let mut bytes = Vec::new();
    for run in numbers.chunks(8 * GROUPS_IN_A_RUN) {
        let groups = run.len().div_ceil(8);
        bytes.push((groups << 1 | 1) as u8);
        let mut bits = 0u64;
        let mut filled = 0;
        for &number in run.iter().chain(std::iter::repeat(&0)).take(8 * groups) {
            bits |= u64::from(number) << filled;
            filled += width;
            while filled >= 8 {
                bytes.push(bits as u8);
                bits >>= 8;
                filled -= 8;
            }
        }
    }
    bytes
}
