//! Rules as the few things that the solver can enforce: distinct cells, sums, and the pairs that two cells may hold.
//!
//! Here a cell is a *slot*, which is 16 times its row plus its column, as in the solver's board.

mod area;
mod build;
mod derive;
mod long_sums;

pub(crate) use area::Area;
pub(crate) use build::{Law, Model, Narrow, Pair, SumGroup};
