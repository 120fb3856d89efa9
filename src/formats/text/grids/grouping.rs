//! What parts one grid from the next in a file.

use gridmill_core::variant::Names;

use super::rows::{Line, RowStyle};

/// How the rows of a file are grouped.
#[derive(Clone)]
pub(crate) struct Grouping {
    pub style: RowStyle,
    /// Blank lines and comments part grids. Where they stand inside grids or not at all, only titles do.
    pub blanks_are_gaps: bool,
    /// Only the sections named `[Puzzle]` hold puzzles.
    pub has_sections: bool,
    /// The rules that the options name, which a title may repeat.
    pub named: Names,
}

impl Grouping {
    /// Whether a line parts two grids.
    pub fn is_gap(&self, line: &Line) -> bool {
        match line {
            Line::Title => true,
            Line::Blank | Line::Comment => self.blanks_are_gaps,
            _ => false,
        }
    }
}
