//! The operations on one puzzle of any size. `puzzles` picks between these and the ones for 9x9.

mod canon;
mod generate;
mod layouts;

pub(crate) use layouts::totals_of_cages;
