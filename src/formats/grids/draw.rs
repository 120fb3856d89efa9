//! Drawing one grid, or one puzzle of pencil marks.

use fearless_simd::prelude::*;

use crate::puzzle::block::{BLOCK, block_at, splat};
use crate::puzzle::{CELLS, Grid, Mark, Notation, ROW_AND_COLUMN_OF};

/// The digits of each cell: one, or a place for each of its pencil marks.
fn cells<'a>(grid: &'a [u8], notation: &Notation) -> std::slice::Chunks<'a, u8> {
    grid.chunks(grid.len() / notation.cells())
}

/// The characters of the widest cell.
fn cell_width(grid: &[u8], notation: &Notation) -> usize {
    let marks = cells(grid, notation).map(|digits| digits.iter().filter(|&&digit| digit != 0).count());
    marks.max().unwrap_or(0).max(if notation.writes_numbers() { 2 } else { 1 })
}

fn write_cell(digits: &[u8], notation: &Notation, blank: &[u8], width: usize, out: &mut Vec<u8>) {
    let start = out.len();
    digits.iter().filter(|&&digit| digit != 0).for_each(|&digit| notation.write_digit(digit, out));
    if out.len() == start {
        out.extend_from_slice(blank);
    }
    for _ in out.len() - start..width {
        out.insert(start, b' ');
    }
}

#[inline]
pub(super) fn draw_plain(
    grid: &[u8],
    notation: &Notation,
    separator: Option<u8>,
    blank: Mark,
    out: &mut Vec<u8>,
) {
    match (grid.try_into(), separator, blank.as_bytes()) {
        (Ok(cells), Some(separator), &[blank]) if notation.is_classic => {
            draw_classic(&Grid(cells), separator, blank, out)
        }
        (Ok(cells), None, &[blank]) if notation.is_classic => {
            let mut rows = [[b'\n'; 10]; 9];
            for (row, cells) in rows.iter_mut().zip(Grid(cells).text_with_blank(blank).as_chunks::<9>().0) {
                row[..9].copy_from_slice(cells);
            }
            out.extend_from_slice(rows.as_flattened());
        }
        (_, _, blank) => {
            // The style is the first input's, and a later one may have another alphabet.
            let blank = if matches!(*blank, [byte] if notation.is_digit(byte)) { b"." } else { blank };
            let width = cell_width(grid, notation);
            let separator = separator.or((width > 1).then_some(b' '));
            for (cell, digits) in cells(grid, notation).enumerate() {
                write_cell(digits, notation, blank, if separator == Some(b' ') { width } else { 0 }, out);
                out.extend(if (cell + 1).is_multiple_of(notation.side()) { Some(b'\n') } else { separator });
            }
        }
    }
}

#[inline]
fn draw_classic(grid: &Grid, separator: u8, blank: u8, out: &mut Vec<u8>) {
    let (cells, mut text) = (grid.text_with_blank(blank), [[0; BLOCK]; 2 * (CELLS / BLOCK)]);
    let [_, column_of] = &ROW_AND_COLUMN_OF;
    for (pair, start) in text.as_chunks_mut::<2>().0.iter_mut().zip((0..).step_by(BLOCK)) {
        let ends_row = block_at(column_of, start).simd_eq(8);
        let (first, second) =
            block_at(&cells, start).interleave(ends_row.select(splat(b'\n'), splat(separator)));
        *pair = [*first, *second];
    }
    out.extend_from_slice(text.as_flattened());
    out.extend_from_slice(&[cells[CELLS - 1], b'\n']);
}

/// The cells that `coloured` has digits in stand out.
pub(super) fn draw_boxed(grid: &[u8], coloured: &[u8], notation: &Notation, out: &mut Vec<u8>) {
    let (shape, width) = (notation.shape(), cell_width(grid, notation));
    let rule =
        format!("+{}", "-".repeat(shape.box_columns() * (width + 1) + 1)).repeat(shape.box_rows()) + "+\n";
    for (cell, digits) in cells(grid, notation).enumerate() {
        let is_coloured = coloured.get(cell).is_some_and(|&digit| digit != 0);
        out.extend_from_slice(if cell.is_multiple_of(shape.side() * shape.box_rows()) {
            rule.as_bytes()
        } else {
            b""
        });
        out.extend_from_slice(if cell.is_multiple_of(shape.box_columns()) { b"| " } else { b"" });
        out.extend_from_slice(if is_coloured { b"\x1B[1;36m" } else { b"" });
        write_cell(digits, notation, b".", width, out);
        out.extend_from_slice(if is_coloured { b"\x1B[0m" } else { b"" });
        out.extend_from_slice(if (cell + 1).is_multiple_of(shape.side()) { b" |\n" } else { b" " });
    }
    out.extend_from_slice(rule.as_bytes());
}

/// An empty grid in boxes, and where its cells are. Filling those in is quicker than drawing it again.
pub(super) struct EmptyBoxes {
    text: Vec<u8>,
    places: Vec<usize>,
    symbols: [u8; 32],
}

impl EmptyBoxes {
    /// There are none unless every cell is one character.
    pub fn new(notation: &Notation) -> Option<EmptyBoxes> {
        let symbols = notation.characters_with_blank(b".").filter(|_| !notation.form.has_marks)?;
        let mut text = Vec::new();
        draw_boxed(&vec![0; notation.cells()], &[], notation, &mut text);
        let places = memchr::memchr_iter(b'.', &text).collect();
        Some(EmptyBoxes { text, places, symbols })
    }

    pub fn fill(&self, grid: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        let text = &mut out[start..];
        for (&place, &digit) in self.places.iter().zip(grid) {
            text[place] = self.symbols[usize::from(digit % 32)];
        }
    }
}
