//! Writing a categorical column with its categories in their own order.
//!
//! Readers take that order from the dictionary page, which the `parquet` crate would fill as it meets the values.

use std::collections::HashMap;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};
use parquet::basic::Compression as Codec;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;

use super::pages::{ClosedPages, Pages, add_levels, bit_packed};
use crate::formats::arrow::values::columnar::Texts;

/// An unordered dictionary with more values than this only saves room, so its unused values need not be kept.
const MOST_UNORDERED: usize = 4096;

pub(super) struct Categories {
    column: ColumnDescPtr,
    is_ordered: bool,
    codes: HashMap<Vec<u8>, u32>,
    /// The dictionary page: each category after its length.
    dictionary: Vec<u8>,
    /// The values of the last rows' dictionary, which are all among the categories.
    known: Option<ArrayRef>,
    /// The code of each row's category.
    rows: Vec<Option<u32>>,
}

impl Categories {
    /// A writer for a field, if the field holds categories that are text or bytes.
    pub fn new(field: &Field, column: ColumnDescPtr) -> Option<Categories> {
        let DataType::Dictionary(_, values) = field.data_type() else { return None };
        let is_ordered = field.dict_is_ordered() == Some(true);
        if !values.is_string() && !matches!(**values, DataType::Binary | DataType::LargeBinary) {
            return None;
        }
        Some(Categories {
            column,
            is_ordered,
            codes: HashMap::new(),
            dictionary: Vec::new(),
            known: None,
            rows: Vec::new(),
        })
    }

    /// The code for a category, which is added to the dictionary if it is new.
    fn code(&mut self, category: &[u8]) -> u32 {
        if let Some(&code) = self.codes.get(category) {
            return code;
        }
        self.dictionary.extend((category.len() as u32).to_le_bytes());
        self.dictionary.extend_from_slice(category);
        let code = self.codes.len() as u32;
        self.codes.insert(category.to_vec(), code);
        code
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
        let texts = Texts::new(array, 0)?;
        let nulls = array.logical_nulls();
        for row in 0..array.len() {
            let is_null = nulls.as_ref().is_some_and(|nulls| nulls.is_null(row));
            let code = if is_null { None } else { Some(self.code(texts.get(row))) };
            self.rows.push(code);
        }
        Ok(())
    }

    pub fn memory_size(&self) -> usize {
        2 * self.dictionary.len() + size_of_val(&self.rows[..])
    }

    /// Writes the column as two pages: the dictionary, and the codes.
    pub fn close(self) -> Result<ClosedPages> {
        let mut data = Vec::new();
        add_levels(&self.column, self.rows.iter().map(Option::is_some), &mut data);
        let width = self.codes.len().max(2).next_power_of_two().ilog2();
        data.push(width as u8);
        data.extend(bit_packed(self.rows.iter().flatten().copied(), width));

        let mut pages = Pages::new(self.column, Codec::UNCOMPRESSED);
        pages.add_dictionary(self.dictionary, self.codes.len());
        pages.add_data(data.len(), data.into(), self.rows.len());
        pages.close()
    }
}
