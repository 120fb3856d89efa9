//! Telling what text that is no puzzle was meant to be.

use gridmill_core::Shape;
use gridmill_core::grid::CELLS;
use gridmill_core::text::{
    Mark, Notation, Surroundings, bare, characters, is_huge_number, parts_cells, trim, words,
};

use super::bytes::has_letters;

/// A date or a count has fewer digits than this in one word.
const FEWEST_CELLS_IN_A_WORD: usize = 15;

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
    let mut marks = 0;
    let mut letters = 0;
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

/// Tells what a text resembles, when it is read in a notation.
pub(crate) trait Resemblance {
    /// Whether text was probably meant as a puzzle, however damaged. Titles and names are not.
    fn resembles_puzzle(&self, text: &[u8]) -> bool;

    /// Whether a line would be a row if its blanks were known: it has digits, and one other mark or spaces.
    fn resembles_row(&self, line: &[u8]) -> bool;

    /// Whether a line or a field is words, and no puzzle.
    fn is_text(&self, text: &[u8]) -> bool;

    /// Whether a puzzle ends a word, or lacks only its first cell, as when two lines have been joined.
    fn hides_puzzle(&self, text: &[u8]) -> bool;
}

impl Resemblance for Notation {
    fn resembles_puzzle(&self, text: &[u8]) -> bool {
        let grid = self.form().shape.cells();
        let is_long = |word: &[u8]| {
            let has_digits = word.iter().any(u8::is_ascii_digit);
            cells_in_word(self, word) >= FEWEST_CELLS_IN_A_WORD
                || has_digits && word.len() * 8 >= grid.max(CELLS) * 7
        };
        let cells: usize = words(text).map(|word| cells_in_word(self, word)).sum();
        words(text).any(is_long)
            || cells >= FEWEST_CELLS_IN_A_WORD.max(grid / 2)
            || text.split(|byte| b",;|\t \"".contains(byte)).any(|word| is_huge_number(word, grid))
            || !self.find(text, Surroundings::Words).is_empty()
    }

    fn resembles_row(&self, line: &[u8]) -> bool {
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

    fn is_text(&self, text: &[u8]) -> bool {
        let is_blank = |character: &[u8]| self.blank.is_some_and(|mark| mark.as_bytes() == character);
        let has_words =
            characters(trim(text)).any(|character| has_letters(character) && !is_blank(character));
        has_words && !self.resembles_puzzle(text) && !self.is_damaged_grid(text)
    }

    fn hides_puzzle(&self, text: &[u8]) -> bool {
        let width = self.form().width();
        let ends_in_puzzle = |word: &[u8]| {
            word.len() >= width
                && self.whole(&word[word.len() - width..]).is_some_and(|puzzle| !puzzle.is_full())
        };
        let lone_blanks = words(text).filter(|word| matches!(**word, [byte] if self.value(byte) == Some(0)));
        words(text).any(ends_in_puzzle) || lone_blanks.count() * 4 >= width.max(CELLS)
    }
}

/// The cells of a word that mostly consists of them. A dash is left out, since dates and rules have those.
fn cells_in_word(notation: &Notation, word: &[u8]) -> usize {
    let cells = word.iter().filter(|&&byte| notation.value(byte).is_some()).count();
    let is_mostly_cells = cells * 4 >= word.len() * 3 && word.iter().any(|&byte| notation.is_digit(byte));
    if is_mostly_cells || word.len() == 1 {
        cells - memchr::memchr_iter(b'-', word).count().min(cells)
    } else {
        0
    }
}

/// Guesses the blank: the character that most often stands next to a digit, other than digits and what parts cells.
pub(crate) fn likeliest_blank(texts: &[&[u8]]) -> Option<Mark> {
    let is_digit = |character: &[u8]| matches!(character, [b'1'..=b'9']);
    let mut neighbours: Vec<&[u8]> = Vec::new();
    for text in texts {
        let mut previous: &[u8] = b"";
        for character in characters(text).filter(|character| !parts_cells(character)) {
            match (is_digit(previous), is_digit(character)) {
                (true, false) => neighbours.push(character),
                (false, true) if !previous.is_empty() => neighbours.push(previous),
                _ => {}
            }
            previous = character;
        }
    }
    neighbours.sort_unstable();
    neighbours.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| Mark::new(run[0]))
}
