//! Pictures of puzzles, in SVG and HTML. All markup is made by `maud`, which escapes every text that goes into it.
//!
//! A record becomes a `card` with figures. Each has a `grid`, which may have `rules` drawn on it, and `page` lays
//! them out.

mod card;
mod encode;
mod grid;
mod page;
mod pen;
mod rules;
mod steps;

pub(crate) use encode::PictureEncoder;
