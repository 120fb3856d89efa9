//! How bytes become records with fields, and results become bytes: one file or folder a format.
//!
//! An input is `sniff`ed once, which gives its `Decoder`. A `Splitter` cuts it into chunks that workers
//! decode, and an `Encoder` writes the results. `list` names every format.

mod chunk;
mod decode;
mod encode;
mod fields;
mod grids;
mod json;
mod lines;
mod list;
mod memory;
mod notations;
mod numbers;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
mod remarks;
mod sampling;
mod sniff;
mod source;
mod split;
mod streamed;
mod table;
mod typed;

pub(crate) use chunk::{Chunk, Skipped};
pub(crate) use decode::{Decoder, Records};
pub(crate) use encode::{Discard, Encoded, Encoder, Joiner, Rows};
pub use list::{Format, WriteOptions};
pub(crate) use list::{encoder, no_input, open};
pub use memory::{Grids, Table, TableColumn};
pub(crate) use source::Source;
