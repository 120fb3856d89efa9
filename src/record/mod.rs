//! What formats and jobs hand to each other: a `Schema` for each input, `Batch`es of its records, and the `Results`
//! of a job. A `FieldReader` reads the records that have fields, in every format.

mod batch;
mod blocks;
mod chat;
mod columns;
pub(crate) mod counts;
pub(crate) mod description;
mod encoding;
mod fpuzzles;
pub(crate) mod json;
mod names;
mod needs;
mod options;
mod path;
mod reader;
mod rearrange;
mod replies;
pub(crate) mod results;
mod rule_fields;
mod rule_names;
mod schema;
mod stated;
pub(crate) mod variants;

pub(crate) use batch::{Batch, Row};
pub(crate) use blocks::are_blocks;
pub(crate) use chat::{Chat, prompt_in};
pub(crate) use columns::{AnswerKind, Columns, GridField, Role, field, fields_in_order, read_spread};
pub use counts::Counts;
pub use description::Description;
pub use encoding::{Encoding, UnknownEncoding};
pub(crate) use fpuzzles::fpuzzles_object;
pub(crate) use names::{Name, Suggestion};
pub(crate) use needs::{AnswerCells, Needs, Remarks, WantedAnswers};
pub(crate) use options::Request;
pub use options::{Column, Layout, ReadOptions};
pub(crate) use path::Path;
pub(crate) use reader::FieldReader;
pub(crate) use results::{Brief, Kind, ResultColumn, ResultSchema, Results, Value, Values};
pub(crate) use rule_fields::{CageColumns, NamedField, RuleColumns, RuleFields};
pub use rule_names::FieldMeaning;
pub(crate) use rule_names::{RuleField, names_killer_cages};
pub(crate) use schema::{Schema, Style, list_columns};
pub(crate) use stated::{Record, Stated, Unlisted};

/// So many records at the top of an input decide how it is read.
pub(crate) const SAMPLE_RECORDS: usize = 100;
