//! Writing the pages of one column of a row group, for the columns that gridmill encodes itself.

use bytes::Bytes;
use parquet::basic::{Compression as Codec, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

/// The header of a page is shorter than this.
const LONGEST_HEADER: usize = 64;

pub(super) struct Pages {
    pub column: ColumnDescPtr,
    codec: Codec,
    dictionary: Option<CompressedPage>,
    data: Vec<CompressedPage>,
    /// The bytes of those pages, without their headers.
    size: usize,
    rows: usize,
}

/// A column's finished pages, and what the file's index is to say of them.
pub(super) struct ClosedPages {
    pub bytes: Bytes,
    pub index_entry: ColumnCloseResult,
}

impl Pages {
    pub fn new(column: ColumnDescPtr, codec: Codec) -> Pages {
        Pages { column, codec, dictionary: None, data: Vec::new(), size: 0, rows: 0 }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    fn encoding(&self) -> Encoding {
        if self.dictionary.is_some() { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN }
    }

    pub fn add_dictionary(&mut self, page: Vec<u8>, values: usize) {
        let size = page.len();
        let page = Page::DictionaryPage {
            buf: page.into(),
            num_values: values as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        self.size += size;
        self.dictionary = Some(CompressedPage::new(page, size));
    }

    /// Adds a page of values. `size` is the page's size before any compression.
    pub fn add_data(&mut self, size: usize, page: Bytes, rows: usize) {
        self.rows += rows;
        self.size += page.len();
        let page = Page::DataPage {
            buf: page,
            num_values: rows as u32,
            encoding: self.encoding(),
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.data.push(CompressedPage::new(page, size));
    }

    /// Puts the pages together. Their size is known by now, so each is copied only once.
    pub fn close(self) -> Result<ClosedPages> {
        let encoding = self.encoding();
        let mut bytes =
            TrackedWrite::new(Vec::with_capacity(self.size + LONGEST_HEADER * (self.data.len() + 1)));
        let mut writer = SerializedPageWriter::new(&mut bytes);
        let mut uncompressed_size = 0;
        let mut dictionary_size = 0;
        if let Some(dictionary) = self.dictionary {
            let written = writer.write_page(dictionary)?;
            uncompressed_size += written.uncompressed_size;
            dictionary_size = written.bytes_written;
        }
        for page in self.data {
            uncompressed_size += writer.write_page(page)?.uncompressed_size;
        }
        let bytes = bytes.into_inner()?;
        let metadata = ColumnChunkMetaData::builder(self.column)
            .set_compression(self.codec)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, encoding])
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed_size as i64)
            .set_dictionary_page_offset((dictionary_size > 0).then_some(0))
            .set_data_page_offset(dictionary_size as i64)
            .build()?;
        let index_entry = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(ClosedPages { bytes: bytes.into(), index_entry })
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
