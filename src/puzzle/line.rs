//! Finding the grids in a line that may have an id before them and remarks after them.

use super::cells::{CELLS, cell_value, float_cells, read_list};
use super::grid::Grid;
use super::text::{span_of, words};

/// Each grid in a line, with its offset.
pub(crate) fn grids_in_line(line: &[u8]) -> impl Iterator<Item = (Grid, usize)> {
    let mut runs = runs_of_cells(line).peekable();
    let other = if runs.peek().is_none() && line.len() >= CELLS { lone_grid(line) } else { None };
    runs.chain(other.map(|grid| (grid, 0)))
}

/// A grid that is a list of entries, or in which `+5` is a cell that HoDoKu has filled.
fn lone_grid(line: &[u8]) -> Option<Grid> {
    let without_marks = || {
        let is_mark =
            |at: usize| line[at] == b'+' && line.get(at + 1).is_some_and(|next| (b'1'..=b'9').contains(next));
        let text: Vec<u8> = (0..line.len()).filter(|&at| !is_mark(at)).map(|at| line[at]).collect();
        runs_of_cells(&text).next().map(|(grid, _)| grid)
    };
    read_list(line).ok().map(Grid).or_else(|| line.contains(&b'+').then(without_marks)?)
}

/// One word of 81 cells, or a run of equal words of 1, 3 or 9.
fn runs_of_cells(line: &[u8]) -> impl Iterator<Item = (Grid, usize)> {
    let is_cells = |word: &[u8]| word.iter().all(|&byte| cell_value(byte).is_some());
    let mut rest = words(line).peekable();
    let mut ready = float_cells(line).map(|cells| (Grid(cells), 0));
    std::iter::from_fn(move || {
        while ready.is_none() {
            let first = rest.next()?;
            let mut plain = Grid::EMPTY;
            if first.try_into().is_ok_and(|text| plain.read_plain(text)) {
                return Some((plain, span_of(first, line).start));
            }
            if ![1, 3, 9, CELLS].contains(&first.len()) || !is_cells(first) {
                continue;
            }
            let mut cells = [[0; CELLS]; 2];
            let mut count = 0;
            let continues = |word: &&[u8]| first.len() < CELLS && word.len() == first.len() && is_cells(word);
            for word in [first].into_iter().chain(std::iter::from_fn(|| rest.next_if(continues))) {
                for (cell, &byte) in cells.as_flattened_mut().iter_mut().skip(count).zip(word) {
                    *cell = cell_value(byte).unwrap_or(0);
                }
                count += word.len();
            }
            if count == CELLS || count == 2 * CELLS {
                let offset = span_of(first, line).start;
                ready = (count > CELLS).then_some((Grid(cells[1]), offset));
                return Some((Grid(cells[0]), offset));
            }
        }
        ready.take()
    })
}
