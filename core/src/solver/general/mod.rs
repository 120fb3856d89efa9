//! The solver for other sizes, pencil marks and variants. It spreads one puzzle over the vectors, since large
//! puzzles come in few and differ too much in their effort to keep lanes full.

mod candidates;
mod laws;
mod models;
mod one;
mod rules;
mod search;
mod tiny;

pub(super) use models::model_of;
