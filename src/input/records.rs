//! The records of a stretch of text.

use std::ops::Range;

use super::Fault;
use crate::Grid;

/// Stands in for a malformed record, so that puzzles stay in step with rows. It fails at once.
const STAND_IN: Grid = Grid([1; 81]);

/// Where a record stands in its chunk.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Its text, without the line terminator.
    pub span: Range<usize>,
    /// The lines before it in the chunk.
    pub line: u32,
    /// The number of its fields, in a table.
    pub fields: u32,
    pub fault: Option<Fault>,
}

#[derive(Default)]
pub(crate) struct Records {
    pub puzzles: Vec<Grid>,
    pub rows: Vec<Row>,
}

impl Records {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn clear(&mut self) {
        self.puzzles.clear();
        self.rows.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, span: Range<usize>, line: u32, fields: u32, puzzle: Result<Grid, Fault>) {
        self.puzzles.push(puzzle.unwrap_or(STAND_IN));
        self.rows.push(Row { span, line, fields, fault: puzzle.err() });
    }

    /// Reads a puzzle in the usual spelling straight into place. Its row must be pushed next.
    #[inline(always)]
    pub(super) fn push_plain_puzzle(&mut self, text: &[u8]) -> bool {
        let Some(cells) = text.first_chunk() else { return false };
        self.puzzles.push(Grid::EMPTY);
        let is_plain = self.puzzles.last_mut().is_some_and(|puzzle| puzzle.read_plain(cells));
        if !is_plain {
            self.puzzles.pop();
        }
        is_plain
    }
}

/// How far a chunk has been parsed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    pub offset: usize,
    pub line: u32,
}
