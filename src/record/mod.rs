//! What formats and jobs hand to each other: a `Schema` for each input, `Batch`es of its records, and
//! the `Results` of a job. `survey` chooses how to read records that have fields, in every format.

mod answers;
mod batch;
mod blocks;
mod chat;
mod columns;
mod counts;
mod description;
mod encoding;
mod fpuzzles;
mod guess;
pub(crate) mod json;
mod names;
mod options;
mod profile;
mod reader;
mod rearrange;
mod replies;
mod results;
mod rule_fields;
mod rule_names;
mod rules;
mod sample;
mod schema;
mod stated;
mod survey;
pub(crate) mod variants;

pub(crate) use batch::{Batch, Row};
pub(crate) use blocks::are_blocks;
pub(crate) use chat::Chat;
pub(crate) use columns::{AnswerKind, Columns, GridField};
pub use counts::Counts;
pub use description::Description;
pub use encoding::{Encoding, UnknownEncoding};
pub(crate) use guess::{Guess, Trial, guess_notation};
pub(crate) use names::Name;
pub use options::{Column, Layout, ReadOptions};
pub(crate) use options::{Needs, Request};
pub(crate) use reader::FieldReader;
pub(crate) use results::{Brief, Kind, ResultColumn, ResultSchema, Results, Value, Values};
pub use rule_names::FieldMeaning;
pub(crate) use rule_names::RuleField;
pub(crate) use sample::{SAMPLE_RECORDS, Sample, guess_field};
pub(crate) use schema::{Schema, Style};
pub(crate) use stated::Unlisted;
pub(crate) use survey::survey;
