//! How the rows of a file are grouped into grids, and its grids into records.

use gridmill_core::Puzzle;
use gridmill_core::text::trim;
use gridmill_core::variant::Names;

use crate::cells::Share;
use crate::cells::mostly_agree;
use crate::formats::text::grids::grouping::Grouping;
use crate::formats::text::grids::rows::{Line, RowStyle};

/// A block counts as one grid if it is off by at most one row in this many, so a 9x9 grid may have lost a row.
const ROWS_FOR_A_LOST_ONE: usize = 8;

/// The share of the blocks between blank lines that must be one grid, for those lines to part grids.
const BLOCKS_OF_ONE_GRID: Share = Share::HALF;

pub(super) fn grouping(style: RowStyle, lines: &[&[u8]]) -> Grouping {
    Grouping {
        blanks_are_gaps: are_blanks_gaps(&style, lines),
        has_sections: has_sections(lines),
        named: Names::NONE,
        style,
    }
}

/// Whether blank lines stand between grids, and not between the bands of one.
fn are_blanks_gaps(style: &RowStyle, lines: &[&[u8]]) -> bool {
    let kinds: Vec<Line> = lines.iter().map(|line| style.read(line)).collect();
    let heights: Vec<usize> = kinds
        .split(|line| matches!(line, Line::Blank | Line::Comment | Line::Title))
        .map(|block| block.iter().filter(|line| line.is_row()).count())
        .filter(|&height| height > 0)
        .collect();
    let is_one_grid = |height: usize| {
        let mut sides = style.notation.forms().iter().map(|form| form.side());
        sides.any(|side| height.abs_diff(side) <= side / ROWS_FOR_A_LOST_ONE)
    };
    BLOCKS_OF_ONE_GRID
        .is_reached(heights.iter().filter(|&&height| is_one_grid(height)).count(), heights.len())
}

/// Whether a text has named sections, as a SadMan `.sdk` file does.
fn has_sections(lines: &[&[u8]]) -> bool {
    lines.iter().any(|line| trim(line).eq_ignore_ascii_case(b"[puzzle]"))
}

/// Whether most puzzles are followed by their solutions.
pub(super) fn are_pairs(grids: &[Puzzle]) -> bool {
    let is_pair = |puzzle: &Puzzle, next: &Puzzle| {
        let goes_with_it = next.solves(puzzle) || mostly_agree(next.cells(), puzzle.cells());
        !puzzle.is_full() && next.is_full() && goes_with_it
    };
    let pairs = grids.windows(2).filter(|pair| is_pair(&pair[0], &pair[1])).count();
    Share::MOST.is_reached(pairs, grids.iter().filter(|grid| !grid.is_full()).count())
}

#[cfg(test)]
mod tests {
    use gridmill_core::text::Notation;

    use super::*;
    use crate::detect::layouts::examples::{lines_of, text};

    #[test]
    fn blank_lines_between_bands_are_no_gaps() {
        let are_gaps = |rows: usize| {
            let blocks = text(&("53..7....\n".repeat(rows) + "\n").repeat(3));
            are_blanks_gaps(&RowStyle::new(&Notation::default()), &lines_of(&blocks))
        };
        assert!(are_gaps(9));
        assert!(are_gaps(8));
        assert!(!are_gaps(3));
    }

    #[test]
    fn only_a_section_of_puzzles_makes_sections() {
        assert!(has_sections(&[b"[Puzzle]"]));
        assert!(!has_sections(&[b"[Easy]"]));
    }

    #[test]
    fn most_puzzles_must_be_followed_by_their_solutions() {
        let grid = |template| Notation::default().whole(&text(template)).unwrap();
        assert!(are_pairs(&["<P>", "<S>"].map(grid)));
        assert!(!are_pairs(&["<P>", "<S>", "<P>"].map(grid)));
        assert!(!are_pairs(&["<O>", "<S>"].map(grid)));
    }
}
