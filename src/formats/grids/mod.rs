//! A line for each row of a puzzle. `rows` reads one line, and `frames` groups the rows into grids.

mod cells;
mod decode;
mod draw;
mod encode;
mod frames;
mod known;
mod plain;
mod rows;
mod sniff;
mod window;

pub(super) use encode::GridEncoder;
pub(super) use sniff::{drawn_puzzles, sniff};
