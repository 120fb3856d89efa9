//! Grids that the caller already has in memory.

use std::ops::Range;
use std::sync::Arc;

/// One row of a [`GridColumn`]. It is read as a field of a file is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum GridValue<'a> {
    /// Text in any spelling. A missing value is empty.
    Text(&'a [u8]),
    /// A number for each cell.
    Bytes(&'a [u8]),
    /// The same, where [`GridValue::NULL`] is a missing cell.
    Numbers(&'a [i64]),
}

impl GridValue<'_> {
    /// A missing cell.
    pub const NULL: i64 = i64::MIN;
}

/// A column of grids that every thread can read.
pub trait GridColumn: Send + Sync {
    /// The number of rows.
    fn rows(&self) -> usize;

    /// Shows each of some rows in turn.
    fn visit(&self, rows: Range<usize>, visit: &mut dyn FnMut(GridValue<'_>));
}

#[derive(Clone)]
pub(crate) struct GridColumns {
    pub puzzles: Arc<dyn GridColumn>,
    pub answers: Option<Arc<dyn GridColumn>>,
}
