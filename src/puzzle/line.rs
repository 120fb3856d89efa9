//! Finding the grids in a line that may have an id before them and remarks after them.

use super::cells::{CELLS, Entry, read_floats, read_list};
use super::grid::Grid;
use super::marks::read_marks;
use super::notation::{MARKS, Notation};
use super::shape::MOST_CELLS;
use super::sized::SizedGrid;
use super::text::{is_word_byte, span_of, words};

/// Each grid in a line, with its offset.
pub(crate) fn grids_in_line(line: &[u8], notation: &Notation) -> Vec<(SizedGrid, usize)> {
    let mut grids = if notation.is_classic { with_filled_cells(line) } else { Vec::new() };
    if grids.is_empty() && line.len() >= notation.cells() {
        add_runs_of_cells(line, notation, &mut grids);
    }
    if grids.is_empty() && line.len() >= notation.cells() {
        let list = if notation.form.has_marks { read_marks(line) } else { read_list(line, notation) };
        grids.extend(list.ok().map(|grid| (grid, 0)));
    }
    grids
}

/// The grids in which `+5` is a cell that has been filled, as HoDoKu writes it.
fn with_filled_cells(line: &[u8]) -> Vec<(SizedGrid, usize)> {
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
            Some((Grid::from_ascii(&cells).ok().filter(|_| marks_digits)?.into(), span_of(word, line).start))
        })
        .collect()
}

/// The cells that a word stands for, if it is one cell, or a box's width, a row or a grid of them.
#[inline]
pub(super) fn cells_in_word(word: &[u8], notation: &Notation) -> Option<usize> {
    if word.len() == 2 && Entry::read(word, notation).is_some_and(|entry| entry != Entry::Absent) {
        return Some(1);
    }
    let widths = [1, notation.shape().box_columns(), notation.side(), notation.cells()];
    (widths.contains(&word.len()) && notation.are_cells(word)).then_some(word.len())
}

/// The digits of such a word.
#[inline]
pub(super) fn digits_of_word<'a>(
    word: &'a [u8],
    width: usize,
    notation: &'a Notation,
) -> impl Iterator<Item = u8> + 'a {
    // Only a lone cell can take two characters.
    (0..width).map(move |cell| match word.len() == width {
        true => notation.value(word[cell]).unwrap_or(0),
        false => Entry::read(word, notation).map_or(0, Entry::digit),
    })
}

/// One word that is a whole grid, or a run of equally wide words.
fn add_runs_of_cells(line: &[u8], notation: &Notation, grids: &mut Vec<(SizedGrid, usize)>) {
    let (shape, wanted) = (notation.shape(), notation.cells());
    let mut cells = [0; 2 * MOST_CELLS];
    if read_floats(line, notation, &mut cells[..wanted]).is_some() {
        return grids.push((SizedGrid::of_cells(shape, &cells[..wanted]), 0));
    }
    let mut rest = words(line).peekable();
    while let Some(first) = rest.next() {
        let offset = span_of(first, line).start;
        if notation.is_classic
            && let Some(plain) = Grid::from_plain(first)
        {
            grids.push((plain.into(), offset));
        } else if notation.form.has_marks && first.len() == MARKS {
            grids.extend(read_marks(first).ok().map(|grid| (grid, offset)));
        } else if let Some(width) =
            cells_in_word(first, notation).filter(|&width| !notation.form.has_marks || width == wanted)
        {
            let continues = |word: &&[u8]| width < wanted && cells_in_word(word, notation) == Some(width);
            let mut count = 0;
            for word in [first].into_iter().chain(std::iter::from_fn(|| rest.next_if(continues))) {
                let places = cells.get_mut(count..).unwrap_or_default().iter_mut();
                places.zip(digits_of_word(word, width, notation)).for_each(|(cell, digit)| *cell = digit);
                count += width;
            }
            if count == wanted || count == 2 * wanted {
                grids.extend(
                    cells[..count].chunks(wanted).map(|cells| (SizedGrid::of_cells(shape, cells), offset)),
                );
            }
        }
    }
}
