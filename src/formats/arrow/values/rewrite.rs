//! Putting rearranged grids back into a column, which keeps its type.

use arrow_array::{ArrayRef, BinaryArray, Int64Array};
use arrow_cast::cast;
use arrow_schema::{ArrowError, DataType, Field};
use arrow_select::interleave::interleave;

use super::columnar::{is_numbers, is_text};
use super::inner::with_child;
use super::lists::{leaves, list_items};
use super::numbers::read_cells;
use super::types::with_leaf_types;

/// Where the old and the new values are among the arrays that are interleaved.
const OLD: usize = 0;
const NEW: usize = 1;

/// A column with new texts in the rows that have one.
pub(crate) fn with_texts(
    array: &ArrayRef,
    texts: &[Option<Vec<u8>>],
    token_offset: u8,
) -> Result<ArrayRef, ArrowError> {
    let kind = array.data_type();
    if is_numbers(kind) {
        return with_cells(array, texts, token_offset);
    }
    let bytes =
        || texts.iter().map(|text| text.as_ref().filter(|text| !text.is_empty())).collect::<BinaryArray>();
    let new = if is_text(kind) {
        cast(&bytes(), kind)?
    } else if kind.is_nested() {
        from_json(kind, texts.iter().map(|text| text.as_deref().unwrap_or_default()))?
    } else {
        cast(&cast(&bytes(), &DataType::Utf8)?, kind)?
    };
    let pick = |(row, text): (usize, &Option<Vec<u8>>)| (if text.is_some() { NEW } else { OLD }, row);
    let picks: Vec<(usize, usize)> = texts.iter().enumerate().map(pick).collect();
    interleave(&[array, &new], &picks)
}

/// A column with the value of each JSON text. An empty text is a null.
pub(super) fn from_json<'a>(
    kind: &DataType,
    texts: impl ExactSizeIterator<Item = &'a [u8]>,
) -> Result<ArrayRef, ArrowError> {
    // `arrow_json` would take the text of a binary value for hexadecimal digits.
    let as_text = |leaf: &DataType| if leaf.is_binary() { DataType::Utf8 } else { leaf.clone() };
    let field = with_leaf_types(&Field::new("", kind.clone(), true), as_text);
    let mut decoder =
        arrow_json::ReaderBuilder::new_with_field(field).with_batch_size(texts.len() + 1).build_decoder()?;
    for text in texts {
        decoder.decode(if text.is_empty() { b"null" } else { text })?;
        decoder.decode(b"\n")?;
    }
    let batch = decoder.flush()?.ok_or_else(|| ArrowError::JsonError("no rows".into()))?;
    cast(batch.column(0), kind)
}

/// A column of lists of numbers, with new cells in the rows that have a text.
fn with_cells(lists: &ArrayRef, texts: &[Option<Vec<u8>>], token_offset: u8) -> Result<ArrayRef, ArrowError> {
    let (old, bounds) = leaves(lists);
    let mut picks: Vec<(usize, usize)> = (0..old.len()).map(|item| (OLD, item)).collect();
    let mut numbers: Vec<Option<i64>> = Vec::new();
    for (text, bounds) in texts.iter().zip(bounds.windows(2)) {
        let cells = text.as_deref().map(read_cells).unwrap_or_default();
        for (pick, cell) in picks[bounds[0]..bounds[1]].iter_mut().zip(cells) {
            *pick = (NEW, numbers.len());
            numbers.push(cell.map(|cell| cell + i64::from(token_offset)));
        }
    }
    let new = cast(&Int64Array::from(numbers), old.data_type())?;
    with_leaves(lists, interleave(&[&old, &new], &picks)?)
}

/// Nested lists with other innermost items. The lists must not be a slice of a longer column.
fn with_leaves(lists: &ArrayRef, leaves: ArrayRef) -> Result<ArrayRef, ArrowError> {
    match list_items(lists) {
        Some((items, _)) => with_child(lists, 0, &with_leaves(items, leaves)?),
        None => Ok(leaves),
    }
}
