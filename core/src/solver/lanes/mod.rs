//! The search in SIMD lanes, each of which runs a depth-first search on its own 9x9 puzzle.
//!
//! `intake` settles what the rules alone can. For the rest, `search` drives rounds of `sweep` (propagate), `choose`
//! (pick guesses) and `trail` (guess and backtrack) over a `board`, which `transfer` fills and empties.

mod board;
mod choose;
mod extra;
mod feed;
mod goal;
mod intake;
mod native;
mod search;
mod sweep;
mod trail;
mod transfer;
mod twin;
mod vector;

pub(super) use extra::Extra;
pub(crate) use goal::Exclusion;
pub(super) use goal::{Goal, Keep, MANY_CLUES, Report, Selection, Strength};
pub(super) use search::search;
pub(super) use vector::{call_apart, stage};
