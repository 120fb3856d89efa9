//! Writing a categorical column with its categories in their own order.
//!
//! Readers take that order from the dictionary page, which the `parquet` crate would fill as it meets the values.

use std::collections::HashMap;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};
use bytes::Bytes;
use parquet::basic::Encoding;
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use crate::formats::columnar::Texts;

/// With more values and no order, a dictionary is only a way to save room.
const MOST_UNORDERED: usize = 4096;

pub(super) struct Categories {
    column: ColumnDescPtr,
    is_ordered: bool,
    codes: HashMap<Vec<u8>, u32>,
    /// The dictionary page: each category after its length.
    dictionary: Vec<u8>,
    /// The values of the last rows' dictionary, which are all among the categories.
    known: Option<ArrayRef>,
    rows: Vec<Option<u32>>,
}

impl Categories {
    pub fn new(field: &Field, column: ColumnDescPtr) -> Option<Categories> {
        let DataType::Dictionary(_, values) = field.data_type() else { return None };
        let is_ordered = field.dict_is_ordered() == Some(true);
        (values.is_string() || matches!(**values, DataType::Binary | DataType::LargeBinary)).then(|| {
            Categories {
                column,
                is_ordered,
                codes: HashMap::new(),
                dictionary: Vec::new(),
                known: None,
                rows: Vec::new(),
            }
        })
    }

    fn code(&mut self, category: &[u8]) -> u32 {
        if let Some(&code) = self.codes.get(category) {
            return code;
        }
        self.dictionary.extend((category.len() as u32).to_le_bytes());
        self.dictionary.extend_from_slice(category);
        self.codes.insert(category.to_vec(), self.codes.len() as u32);
        self.codes.len() as u32 - 1
    }

    pub fn write(&mut self, array: &ArrayRef) -> Result<()> {
        let values = array.as_any_dictionary().values();
        let is_known = self.known.as_ref().is_some_and(|known| known.to_data().ptr_eq(&values.to_data()));
        if !is_known && (self.is_ordered || values.len() <= MOST_UNORDERED) {
            let categories = Texts::new(values, 0)?;
            for index in (0..values.len()).filter(|&index| values.is_valid(index)) {
                self.code(categories.get(index));
            }
            self.known = Some(values.clone());
        }
        let (texts, nulls) = (Texts::new(array, 0)?, array.logical_nulls());
        for row in 0..array.len() {
            let code =
                nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)).then(|| self.code(texts.get(row)));
            self.rows.push(code);
        }
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        2 * self.dictionary.len() + size_of_val(&self.rows[..])
    }

    /// The column's two pages, and what the file's index is to say of them.
    pub fn close(self) -> Result<(Bytes, ColumnCloseResult)> {
        let mut data = Vec::new();
        if self.column.max_def_level() > 0 {
            let levels = bit_packed(self.rows.iter().map(|code| code.is_some().into()), 1);
            data.extend((levels.len() as u32).to_le_bytes());
            data.extend(levels);
        }
        let width = self.codes.len().max(2).next_power_of_two().ilog2();
        data.push(width as u8);
        data.extend(bit_packed(self.rows.iter().flatten().copied(), width));

        let (categories, rows) = (self.codes.len() as u32, self.rows.len() as u32);
        let dictionary = Page::DictionaryPage {
            buf: self.dictionary.into(),
            num_values: categories,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        let data = Page::DataPage {
            buf: data.into(),
            num_values: rows,
            encoding: Encoding::RLE_DICTIONARY,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let (mut sink, mut data_offset) = (TrackedWrite::new(Vec::new()), 0);
        for page in [dictionary, data] {
            let size = page.buffer().len();
            data_offset =
                SerializedPageWriter::new(&mut sink).write_page(CompressedPage::new(page, size))?.offset;
        }
        let pages = Bytes::from(sink.into_inner()?);
        let metadata = ColumnChunkMetaData::builder(self.column)
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
            .set_num_values(rows.into())
            .set_total_compressed_size(pages.len() as i64)
            .set_total_uncompressed_size(pages.len() as i64)
            .set_dictionary_page_offset(Some(0))
            .set_data_page_offset(data_offset as i64)
            .build()?;
        let (bytes_written, rows_written) = (pages.len() as u64, rows.into());
        Ok((
            pages,
            ColumnCloseResult {
                bytes_written,
                rows_written,
                metadata,
                bloom_filter: None,
                column_index: None,
                offset_index: None,
            },
        ))
    }
}

/// Numbers in Parquet's hybrid encoding, as bit-packed runs alone.
fn bit_packed(numbers: impl Iterator<Item = u32>, width: u32) -> Vec<u8> {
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
