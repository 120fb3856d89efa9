//! How bytes become records with fields, and how results become bytes.
//!
//! The top of this folder has the traits and the `table` of formats. A `Splitter` cuts an input into chunks, which
//! workers read with its `Decoder`. The workers write their results with an `Encoder`, and one thread puts their
//! pieces together with a `Joiner`. Each format has a folder in `text` or in `arrow`.

pub(crate) mod arrow;
pub(crate) mod chunk;
pub(crate) mod decode;
pub(crate) mod encode;
pub(crate) mod input;
mod join;
pub(crate) mod output;
mod table;
pub(crate) mod text;

pub use arrow::memory::tables::{Grids, Table, TableColumn};
pub(crate) use chunk::{Chunk, Earlier, Loaded};
pub(crate) use decode::{Decoder, Records};
pub(crate) use encode::{Discard, Encoder};
pub(crate) use input::source::Source;
pub(crate) use join::Joiner;
pub(crate) use output::encoded::Encoded;
pub(crate) use output::extras::Extras;
pub use output::options::WriteOptions;
pub(crate) use output::rows::Rows;
pub use table::Format;
