//! The vector search for other sizes up to 16x16, pencil marks and variants. It spreads one puzzle over the vectors,
//! since large puzzles come in few and differ too much in their effort to keep lanes full.

mod laws;
mod long_sums;
mod rules;
mod search;
mod tiny;

pub(super) use laws::{Slots, enforce_law, enforce_pair};
pub(super) use search::{Rival, search};
pub(super) use tiny::Solutions;
