//! A line for each row of a puzzle. `rows` reads one line, and `frames` groups the rows into grids.

pub(crate) mod decode;
pub(crate) mod draw;
pub(crate) mod encode;
pub(crate) mod frames;
pub(crate) mod grouping;
pub(crate) mod labels;
pub(crate) mod places;
pub(crate) mod rows;
mod shifts;
pub(crate) mod smaller;

pub(crate) use encode::GridEncoder;
