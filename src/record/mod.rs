//! What formats and jobs hand to each other: a `Schema` for each input, `Batch`es of its records, and
//! the `Results` of a job. `survey` chooses how to read records that have fields, in every format.

pub(crate) mod batch;
pub(crate) mod blocks;
pub(crate) mod chat;
pub(crate) mod columns;
pub(crate) mod counts;
pub(crate) mod description;
pub(crate) mod encoding;
pub(crate) mod fpuzzles;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod needs;
pub(crate) mod options;
mod path;
pub(crate) mod reader;
pub(crate) mod rearrange;
pub(crate) mod replies;
pub(crate) mod results;
pub(crate) mod rule_fields;
pub(crate) mod rule_names;
pub(crate) mod schema;
pub(crate) mod stated;
pub(crate) mod variants;

pub(crate) use batch::{Batch, Row};
pub(crate) use blocks::are_blocks;
pub(crate) use chat::Chat;
pub(crate) use columns::{AnswerKind, Columns, GridField};
pub use counts::Counts;
pub use description::Description;
pub use encoding::{Encoding, UnknownEncoding};
pub(crate) use names::Name;
pub(crate) use needs::{AnswerCells, Needs, Remarks, WantedAnswers};
pub(crate) use options::Request;
pub use options::{Column, Layout, ReadOptions};
pub(crate) use path::Path;
pub(crate) use reader::FieldReader;
pub(crate) use results::{Brief, Kind, ResultColumn, ResultSchema, Results, Value, Values};
pub use rule_names::FieldMeaning;
pub(crate) use rule_names::RuleField;
pub(crate) use schema::{Schema, Style};
pub(crate) use stated::Unlisted;

/// The records that detection looks at.
pub(crate) const SAMPLE_RECORDS: usize = 100;
