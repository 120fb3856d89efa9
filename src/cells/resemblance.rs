//! Telling what text that is no puzzle was meant to be.

use super::grammar::Surroundings;
use super::mark::{characters, parts_cells};
use super::notation::Notation;
use super::shape::{CELLS, Shape};
use super::text::{bare, has_letters, trim, words};

/// A date or a count has fewer digits than this in one word.
const FEWEST_CELLS_IN_A_WORD: usize = 15;

/// Such as `4.30021E+78`, with a decimal point or comma, and large enough to have been a grid of so many cells.
pub(crate) fn is_huge_number(text: &[u8], cells: usize) -> bool {
    let Some(at) = text.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let is_mantissa = at > 0 && text[..at].iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    let exponent = str::from_utf8(&text[at + 1..]).ok().and_then(|digits| digits.parse::<usize>().ok());
    is_mantissa
        && text.get(at + 1) == Some(&b'+')
        && exponent.is_some_and(|power| (cells * 3 / 8..=cells).contains(&power))
}

/// The side of the square that the text fills, with a character or a number to a cell.
pub(crate) fn other_size(text: &[u8]) -> Option<u8> {
    let count = words(text).count();
    let cells = if count == 1 { text.len() } else { count };
    let side = [4u8, 6, 8, 9, 10, 12, 14, 15, 16, 20, 25, 36, 49]
        .into_iter()
        .find(|&side| usize::from(side).pow(2) == cells)?;
    let fits = |&byte: &u8| side > 9 || !byte.is_ascii_alphanumeric() || byte <= b'0' + side;
    (words(text).flatten().all(fits) && (count == 1 || words(text).all(|word| word.len() <= 2)))
        .then_some(side)
}

/// A quick test that most prose without a grid fails: are there enough digits and marks with few letters between?
pub(crate) fn has_room_for_a_grid(text: &[u8]) -> bool {
    const MOST_LETTERS_BETWEEN: usize = 12;
    let (mut marks, mut letters) = (0, 0);
    for &byte in text {
        if byte.is_ascii_alphabetic() && byte != b'x' && byte != b'X' {
            letters += 1;
        } else if byte != b' ' {
            marks = if letters > MOST_LETTERS_BETWEEN { 1 } else { marks + 1 };
            letters = 0;
        }
        if marks == Shape::TINY.cells() {
            return true;
        }
    }
    false
}

/// Whether a field could be one cell of a grid of some size.
pub(crate) fn is_like_a_cell(field: &[u8]) -> bool {
    let value = bare(field);
    let largest = Shape::usual().last().unwrap_or_default();
    characters(value).nth(1).is_none() || Notation::of_any_size().entry(value, largest).is_some()
}

impl Notation {
    /// The cells of a word that mostly consists of them. A dash is left out, since dates and rules have those.
    fn cells_in_word(&self, word: &[u8]) -> usize {
        let cells = word.iter().filter(|&&byte| self.value(byte).is_some()).count();
        let is_mostly_cells = cells * 4 >= word.len() * 3 && word.iter().any(|&byte| self.is_digit(byte));
        if is_mostly_cells || word.len() == 1 {
            cells - memchr::memchr_iter(b'-', word).count().min(cells)
        } else {
            0
        }
    }

    /// Whether a field is nearly a grid and nothing else. Ids, hashes and times are not.
    pub fn is_damaged_grid(&self, field: &[u8]) -> bool {
        let (value, grid) = (bare(field), self.form().shape.cells());
        let is_cell = |character: &&[u8]| self.character(character).is_some();
        let cells = characters(value).filter(is_cell).count();
        let others = characters(value).filter(|character| !is_cell(character) && !parts_cells(character));
        let is_long_enough = cells * 3 >= grid * 2;
        is_long_enough && others.count() * 9 <= cells || is_huge_number(value, grid)
    }

    /// Whether text was probably meant as a puzzle, however damaged. Titles and names are not.
    pub fn resembles_puzzle(&self, text: &[u8]) -> bool {
        let grid = self.form().shape.cells();
        let is_long = |word: &[u8]| {
            let has_digits = word.iter().any(u8::is_ascii_digit);
            self.cells_in_word(word) >= FEWEST_CELLS_IN_A_WORD
                || has_digits && word.len() * 8 >= grid.max(CELLS) * 7
        };
        let cells: usize = words(text).map(|word| self.cells_in_word(word)).sum();
        words(text).any(is_long)
            || cells >= FEWEST_CELLS_IN_A_WORD.max(grid / 2)
            || text.split(|byte| b",;|\t \"".contains(byte)).any(|word| is_huge_number(word, grid))
            || !self.find(text, Surroundings::Words).is_empty()
    }

    /// Whether a line would be a row if its blanks were known: it has digits, and one other mark or spaces.
    pub fn resembles_row(&self, line: &[u8]) -> bool {
        let side = self.form().side();
        if line.len() < side || !line.iter().any(|&byte| self.is_digit(byte)) {
            return false;
        }
        let (digits, marks): (Vec<&[u8]>, Vec<&[u8]>) = characters(line)
            .filter(|character| !parts_cells(character))
            .partition(|character| character[0].is_ascii_digit() || self.is_digit(character[0]));
        match marks[..] {
            [] => {
                words(line).count() > 1 || line.len() > side && line.starts_with(b" ") && line.ends_with(b" ")
            }
            // A title such as `#00000001` has its mark just once.
            [_] => false,
            [mark, ..] => {
                let cells =
                    if mark == b"-" && digits.len() == side { side } else { digits.len() + marks.len() };
                cells == side && marks.iter().all(|&other| other == mark)
            }
        }
    }

    /// Whether a line or a field is words, and no puzzle.
    pub fn is_text(&self, text: &[u8]) -> bool {
        let is_blank = |character: &[u8]| self.blank.is_some_and(|mark| mark.as_bytes() == character);
        let has_words =
            characters(trim(text)).any(|character| has_letters(character) && !is_blank(character));
        has_words && !self.resembles_puzzle(text) && !self.is_damaged_grid(text)
    }

    /// Whether a puzzle ends a word, or lacks only its first cell, as when two lines have been joined.
    pub fn hides_puzzle(&self, text: &[u8]) -> bool {
        let width = self.form().width();
        let ends_in_puzzle = |word: &[u8]| {
            word.len() >= width
                && self.whole(&word[word.len() - width..]).is_some_and(|puzzle| !puzzle.is_full())
        };
        let lone_blanks = words(text).filter(|word| matches!(**word, [byte] if self.value(byte) == Some(0)));
        words(text).any(ends_in_puzzle) || lone_blanks.count() * 4 >= width.max(CELLS)
    }
}
