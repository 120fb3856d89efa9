//! Quick ways to the cells of a 9x9 grid that has a digit or a dot for each, with something between them.

use fearless_simd::prelude::*;

use super::block::{BLOCK, block_at, cells_of_text, splat};
use super::cells::CELLS;
use super::grid::bits;

/// Where the cells are in a list as Python and JSON print it: 81 single digits or dots among brackets, commas,
/// spaces and line feeds.
pub(super) fn places_in_list(text: &[u8]) -> Option<[usize; CELLS]> {
    map_list(text, |place, _| place)
}

/// The characters of those cells.
pub(super) fn cells_in_list(text: &[u8]) -> Option<[u8; CELLS]> {
    map_list(text, |_, character| character)
}

#[inline(always)]
fn map_list<T: Copy + Default>(text: &[u8], value_of: impl Fn(usize, u8) -> T) -> Option<[T; CELLS]> {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let (mut values, mut count, mut follows_cell) = ([T::default(); CELLS], 0, 0);
    for (index, bytes) in blocks.iter().chain([&last]).enumerate() {
        let block = block_at(bytes, 0);
        let is_cell = cells_of_text(block).simd_le(9);
        let is_space = block.simd_eq(b' ') | block.simd_eq(b'\n');
        let is_between = is_space | block.simd_eq(b',') | block.simd_eq(b'[') | block.simd_eq(b']');
        let cells = is_cell.to_bitmask();
        if !(is_cell | is_between).all_true() || cells & (cells << 1 | follows_cell) != 0 {
            return None;
        }
        for place in bits(cells) {
            *values.get_mut(count)? = value_of(index * BLOCK + place, bytes[place % BLOCK]);
            count += 1;
        }
        follows_cell = cells >> (BLOCK - 1);
    }
    (count == CELLS).then_some(values)
}

/// The length of 81 single characters with a delimiter between each two.
pub(crate) const SPREAD: usize = 2 * CELLS - 1;

/// The characters of such a text.
#[inline(always)]
pub(crate) fn without_delimiters(text: &[u8], delimiter: u8) -> Option<[u8; CELLS]> {
    let text: &[u8; SPREAD] = text.try_into().ok()?;
    let (mut cells, mut differences) = ([text[SPREAD - 1]; CELLS], splat(0));
    for (index, place) in cells.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let start = 2 * index * BLOCK;
        let (characters, delimiters) = block_at(text, start).deinterleave(block_at(text, start + BLOCK));
        differences |= delimiters ^ splat(delimiter);
        *place = characters.to_array();
    }
    differences.simd_eq(0).all_true().then_some(cells)
}
