//! Inputs with different columns, as one table.
//!
//! A `Union` is made of all the inputs' columns before anything is written. Each input is then read through a decoder
//! that shows its fields in their places there, so the encoders see one table.

mod columns;
mod decode;
mod json_type;
mod names;
mod path_values;
mod placement;
mod survey;
mod union;

pub(crate) use columns::InputColumns;
pub(crate) use decode::Merged;
pub(crate) use survey::TypeSurvey;
pub(crate) use union::Union;
