//! Finding the grids in a line that may have an id before them and remarks after them.

use super::cells::{CELLS, cell_value, float_cells, read_list};
use super::grid::Grid;
use super::text::{is_word_byte, span_of, words};

/// Each grid in a line, with its offset.
pub(crate) fn grids_in_line(line: &[u8]) -> impl Iterator<Item = (Grid, usize)> {
    let marked = with_filled_cells(line);
    let mut runs = runs_of_cells(if marked.is_empty() { line } else { b"" }).peekable();
    let is_list = marked.is_empty() && runs.peek().is_none() && line.len() >= CELLS;
    let list = if is_list { read_list(line).ok() } else { None };
    marked.into_iter().chain(runs).chain(list.map(|cells| (Grid(cells), 0)))
}

/// The grids in which `+5` is a cell that has been filled, as HoDoKu writes it.
fn with_filled_cells(line: &[u8]) -> Vec<(Grid, usize)> {
    if memchr::memchr(b'+', line).is_none() {
        return Vec::new();
    }
    let words = line.split(|&byte| !is_word_byte(byte) && byte != b'+');
    words
        .filter(|word| word.len() > CELLS && word.contains(&b'+'))
        .filter_map(|word| {
            let cells: Vec<u8> = word.iter().copied().filter(|&byte| byte != b'+').collect();
            let marks_digits =
                word.split(|&byte| byte == b'+').skip(1).all(|rest| matches!(rest, [b'1'..=b'9', ..]));
            Some((Grid::from_ascii(&cells).ok().filter(|_| marks_digits)?, span_of(word, line).start))
        })
        .collect()
}

/// One word of 81 cells, or a run of equal words of 1, 3 or 9.
fn runs_of_cells(line: &[u8]) -> impl Iterator<Item = (Grid, usize)> {
    let is_cells = |word: &[u8]| word.iter().all(|&byte| cell_value(byte).is_some());
    let mut rest = words(line).peekable();
    let mut ready = float_cells(line).map(|cells| (Grid(cells), 0));
    std::iter::from_fn(move || {
        while ready.is_none() {
            let first = rest.next()?;
            if let Some(plain) = Grid::from_plain(first) {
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
