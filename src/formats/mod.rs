//! How bytes become records with fields, and results become bytes: one folder a format.
//!
//! An input is `sniff`ed once, which gives its `Decoder`. A `Splitter` cuts it into chunks that workers
//! decode, and an `Encoder` writes the results. `list` names every format.

mod arrow;
mod chunk;
mod columnar;
mod decode;
mod encode;
mod endings;
mod exact_json;
mod extras;
mod fields;
mod floats;
mod format;
mod grids;
#[cfg(feature = "parquet")]
mod ipc;
mod json;
mod lines;
mod list;
mod members;
mod memory;
mod merge;
mod nested;
mod numbers;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
mod paths;
mod pictures;
mod reading;
mod remarks;
mod rows;
mod sampling;
mod sniff;
mod source;
mod split;
mod streamed;
mod table;
mod tables;
mod types;
mod values;
mod written;

pub(crate) use chunk::{Chunk, Earlier};
pub(crate) use decode::{Decoder, Records};
pub(crate) use encode::{Discard, Encoded, Encoder, Joiner};
pub(crate) use extras::Extras;
pub use format::{Format, WriteOptions};
pub(crate) use list::{encoder, no_input, open};
pub(crate) use members::members;
pub(crate) use merge::{InputColumns, Merged, TypeSurvey, Union};
pub(crate) use rows::Rows;
pub(crate) use source::Source;
pub use tables::{Grids, Table, TableColumn};
