//! A line for each row of a puzzle. `rows` reads one line, and `frames` groups the rows into grids.

mod decode;
mod draw;
mod encode;
mod frames;
mod places;
mod rows;
mod smaller;
mod sniff;

pub(super) use encode::GridEncoder;
pub(super) use sniff::sniff;
