//! Drawing one grid, or one puzzle of pencil marks.

use gridmill_core::Shape;
use gridmill_core::text::{Mark, Notation};

#[derive(Clone, Copy)]
pub(crate) enum Drawing {
    Plain { separator: Option<u8>, blank: Mark },
    Boxed { colours_givens: bool },
}

/// Draws grids. Where each cell is one character, it fills in an empty grid that it has drawn before.
pub(crate) struct Drawer<'a> {
    drawing: Drawing,
    notation: &'a Notation,
    empty: Vec<u8>,
    places: Vec<usize>,
    symbols: [u8; 32],
}

impl<'a> Drawer<'a> {
    pub fn new(mut drawing: Drawing, notation: &'a Notation) -> Drawer<'a> {
        // The drawing is the first input's, and a later one may have another alphabet.
        if let Drawing::Plain { blank, .. } = &mut drawing
            && matches!(*blank.as_bytes(), [byte] if notation.is_digit(byte))
        {
            *blank = Mark::DOT;
        }
        let blank = match drawing {
            Drawing::Plain { blank, .. } => Some(blank),
            Drawing::Boxed { colours_givens } => (!colours_givens).then_some(Mark::DOT),
        };
        let mut drawer =
            Drawer { drawing, notation, empty: Vec::new(), places: Vec::new(), symbols: [0; 32] };
        let shape = notation.form().shape;
        if let Some(&[blank]) = blank.as_ref().map(Mark::as_bytes)
            && !notation.writes_numbers(shape)
        {
            let mut ones = Vec::new();
            drawer.draw_cells(shape, &vec![1; shape.cells()], &[], &mut ones);
            drawer.places = memchr::memchr_iter(notation.symbol(1), &ones).collect();
            drawer.empty = ones;
            drawer.symbols = notation.alphabet.symbols_after(blank);
        }
        drawer
    }

    /// The cells that `givens` has digits in stand out, if any do.
    #[inline]
    pub fn draw(&self, shape: Shape, grid: &[u8], givens: &[u8], out: &mut Vec<u8>) {
        if grid.len() != self.places.len() {
            return self.draw_cells(shape, grid, givens, out);
        }
        let start = out.len();
        out.extend_from_slice(&self.empty);
        let text = &mut out[start..];
        for (&place, &digit) in self.places.iter().zip(grid) {
            text[place] = self.symbols[usize::from(digit % 32)];
        }
    }

    fn draw_cells(&self, shape: Shape, grid: &[u8], givens: &[u8], out: &mut Vec<u8>) {
        // A cell has one digit, or a place for each of its pencil marks.
        let cells = grid.chunks(grid.len() / shape.cells());
        let most_marks = cells.clone().map(|digits| digits.iter().filter(|&&digit| digit != 0).count()).max();
        let width = most_marks.unwrap_or(0).max(if self.notation.writes_numbers(shape) { 2 } else { 1 });
        let ends_row = |cell: usize| (cell + 1).is_multiple_of(shape.side());
        if let Drawing::Plain { separator, blank } = self.drawing {
            let separator = separator.or((width > 1).then_some(b' '));
            for (cell, digits) in cells.enumerate() {
                self.write_cell(digits, blank, if separator == Some(b' ') { width } else { 0 }, out);
                out.extend(if ends_row(cell) { Some(b'\n') } else { separator });
            }
            return;
        }
        let rule = format!("+{}", "-".repeat(shape.box_columns() * (width + 1) + 1)).repeat(shape.box_rows())
            + "+\n";
        for (cell, digits) in cells.enumerate() {
            if cell.is_multiple_of(shape.side() * shape.box_rows()) {
                out.extend_from_slice(rule.as_bytes());
            }
            if cell.is_multiple_of(shape.box_columns()) {
                out.extend_from_slice(b"| ");
            }
            if givens.get(cell).is_some_and(|&digit| digit != 0) {
                out.extend_from_slice(b"\x1B[1;36m");
                self.write_cell(digits, Mark::DOT, width, out);
                out.extend_from_slice(b"\x1B[0m");
            } else {
                self.write_cell(digits, Mark::DOT, width, out);
            }
            out.extend_from_slice(if ends_row(cell) { b" |\n" } else { b" " });
        }
        out.extend_from_slice(rule.as_bytes());
    }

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
