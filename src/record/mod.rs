//! What formats and jobs hand to each other: a `Schema` for each input, `Batch`es of its records, and
//! the `Results` of a job. `survey` is the one rule that picks the puzzle's and the answer's columns.

mod batch;
mod columns;
mod counts;
mod encoding;
mod fault;
mod names;
mod options;
mod rearrange;
mod results;
mod sample;
mod schema;
mod survey;

pub(crate) use batch::{Batch, Row};
pub(crate) use columns::{Columns, PlainColumns};
pub use counts::Counts;
pub use encoding::{Encoding, UnknownEncoding};
pub use fault::Fault;
pub(crate) use fault::{Cause, Fatal, JsonKind, Refusal};
pub(crate) use names::names_grids;
pub use options::{Column, Layout, ReadOptions};
pub(crate) use options::{Needs, Request};
pub(crate) use results::{Brief, Kind, ResultColumn, ResultSchema, Results, Value, Values};
pub(crate) use sample::{SAMPLE_RECORDS, SampleRow, blank_of_fields};
pub(crate) use schema::Schema;
pub(crate) use survey::survey;
