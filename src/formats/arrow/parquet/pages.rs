//! A row group's column, for those whose pages are not made by the `parquet` crate.

use bytes::Bytes;
use parquet::basic::{Compression as Codec, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

pub(crate) struct Pages {
    pub column: ColumnDescPtr,
    codec: Codec,
    written: TrackedWrite<Vec<u8>>,
    uncompressed_size: usize,
    /// The dictionary comes first, so this is where the data starts.
    dictionary_size: usize,
    rows: usize,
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
        let (size, num_values, encoding) = (page.len(), values as u32, Encoding::PLAIN);
        self.add(Page::DictionaryPage { buf: page.into(), num_values, encoding, is_sorted: false }, size)?;
        self.dictionary_size = self.size();
        Ok(())
    }

    /// `size` is the page's before any compression.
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

    /// The pages, and what the file's index is to say of them.
    pub fn close(self) -> Result<(Bytes, ColumnCloseResult)> {
        let metadata = ColumnChunkMetaData::builder(self.column.clone())
            .set_compression(self.codec)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, self.encoding()])
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(self.size() as i64)
            .set_total_uncompressed_size(self.uncompressed_size as i64)
            .set_dictionary_page_offset((self.dictionary_size > 0).then_some(0))
            .set_data_page_offset(self.dictionary_size as i64)
            .build()?;
        let facts = ColumnCloseResult {
            bytes_written: self.size() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((self.written.into_inner()?.into(), facts))
    }
}

/// A data page starts by saying which rows have values, if any may be null.
pub(crate) fn add_levels(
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
pub(crate) fn bit_packed(numbers: impl Iterator<Item = u32>, width: u32) -> Vec<u8> {
    /// With so many groups of eight, a run's header is one byte.
    const GROUPS_IN_A_RUN: usize = 63;
    let (numbers, mut bytes): (Vec<u32>, Vec<u8>) = (numbers.collect(), Vec::new());
    for run in numbers.chunks(8 * GROUPS_IN_A_RUN) {
        let groups = run.len().div_ceil(8);
        bytes.push((groups << 1 | 1) as u8);
        let (mut bits, mut filled) = (0u64, 0);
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
