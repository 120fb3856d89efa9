//! Noticing a smaller grid among larger ones. Each of its rows alone could be a title, such as `1004`.

use super::rows::{Line, RowStyle};

/// Consecutive titles that could be the rows of one smaller grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct SmallerGrid {
    /// Where the first of them stands, in whichever unit the caller counts.
    pub start: usize,
    pub side: usize,
    rows: usize,
}

impl SmallerGrid {
    /// Takes in the next line, and gives the grid if that was its last row.
    pub fn add(&mut self, line: &[u8], kind: &Line, place: usize, style: &RowStyle) -> Option<SmallerGrid> {
        let side = match kind {
            Line::Blank | Line::Divider | Line::Comment => return None,
            Line::Title => style.smaller_side(line),
            _ => None,
        };
        let Some(side) = side else {
            *self = SmallerGrid::default();
            return None;
        };
        if side != self.side {
            *self = SmallerGrid { start: place, side, rows: 0 };
        }
        self.rows += 1;
        if self.rows == side { Some(std::mem::take(self)) } else { None }
    }

    pub fn has_begun(&self) -> bool {
        self.rows > 0
    }
}
