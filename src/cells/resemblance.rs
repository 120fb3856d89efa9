//! Telling what text that is no puzzle was meant to be.

use gridmill_core::Shape;
use gridmill_core::grid::CELLS;
use gridmill_core::text::{
    Mark, Notation, Surroundings, bare, characters, is_huge_number, is_plain_grid, parts_cells, trim, words,
};

use super::bytes::{has_letters, is_letter};
use super::share::Share;

/// A date or a count has fewer digits than this in one word.
const FEWEST_CELLS_IN_A_WORD: usize = 15;

/// A word that has digits and this share of a grid's length is a damaged grid, whatever its other characters are.
const LENGTH_OF_A_DAMAGED_GRID: Share = Share::at_least(7, 8);

/// A word counts as cells if this share of its characters are cells. The rest may be damage.
const CELLS_IN_A_WORD: Share = Share::at_least(3, 4);

/// If this share of a grid's cells stand alone as blanks, a text is that grid's cells and no remark.
const LONE_BLANKS_OF_A_GRID: Share = Share::at_least(1, 4);

/// The sides of the grids that people publish, including one that is too large to solve.
const KNOWN_SIDES: [u8; 13] = [4, 6, 8, 9, 10, 12, 14, 15, 16, 20, 25, 36, 49];

/// A label between two rows of a grid, such as `Second row`, has at most so many letters.
const MOST_LETTERS_BETWEEN_CELLS: usize = 12;

/// The side of the square that the text fills, with one character or one number for each cell.
pub(crate) fn other_size(text: &[u8]) -> Option<u8> {
    let count = words(text).count();
    let cells = if count == 1 { text.len() } else { count };
    let side = u8::try_from(cells.isqrt()).ok().filter(|&side| usize::from(side).pow(2) == cells)?;
    // Other large sizes are told by their numbers, since 324 single digits are four puzzles and 729 are pencil marks.
    let is_large =
        || Shape::of_side(side.into()).is_ok_and(Shape::is_large) && words(text).any(|word| word.len() == 2);
    if !KNOWN_SIDES.contains(&side) && !is_large() {
        return None;
    }
    let fits = |&byte: &u8| side > 9 || !byte.is_ascii_alphanumeric() || byte <= b'0' + side;
    let are_words_cells = count == 1 || words(text).all(|word| word.len() <= 2);
    (are_words_cells && words(text).flatten().all(fits)).then_some(side)
}

/// Whether a text has enough digits and marks for a grid, with few letters between. Most prose fails this quickly.
pub(crate) fn has_room_for_a_grid(text: &[u8]) -> bool {
    let mut marks = 0;
    let mut letters = 0;
    for &byte in text {
        if is_letter(byte) {
            letters += 1;
        } else if byte != b' ' {
            marks = if letters > MOST_LETTERS_BETWEEN_CELLS { 1 } else { marks + 1 };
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
    if characters(value).nth(1).is_none() {
        return true;
    }
    let [.., largest] = Shape::USUAL_LARGE;
    Notation::of_any_size().entry(value, largest).is_some()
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
                || (has_digits && LENGTH_OF_A_DAMAGED_GRID.is_reached(word.len(), grid.max(CELLS)))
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
                let is_padded = line.len() > side && line.starts_with(b" ") && line.ends_with(b" ");
                is_padded || words(line).count() > 1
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
        if is_plain_grid(text) || !has_letters(text) {
            return false;
        }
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
        words(text).any(ends_in_puzzle)
            || LONE_BLANKS_OF_A_GRID.is_reached(lone_blanks.count(), width.max(CELLS))
    }
}

/// The cells of a word that mostly consists of them. A dash is left out, since dates and drawn lines have those.
fn cells_in_word(notation: &Notation, word: &[u8]) -> usize {
    let cells = word.iter().filter(|&&byte| notation.value(byte).is_some()).count();
    let is_mostly_cells =
        CELLS_IN_A_WORD.is_reached(cells, word.len()) && word.iter().any(|&byte| notation.is_digit(byte));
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
    for text in texts.iter().filter(|text| !has_only_digits(text)) {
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

/// Whether a text has only the digits from 1 to 9, as a solution has. A loop with no early exit is vectorised.
fn has_only_digits(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9'))
}
