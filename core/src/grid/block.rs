//! Sixteen cells at a time, with the vector instructions that every CPU of the target has.

use fearless_simd::{prelude::*, u8x16};

use super::shape::CELLS;

#[cfg(target_arch = "x86_64")]
type Baseline = fearless_simd::Sse2;
#[cfg(target_arch = "aarch64")]
type Baseline = fearless_simd::Neon;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
type Baseline = fearless_simd::Fallback;

pub(crate) type Block = u8x16<Baseline>;
pub(crate) type BlockMask = fearless_simd::mask8x16<Baseline>;

pub(crate) const BLOCK: usize = 16;

/// The blocks that cover a grid. The last overlaps the one before.
const BLOCK_STARTS: [usize; 6] = [0, 16, 32, 48, 64, CELLS - BLOCK];

#[inline(always)]
fn baseline() -> Baseline {
    #[cfg(target_arch = "x86_64")]
    let token = fearless_simd::Level::baseline().as_sse2();
    #[cfg(target_arch = "aarch64")]
    let token = fearless_simd::Level::baseline().as_neon();
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let token = Some(Baseline::new());
    token.expect("the target's own instructions are enabled")
}

#[inline(always)]
pub(crate) fn splat(byte: u8) -> Block {
    Block::splat(baseline(), byte)
}

#[inline(always)]
pub(crate) fn block_at(bytes: &[u8], start: usize) -> Block {
    Block::from_slice(baseline(), &bytes[start..][..BLOCK])
}

/// Whether every cell passes a test, which is given the start of each block.
#[inline(always)]
pub(crate) fn all_cells(test: impl Fn(usize) -> BlockMask) -> bool {
    let [a, b, c, d, e, f] = BLOCK_STARTS;
    (test(a) & test(b) & test(c) & test(d) & test(e) & test(f)).all_true()
}

/// The cells that pass such a test, as bits.
#[inline(always)]
pub(crate) fn cells_where(test: impl Fn(usize) -> BlockMask) -> u128 {
    let mut cells = 0;
    for start in BLOCK_STARTS {
        cells |= u128::from(test(start).to_bitmask()) << start;
    }
    cells
}

/// The number of cells that pass such a test.
#[inline(always)]
pub(crate) fn count_cells(test: impl Fn(usize) -> BlockMask) -> u8 {
    let mut counts = splat(0);
    for block in 0..CELLS / BLOCK {
        counts -= test(block * BLOCK).to_vector().to_bytes();
    }
    counts.reduce_sum() + (test(CELLS - BLOCK).to_bitmask() >> (BLOCK - 1)) as u8
}

/// Whether a text is a 9x9 grid in the usual spelling: 81 digits and dots.
#[inline(always)]
pub fn is_plain_grid(text: &[u8]) -> bool {
    text.try_into().is_ok_and(|text| read_cells(text).is_some())
}

/// The first zero or dot in a grid's usual spelling, or a dot if it is full.
#[inline(always)]
pub(crate) fn first_blank(text: &[u8]) -> u8 {
    let blanks = cells_where(|start| block_at(text, start).simd_lt(b'1'));
    text.get(blanks.trailing_zeros() as usize).copied().unwrap_or(b'.')
}

/// Whether a text consists of ASCII digits. It is tested with vector instructions.
///
/// # Panics
///
/// If the text is shorter than 16 bytes.
#[inline(always)]
pub fn are_digits<const LEN: usize>(text: &[u8; LEN]) -> bool {
    let digits = |start: usize| block_at(text, start) - splat(b'0');
    let mut most = digits(LEN - BLOCK);
    for block in 0..LEN / BLOCK {
        most = most.max(digits(block * BLOCK));
    }
    most.simd_le(9).all_true()
}

/// The length of the whole blocks of digits and dots that start a text.
#[inline]
pub(crate) fn leading_plain_blocks(text: &[u8]) -> usize {
    let is_plain = |block: &&[u8; BLOCK]| cells_of_text(block_at(*block, 0)).simd_le(9).all_true();
    BLOCK * text.as_chunks().0.iter().take_while(is_plain).count()
}

/// The cells of a text that is digits and dots alone.
///
/// It writes whole blocks and then the last cell, as a copy reads them. Overlapping ones would stall it.
#[inline(always)]
pub(crate) fn read_cells(text: &[u8; CELLS]) -> Option<[u8; CELLS]> {
    let last = cells_of_text(block_at(text, CELLS - BLOCK));
    let mut cells = [last[BLOCK - 1]; CELLS];
    let mut most = last;
    for (index, place) in cells.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let block = cells_of_text(block_at(text, index * BLOCK));
        most = most.max(block);
        *place = block.to_array();
    }
    most.simd_le(splat(9)).all_true().then_some(cells)
}

#[inline(always)]
pub(crate) fn write_cells(cells: &[u8; CELLS], blank: u8) -> [u8; CELLS] {
    let last = cells[CELLS - 1];
    let mut text = [if last == 0 { blank } else { b'0' + last }; CELLS];
    for (index, place) in text.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        *place = text_of_cells(block_at(cells, index * BLOCK), blank).to_array();
    }
    text
}

/// The cells that digits and dots spell. Any other character gives a number over 9.
#[inline(always)]
pub(crate) fn cells_of_text(text: Block) -> Block {
    (text - splat(b'0')) & text.simd_ne(splat(b'.')).to_vector().to_bytes()
}

#[inline(always)]
pub(crate) fn text_of_cells(cells: Block, blank: u8) -> Block {
    let is_blank: Block = cells.simd_eq(splat(0)).to_vector().to_bytes();
    cells + splat(b'0') + (is_blank & splat(blank.wrapping_sub(b'0')))
}
