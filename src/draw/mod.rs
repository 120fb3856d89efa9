//! Pictures of puzzles, in SVG and HTML. All markup is made by `maud`, which escapes every text that goes into it.
//!
//! Each record becomes a `card`, which has a picture of its `grid` with any `rules` drawn on it, a `key` that states
//! those rules, and perhaps pictures of its `steps`. `page` lays the cards out.

mod card;
mod encode;
mod grid;
mod key;
mod outside;
mod page;
mod pen;
mod rules;
mod steps;
mod styles;

pub(crate) use encode::PictureEncoder;
