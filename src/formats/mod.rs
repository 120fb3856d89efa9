//! How bytes become records with fields, and results become bytes: one folder a format.
//!
//! An input is `sniff`ed once, which gives its `Decoder`. A `Splitter` cuts it into chunks that workers
//! decode, and an `Encoder` writes the results. `list` names every format.

pub(crate) mod arrow;
pub(crate) mod chunk;
pub(crate) mod decode;
pub(crate) mod encode;
mod input;
pub(crate) mod output;
mod table;
pub(crate) mod text;

pub use arrow::memory::tables::{Grids, Table, TableColumn};
pub(crate) use chunk::{Chunk, Earlier};
pub(crate) use decode::{Decoder, Records};
pub(crate) use encode::{Discard, Encoded, Encoder, Joiner};
pub use table::{Format, WriteOptions};
pub(crate) use output::extras::Extras;
pub(crate) use output::rows::Rows;
pub(crate) use input::source::{self, Source};
