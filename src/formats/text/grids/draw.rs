//! Drawing one grid, or one puzzle of pencil marks.

use std::slice::Chunks;

use gridmill_core::Shape;
use gridmill_core::text::{Mark, Notation};

const BOLD_CYAN: &[u8] = b"\x1B[1;36m";
const NO_COLOUR: &[u8] = b"\x1B[0m";

/// The way in which grids are drawn.
#[derive(Clone, Copy)]
pub(crate) enum Drawing {
    /// Rows of cells, with any separator between them.
    Plain { separator: Option<u8>, blank: Mark },
    /// Rows of cells with lines around the boxes.
    Boxed { colours_givens: bool },
}

/// Draws grids. If each cell is one character, it copies a template and fills in the cells.
pub(crate) struct Drawer<'a> {
    drawing: Drawing,
    notation: &'a Notation,
    template: Vec<u8>,
    /// Where each cell is in the template. The list is empty if there is no template.
    places: Vec<usize>,
    /// The character for the blank, and then for each digit.
    symbols: [u8; 64],
}

impl<'a> Drawer<'a> {
    pub fn new(mut drawing: Drawing, notation: &'a Notation) -> Drawer<'a> {
        // The blank comes from the first input, and in a later input's alphabet it may be a digit.
        if let Drawing::Plain { blank, .. } = &mut drawing
            && matches!(*blank.as_bytes(), [byte] if notation.is_digit(byte))
        {
            *blank = Mark::DOT;
        }
        let mut drawer =
            Drawer { drawing, notation, template: Vec::new(), places: Vec::new(), symbols: [0; 64] };
        drawer.make_template();
        drawer
    }

    /// Draws a grid of ones as the template, unless some cells would take more than one character.
    fn make_template(&mut self) {
        let blank = match self.drawing {
            Drawing::Plain { blank, .. } => blank,
            Drawing::Boxed { colours_givens: false } => Mark::DOT,
            Drawing::Boxed { colours_givens: true } => return,
        };
        let &[blank] = blank.as_bytes() else { return };
        let shape = self.notation.form().shape;
        if self.notation.writes_numbers(shape) {
            return;
        }
        let mut template = Vec::new();
        self.draw_cells(shape, &vec![1; shape.cells()], &[], &mut template);
        self.places = memchr::memchr_iter(self.notation.symbol(1), &template).collect();
        self.template = template;
        self.symbols = self.notation.alphabet.symbols_after(blank);
    }

    /// Draws one grid. The cells in which `givens` has digits are coloured, and `givens` may be empty.
    #[inline]
    pub fn draw(&self, shape: Shape, grid: &[u8], givens: &[u8], out: &mut Vec<u8>) {
        if grid.len() != self.places.len() {
            return self.draw_cells(shape, grid, givens, out);
        }
        let start = out.len();
        out.extend_from_slice(&self.template);
        let text = &mut out[start..];
        for (&place, &digit) in self.places.iter().zip(grid) {
            text[place] = self.symbols[usize::from(digit % 64)];
        }
    }

    fn draw_cells(&self, shape: Shape, grid: &[u8], givens: &[u8], out: &mut Vec<u8>) {
        // A cell has one digit, or a place for each of its pencil marks.
        let cells = grid.chunks(grid.len() / shape.cells());
        let most_marks = cells.clone().map(|digits| digits.iter().filter(|&&digit| digit != 0).count()).max();
        let digit_width = if self.notation.writes_numbers(shape) { 2 } else { 1 };
        let width = most_marks.unwrap_or(0).max(digit_width);
        let Drawing::Plain { mut separator, blank } = self.drawing else {
            return self.draw_boxed(shape, cells, givens, width, out);
        };
        if separator.is_none() && width > 1 {
            separator = Some(b' ');
        }
        let padded_width = if separator == Some(b' ') { width } else { 0 };
        for (cell, digits) in cells.enumerate() {
            self.write_cell(digits, blank, padded_width, out);
            out.extend(if ends_row(shape, cell) { Some(b'\n') } else { separator });
        }
    }

    fn draw_boxed(
        &self,
        shape: Shape,
        cells: Chunks<'_, u8>,
        givens: &[u8],
        width: usize,
        out: &mut Vec<u8>,
    ) {
        let box_edge = format!("+{}", "-".repeat(shape.box_columns() * (width + 1) + 1));
        let border = box_edge.repeat(shape.box_rows()) + "+\n";
        for (cell, digits) in cells.enumerate() {
            if cell.is_multiple_of(shape.side() * shape.box_rows()) {
                out.extend_from_slice(border.as_bytes());
            }
            if cell.is_multiple_of(shape.box_columns()) {
                out.extend_from_slice(b"| ");
            }
            if givens.get(cell).is_some_and(|&digit| digit != 0) {
                out.extend_from_slice(BOLD_CYAN);
                self.write_cell(digits, Mark::DOT, width, out);
                out.extend_from_slice(NO_COLOUR);
            } else {
                self.write_cell(digits, Mark::DOT, width, out);
            }
            out.extend_from_slice(if ends_row(shape, cell) { b" |\n" } else { b" " });
        }
        out.extend_from_slice(border.as_bytes());
    }

    /// Writes a cell's digit or its pencil marks, with spaces before them to fill `width`.
    fn write_cell(&self, digits: &[u8], blank: Mark, width: usize, out: &mut Vec<u8>) {
        let start = out.len();
        for &digit in digits.iter().filter(|&&digit| digit != 0) {
            self.notation.write_digit(digit, out);
        }
        if out.len() == start {
            out.extend_from_slice(blank.as_bytes());
        }
        for _ in out.len() - start..width {
            out.insert(start, b' ');
        }
    }
}

fn ends_row(shape: Shape, cell: usize) -> bool {
    (cell + 1).is_multiple_of(shape.side())
}
