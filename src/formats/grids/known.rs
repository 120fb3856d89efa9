//! Reading a line at a glance if it is spelt like one that has been read in full.

use std::collections::VecDeque;

use fearless_simd::prelude::*;

use super::rows::{Line, RowStyle};
use crate::puzzle::LARGEST_SIDE;
use crate::puzzle::block::{BLOCK, block_at};

/// The longest line that is remembered, with its terminator, and how many are of each sort.
const WINDOW: usize = 4 * BLOCK;
const REMEMBERED: usize = 8;

const NO_CELL: u8 = u8::MAX;

/// A row with a character for each cell. With any other cells in their places, it is a row too.
struct RowPattern {
    text: [u8; WINDOW],
    /// All ones for each byte that must be the same: what stands around the cells, and the terminator.
    is_fixed: [u8; WINDOW],
    places: [u8; LARGEST_SIDE],
    len: usize,
}

pub(super) struct KnownLines<'a> {
    style: &'a RowStyle,
    digits: [u8; 256],
    rows: Vec<RowPattern>,
    /// The outlines of lines that stand between rows.
    others: VecDeque<([u8; WINDOW], usize, Line)>,
}

impl<'a> KnownLines<'a> {
    pub fn new(style: &'a RowStyle) -> KnownLines<'a> {
        let digit =
            |byte: usize| style.notation.value(byte as u8).filter(|_| byte as u8 != b'-').unwrap_or(NO_CELL);
        KnownLines { style, digits: std::array::from_fn(digit), rows: Vec::new(), others: VecDeque::new() }
    }

    /// Fills cells from the start of some text if a row of a known pattern is there, and gives its length.
    #[inline(always)]
    pub fn row(&self, text: &[u8], cells: &mut [u8]) -> Option<usize> {
        let window: &[u8; WINDOW] = text.first_chunk()?;
        for pattern in &self.rows {
            let fits = |start: usize| {
                let differences = block_at(window, start) ^ block_at(&pattern.text, start);
                (differences & block_at(&pattern.is_fixed, start)).simd_eq(0).all_true()
            };
            if fits(0) && (1..=pattern.len / BLOCK).all(|block| fits(block * BLOCK)) {
                let mut union = 0;
                for (cell, &place) in cells.iter_mut().zip(&pattern.places) {
                    *cell = self.digits[usize::from(window[usize::from(place) % WINDOW])];
                    union |= *cell;
                }
                if union != NO_CELL {
                    return Some(pattern.len);
                }
            }
        }
        None
    }

    /// What the first `len` bytes of some text are, which are a line.
    #[inline]
    pub fn read(&mut self, text: &[u8], len: usize) -> Line {
        match text.first_chunk() {
            _ if len == 0 => Line::Blank,
            Some(window) if len < WINDOW => self.read_short(window, len),
            _ => self.style.read(&text[..len]),
        }
    }

    fn read_short(&mut self, window: &[u8; WINDOW], len: usize) -> Line {
        // Which digits a title has matters only where some are no cells, or where they number the columns.
        let are_alike = self.style.notation.is_classic && !self.style.is_labelled;
        let outline = window.map(|byte| if are_alike && matches!(byte, b'1'..=b'9') { b'1' } else { byte });
        if let Some(&(.., line)) =
            self.others.iter().find(|(other, other_len, _)| other[..*other_len] == outline[..len])
        {
            return line;
        }
        let line = self.style.read(&window[..len]);
        match line {
            Line::Row(cells) if self.rows.len() < REMEMBERED => {
                self.rows.extend(self.pattern_of(window, len, &cells))
            }
            Line::Row(_) | Line::DamagedRow | Line::Record => {}
            Line::Blank | Line::Comment | Line::Title | Line::Rule => {
                self.others.truncate(REMEMBERED - 1);
                self.others.push_front((outline, len, line));
            }
        }
        line
    }

    fn pattern_of(&self, window: &[u8; WINDOW], len: usize, cells: &[u16]) -> Option<RowPattern> {
        let style = self.style;
        let digit_at = |place: usize| self.digits[usize::from(window[place])];
        let places = || (0..len).filter(|&place| digit_at(place) != NO_CELL);
        let are_the_cells = || {
            places()
                .map(|place| u16::from(digit_at(place)))
                .eq(cells[..style.notation.side()].iter().copied())
        };
        if style.is_labelled || style.notation.form.has_marks || !style.has_usual_blank() || !are_the_cells()
        {
            return None;
        }
        let mut pattern = RowPattern { text: *window, is_fixed: [0; WINDOW], places: [0; LARGEST_SIDE], len };
        pattern.is_fixed[..=len].fill(u8::MAX);
        for (index, place) in places().enumerate() {
            (pattern.places[index], pattern.is_fixed[place]) = (place as u8, 0);
        }
        Some(pattern)
    }
}
