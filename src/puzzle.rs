//! The core's names under their old paths, until the engine imports them directly.

pub(crate) use gridmill_core::grid::{CELLS, Form, LARGEST_SIDE, MARKS, MOST_CELLS, Naming, bits, digit_bit};
pub(crate) use gridmill_core::score::{Reply, opens_thinking};
pub(crate) use gridmill_core::text::{
    Cell, Entry, Located, Mark, Notation, Surroundings, bare, is_huge_number, is_plain_grid, is_word_byte,
    trim, words,
};
pub(crate) use gridmill_core::{Alphabet, Grid, InvalidShape, ParseGridError, Puzzle, Puzzles, Shape};

pub(crate) use crate::cells::{
    BYTE_ORDER_MARK, Respell as Moves, Stencil, has_letters, has_room_for_a_grid, is_like_a_cell, other_size,
    span_of,
};

pub(crate) mod block {
    pub(crate) use gridmill_core::text::are_digits;

    pub(crate) use crate::cells::BLOCK;
}

pub(crate) mod relations {
    pub(crate) use gridmill_core::grid::relations::{
        clues, has_conflict, has_conflict_in_lines, is_full, keeps_givens,
    };

    pub(crate) use crate::cells::{
        is_attempt, is_companion, is_copy, is_mask, is_other_puzzle, is_region_map, is_swapped, mostly_agree,
    };
}
