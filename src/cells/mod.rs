//! What the engine adds to the core's grammar of cells: guessing what a text or a grid is meant to be, reading
//! grids at a glance, and shuffling them inside their text.

mod any_grid;
mod bytes;
mod resemblance;
mod respell;
mod roles;
mod share;
mod stencil;
mod whole;

pub(crate) use any_grid::{LONGEST_GRID, any_grid, has_large_digit, is_any_grid};
pub(crate) use bytes::{BLOCK, BYTE_ORDER_MARK, has_letters, span_of};
pub(crate) use resemblance::{Resemblance, has_room_for_a_grid, is_like_a_cell, likeliest_blank, other_size};
pub(crate) use respell::Respell;
pub(crate) use roles::{
    is_attempt, is_companion, is_copy, is_mask, is_other_puzzle, is_region_map, is_swapped, mostly_agree,
};
pub(crate) use share::{Share, is_half_or_more, is_most};
pub(crate) use stencil::Stencil;
pub(crate) use whole::whole_grid;
