//! Telling what text that is no puzzle was meant to be.

use super::alphabet::Alphabet;
use super::cells::{CELLS, Entry, read_list};
use super::mark::Mark;
use super::marks::read_marks;
use super::notation::{CLASSIC, Form, MARKS, Notation};
use super::relations::has_conflict_in_lines;
use super::shape::Shape;
use super::text::{bare, has_letters, words};

/// Such as `4.30021E+78`, with a decimal point or comma, and large enough to have been a grid of so many cells.
pub(crate) fn is_huge_number(text: &[u8], cells: usize) -> bool {
    let Some(at) = text.iter().position(|byte| b"eE".contains(byte)) else { return false };
    let is_mantissa = at > 0 && text[..at].iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    let exponent = std::str::from_utf8(&text[at + 1..]).ok().and_then(|digits| digits.parse::<usize>().ok());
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
    let fits = |&byte: &u8| side > 9 || CLASSIC.value(byte).is_some_and(|digit| digit <= side);
    (words(text).flatten().all(fits) && (count == 1 || words(text).all(|word| word.len() <= 2)))
        .then_some(side)
}

/// Whether text was probably meant as a puzzle, however damaged. Titles, names and hashes are not.
pub(crate) fn resembles_puzzle(text: &[u8], notation: &Notation) -> bool {
    if notation.side() == 9 && notation.is_digit(b'1') {
        return resembles_classic(text);
    }
    let is_puzzle_word = |word: &[u8]| {
        let cells = word.iter().filter(|&&byte| notation.value(byte).is_some()).count();
        cells * 4 >= word.len() * 3
            && cells * 2 >= notation.cells()
            && word.iter().any(|&byte| notation.is_digit(byte))
    };
    let lone_cells =
        words(text).filter(|word| matches!(Entry::read(word, notation), Some(Entry::Written(_))));
    words(text).any(is_puzzle_word) || lone_cells.count() * 2 >= notation.cells()
}

/// Whether a text is plainly a grid in some notation, which has yet to be decided.
pub(crate) fn is_grid_of_any_size(text: &[u8]) -> bool {
    let counts = [
        words(text).count(),
        words(text).map(<[u8]>::len).sum(),
        memchr::memchr_iter(b',', text).count() + 1,
    ];
    let fits = |shape: Shape, alphabet: Alphabet| {
        let grid = read_list(bare(text), &Notation::new(Form { shape, has_marks: false }, alphabet));
        grid.is_ok_and(|grid| grid.clues() > 1 && !has_conflict_in_lines(shape, grid.cells()))
    };
    let is_grid = |shape: Shape| {
        counts.contains(&shape.cells()) && Alphabet::USUAL.iter().any(|&alphabet| fits(shape, alphabet))
    };
    Shape::usual().any(is_grid) || counts[1] == MARKS && read_marks(text).is_ok()
}

fn resembles_classic(text: &[u8]) -> bool {
    let is_puzzle_word = |word: &[u8]| {
        let cells = word.iter().filter(|&&byte| CLASSIC.value(byte).is_some()).count();
        let is_rule = word.iter().all(|byte| b"-_*".contains(byte));
        let is_hex = word.iter().all(|byte| byte.is_ascii_hexdigit() || *byte == b'-');
        let is_hash =
            is_hex && (word.len() < 40 || has_letters(word) && word.len() <= 64 || word.len() == 128);
        let is_float = word.len() < 40 && word.get(1..4) == Some(b".00") && !word[2..].contains(&b'.');
        let is_stump = cells == word.len()
            && word.windows(2).any(|pair| pair == b"..")
            && word.iter().any(u8::is_ascii_digit);
        !is_rule
            && !is_hash
            && !is_float
            && (word.len() >= 70 || word.len() >= 16 && cells * 10 >= word.len() * 9 || is_stump)
    };
    let lone_cells = words(text)
        .filter(|word| matches!(word, [byte] | [byte, b'.', b'0', ..] if CLASSIC.value(*byte).is_some()))
        .count();
    words(text).any(is_puzzle_word)
        || lone_cells >= 20
        || has_cells_with_other_blank(text, 70)
        || text.split(|byte| b",;|\t \"".contains(byte)).any(|word| is_huge_number(word, CELLS))
}

/// Whether text is many scattered digits and one other mark, and little else.
pub(crate) fn has_cells_with_other_blank(text: &[u8], fewest_cells: usize) -> bool {
    let resembles = |mark: Mark| {
        let text = mark.replaced(text, b'.');
        let cells = text.iter().filter(|byte| matches!(byte, b'.' | b'1'..=b'9')).count();
        let others = text.iter().filter(|byte| !b" \t,;|".contains(byte)).count() - cells;
        let digit_runs = text.windows(2).filter(|pair| pair[0] == b'.' && pair[1].is_ascii_digit()).count();
        cells >= fewest_cells && others * 10 <= cells && digit_runs >= 4
    };
    (fewest_cells..1000).contains(&text.len())
        && Mark::likeliest_in(text, &CLASSIC).into_iter().chain([Mark::new(b" ")]).any(resembles)
}
