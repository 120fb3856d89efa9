//! Moving the cells of a grid inside its text, so that it stays spelt as it was.

use std::borrow::Cow;
use std::ops::Range;

use gridmill_core::Shuffle;
use gridmill_core::text::{Cell, Entry, Located, Notation};

/// Shuffles a grid's text in a notation.
pub(crate) trait Respell {
    /// Writes a text with some of its grids rearranged.
    fn respell(&self, text: &[u8], grids: &[Located], shuffle: &Shuffle, out: &mut Vec<u8>);

    /// Writes a cell's word with its new digit, and with any decimals that it had.
    fn relabel(&self, word: &[u8], entry: Entry, shuffle: &Shuffle, stands_apart: bool, out: &mut Vec<u8>);
}

impl Respell for Notation {
    fn respell(&self, text: &[u8], grids: &[Located], shuffle: &Shuffle, out: &mut Vec<u8>) {
        let mut copied = 0;
        for grid in grids {
            let cells = with_quotes_if_needed(text, &grid.cells);
            let stand_apart = cells[0].whole.end < cells[1].whole.start;
            let notation = as_spelt(self, grid);
            for (index, place) in cells.iter().enumerate() {
                out.extend_from_slice(&text[copied..place.whole.start]);
                copied = place.whole.end;
                let cell = &cells[shuffle.source(index)];
                out.extend_from_slice(&text[cell.whole.start..cell.span.start]);
                notation.relabel(&text[cell.span.clone()], cell.entry, shuffle, stand_apart, out);
                out.extend_from_slice(&text[cell.span.end..cell.whole.end]);
            }
        }
        out.extend_from_slice(&text[copied..]);
    }

    fn relabel(&self, word: &[u8], entry: Entry, shuffle: &Shuffle, stands_apart: bool, out: &mut Vec<u8>) {
        let old = entry.digit();
        let new = shuffle.label(old);
        if new == old {
            out.extend_from_slice(word);
            return;
        }
        if stands_apart {
            self.write_digit(new, out);
        } else {
            out.push(self.symbol(new));
        }
        if let Some(point) = word.iter().skip(1).position(|byte| b".,eE".contains(byte)) {
            // The decimals of `1.2e+01` belong to its number, so they cannot be kept.
            let decimals = if self.number_of(old) < 10 { &word[point + 1..] } else { b".0" };
            out.extend_from_slice(decimals);
        }
    }
}

/// The notation that writes digits over 9 as a grid does. A prompt may have numbers beside a puzzle that has letters.
fn as_spelt<'a>(notation: &'a Notation, grid: &Located) -> Cow<'a, Notation> {
    let shape = grid.puzzle.shape();
    let is_large = |digit: u8| digit != 0 && notation.number_of(digit) > 9;
    let Some(large) = grid.cells.iter().find(|cell| is_large(cell.entry.digit())) else {
        return Cow::Borrowed(notation);
    };
    let has_numbers = large.span.len() > 1;
    if has_numbers == notation.writes_numbers(shape) {
        return Cow::Borrowed(notation);
    }
    let mut own = notation.clone();
    own.alphabet = own.alphabet.as_numbers(has_numbers);
    Cow::Owned(own)
}

/// In `[5,"."]` or `["5",null]`, the quotes must move with their cells for the list to stay valid.
fn with_quotes_if_needed(text: &[u8], cells: &[Cell]) -> Vec<Cell> {
    let is_zero = |cell: &Cell| cell.entry == Entry::Written(0) && &text[cell.span.clone()] == b"0";
    let widen = |cell: &Cell| Cell { whole: with_quotes(text, cell.whole.clone()), ..cell.clone() };
    let widened: Vec<Cell> = cells.iter().map(widen).collect();
    let do_not_overlap = widened.is_sorted_by(|a, b| a.whole.end <= b.whole.start);
    if do_not_overlap && !cells.iter().any(is_zero) { widened } else { cells.to_vec() }
}

/// Widens a span to include each pair of quotes around it. The quotes may be escaped.
fn with_quotes(text: &[u8], mut span: Range<usize>) -> Range<usize> {
    while let [.., quote @ (b'"' | b'\'')] = text[..span.start] {
        let is_escaped =
            text[..span.start - 1].ends_with(b"\\") && text[span.end..].starts_with(&[b'\\', quote]);
        let len = if is_escaped { 2 } else { 1 };
        if text.get(span.end + len - 1) != Some(&quote) {
            break;
        }
        span = span.start - len..span.end + len;
    }
    span
}
